// Move what earlier releases stored into today's store. Nothing old goes until its copy is saved.
import { noProgress, SHELF } from "./progress.js";
import { erase, ifAllowed, loadAll, newDocument, ROOT, save } from "./storage.js";

export function moveOldSheets() {
  const latest = `kaluki scores ${ROOT}`;
  for (const key of ifAllowed(() => Object.keys(localStorage)) ?? []) {
    const setAside = key.startsWith(`${latest} earlier `) ? Number(key.split(" ").at(-1)) : 0;
    if (key !== latest && !setAside) continue;
    const sheet = localStorage.getItem(key) ?? "";
    if (save("scores", { ...newDocument({ sheet }), touched: setAside || Date.now() })) localStorage.removeItem(key);
  }
}

export function moveOldGame() {
  const key = `kaluki practice ${location.pathname}`;
  const record = ifAllowed(() => sessionStorage.getItem(key));
  if (record && save("practice", newDocument({ record }))) sessionStorage.removeItem(key);
}

/** The drills became the lessons' "More like this", which goes on with their count. */
export function moveOldDrills() {
  for (const { id, state, touched } of loadAll("drills")) {
    const progress = state && { ...noProgress(state.rules), asked: state.asked, right: state.right };
    if (save(SHELF, { ...newDocument(progress, id), touched })) erase("drills", id);
  }
}
