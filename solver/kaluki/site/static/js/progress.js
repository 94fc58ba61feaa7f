// Keep how far a learner has come under each rule set.
import { isOwnName } from "./own-rules.js";
import { loadAll, save } from "./storage.js";

export const SHELF = "lessons";

/**
 * `number` counts the times that "More like this" was asked of the step. Of the `asked` positions, `right` were
 * solved at the first try, with no hint.
 * @typedef {{ rules: string, step: string, number: number, done: string[], asked: number, right: number }} Progress
 */

/**
 * @param {string} rules
 * @returns {Progress}
 */
export function noProgress(rules) {
  return { rules, step: "brief", number: 0, done: [], asked: 0, right: 0 };
}

/**
 * Return the document for these rules. A reader's own rules change their name with each edit, so they share one.
 * @param {string} name
 * @returns {import("./storage.js").Saved<Progress> | undefined}
 */
export function savedFor(name) {
  return loadAll(SHELF).find(
    ({ state }) => state && (state.rules === name || [state.rules, name].every((each) => isOwnName(each))),
  );
}

/**
 * @param {Progress} progress
 * @param {string} step
 */
export function withDone(progress, step) {
  return { ...progress, done: [...new Set([...progress.done, step])] };
}

/**
 * Tick off the path's last step, for a learner who has begun it.
 * @param {string} rules
 */
export function noteWholeHand(rules) {
  const saved = savedFor(rules);
  if (saved?.state) save(SHELF, { ...saved, state: withDone(saved.state, "hand") });
}
