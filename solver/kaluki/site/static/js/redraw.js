// Replace part of a page without disturbing its reader.
import { parts } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/**
 * @param {HTMLElement} whole
 * @returns {Field[]}
 */
function fieldsIn(whole) {
  return [
    ...parts(whole, "input:not([type=hidden])", HTMLInputElement),
    ...parts(whole, "textarea", HTMLTextAreaElement),
    ...parts(whole, "select", HTMLSelectElement),
  ];
}

/**
 * The same for a field and for the one that replaces it.
 * @param {Field} field
 */
function placeOf(field) {
  return `${field.form?.id} ${field.name} ${field.type === "radio" ? field.value : ""}`;
}

/** @param {Field} field */
function isTypedIn(field) {
  if (field instanceof HTMLSelectElement) return field.selectedIndex > 0 && !field.selectedOptions[0].defaultSelected;
  return field.value !== field.defaultValue && field.type !== "checkbox";
}

/**
 * Folds stay open, and the focus, the scroll and any unsent typing stay where they were.
 * @param {HTMLElement} whole
 * @param {string} html
 * @param {string} [sent] the id of a form whose typing has been dealt with
 */
export function redraw(whole, html, sent) {
  const open = parts(whole, "details[id][open]", HTMLElement).map(({ id }) => id);
  const unsent = fieldsIn(whole).filter((field) => field.form?.id !== sent && isTypedIn(field));
  const typed = new Map(unsent.map((field) => [placeOf(field), field.value]));
  const focused = fieldsIn(whole).find((field) => field === document.activeElement);
  const [focusedPlace, top] = focused ? [placeOf(focused), focused.getBoundingClientRect().top] : ["", 0];
  const hadFocus = whole.contains(document.activeElement);
  whole.innerHTML = html;
  for (const fold of parts(whole, "details[id]", HTMLDetailsElement)) fold.open = open.includes(fold.id);
  for (const field of fieldsIn(whole)) {
    if (typed.has(placeOf(field))) field.value = typed.get(placeOf(field)) ?? "";
    if (placeOf(field) !== focusedPlace) continue;
    field.focus({ preventScroll: true });
    scrollBy({ top: field.getBoundingClientRect().top - top, behavior: "instant" });
  }
  if (hadFocus && !whole.contains(document.activeElement)) {
    const form = parts(whole, "form", HTMLFormElement).find(({ id }) => id === sent);
    parts(form ?? whole, "input:not([type=hidden]), textarea, summary", HTMLElement)[0]?.focus({ preventScroll: true });
  }
}
