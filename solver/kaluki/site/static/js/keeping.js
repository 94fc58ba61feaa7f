// Ask the browser to keep what a tool has saved, and say whether it will.
import { element } from "./page.js";
import { hasUnsaved } from "./storage.js";

export const NOT_SAVED = "This browser will not keep what you enter. Export it or copy its link before you leave.";
const KEPT = "This browser has agreed to keep what you enter, until you clear the site's data.";
const AT_RISK =
  "This browser stores what you enter, but has not agreed to keep it. It may clear it when space is short, or in " +
  "Safari after a week with no visit. Keep a copy of what matters.";

/**
 * Add a line to a tool that says how safe its documents are. Return a function to call after each save.
 * @param {HTMLElement} tool
 * @param {boolean} hasDocuments
 */
export function sayWhetherKept(tool, hasDocuments) {
  const note = element("p", { className: "keeping screen-only", hidden: !hasDocuments });
  tool.append(note);
  let isKept = false;
  let hasAsked = false;

  function show() {
    note.textContent = hasUnsaved() ? NOT_SAVED : isKept ? KEPT : AT_RISK;
  }

  /** @param {"persisted" | "persist"} question The first only looks, and the second may ask the reader. */
  async function ask(question) {
    // A page that is not served over HTTPS has no `storage`, and nor has an older browser.
    if (await navigator.storage?.[question]?.().catch(() => false)) isKept = true;
    show();
  }

  ask("persisted");
  return () => {
    note.hidden = false;
    show();
    if (!hasAsked) ask("persist");
    hasAsked = true;
  };
}
