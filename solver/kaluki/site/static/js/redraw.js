// Replace part of a page without disturbing its reader.
import { carryOver, fieldsIn, placeOf } from "./drafts.js";
import { parts } from "./page.js";

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Replace an element's HTML. Folds stay open, and the cursor and the scroll stay with the same field.
 * @param {HTMLElement} whole
 * @param {string} html
 */
export function redraw(whole, html) {
  if (drawn.get(whole) === html) return;
  drawn.set(whole, html);
  const open = parts(whole, "details[id][open]", HTMLElement).map(({ id }) => id);
  const focused = fieldsIn(whole).find((field) => field === document.activeElement);
  const [place, top] = focused ? [placeOf(focused), focused.getBoundingClientRect().top] : ["", 0];
  whole.innerHTML = html;
  for (const fold of parts(whole, "details[id]", HTMLDetailsElement)) fold.open ||= open.includes(fold.id);
  const field = fieldsIn(whole).find((each) => placeOf(each) === place);
  if (!(field && focused)) return;
  field.focus({ preventScroll: true });
  carryOver(focused, field);
  scrollBy({ top: field.getBoundingClientRect().top - top, behavior: "instant" });
}
