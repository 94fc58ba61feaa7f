// Move what release 1.0.0 stored into today's store. Nothing old goes until its copy is saved.
import { ifAllowed, newDocument, ROOT, save } from "./storage.js";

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
