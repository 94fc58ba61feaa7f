// Not yet in TypeScript's own library.
interface Navigator {
  connection?: { saveData?: boolean };
}

// What `head-start.js` leaves for `engine.js`.
interface Window {
  headStart?: { worker: Worker; missed: Event[] };
}
