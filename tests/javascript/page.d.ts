// Not yet in TypeScript's own library.
interface Navigator {
  connection?: { saveData?: boolean };
}
