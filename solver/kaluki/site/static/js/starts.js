// Remember that the engine or the solver failed to start, so that no page calls the book ready meanwhile.
import { ifAllowed, prefixOf } from "./storage.js";

/** @typedef {"engine" | "solver"} Part */

/** @type {Part[]} */
const PARTS = ["engine", "solver"];
const PREFIX = prefixOf("failed");
const failed = new Set(PARTS.filter((part) => ifAllowed(() => localStorage.getItem(PREFIX + part))));

/**
 * @param {Part} part
 * @param {boolean} hasStarted
 */
export function noteStart(part, hasStarted) {
  if (hasStarted) failed.delete(part);
  else failed.add(part);
  ifAllowed(() => (hasStarted ? localStorage.removeItem(PREFIX + part) : localStorage.setItem(PREFIX + part, "yes")));
  dispatchEvent(new Event("kaluki-start"));
}

/** Return a part that failed when it was last started, if there is one. */
export function failedPart() {
  return PARTS.find((part) => failed.has(part));
}
