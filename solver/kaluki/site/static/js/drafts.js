// A draft is what is typed in a form and not yet sent. It outlasts a redraw and a reload.
import { parts } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/**
 * @param {ParentNode} whole
 * @returns {Field[]}
 */
export function fieldsIn(whole) {
  const types = [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement];
  const found = parts(whole, "form[id] [name]:not([type=hidden], [type=file])", HTMLElement);
  return /** @type {Field[]} */ (found.filter((each) => types.some((type) => each instanceof type)));
}

/**
 * Return a key that is the same for a field and for the one that replaces it.
 * @param {Field} field
 */
export function placeOf(field) {
  return `${field.form?.getAttribute("id")} ${field.name} ${isTicked(field) ? field.value : ""}`;
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" | "radio" }}
 */
function isTicked(field) {
  return field.matches("[type=checkbox], [type=radio]");
}

/**
 * Return what was entered in a field, or null if it is as it was drawn.
 * @param {Field} field
 */
function entered(field) {
  if (field instanceof HTMLSelectElement) {
    const drawn = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
    return field.value === drawn?.value ? null : field.value;
  }
  if (isTicked(field)) return field.checked === field.defaultChecked ? null : String(field.checked);
  return field.value === field.defaultValue ? null : field.value;
}

/**
 * Return the draft as it is now. Fields that are not on the page keep their part of it.
 * @param {ParentNode} tool
 * @param {Record<string, string>} before
 */
export function draftOf(tool, before) {
  const draft = { ...before };
  for (const field of fieldsIn(tool)) {
    const value = entered(field);
    if (value === null) delete draft[placeOf(field)];
    else draft[placeOf(field)] = value;
  }
  return draft;
}

/**
 * Give a field the unsent text and the cursor of the one that it replaces.
 * @param {Field} old
 * @param {Field} field
 */
export function carryOver(old, field) {
  if (old instanceof HTMLSelectElement || field instanceof HTMLSelectElement || old.selectionStart === null) return;
  field.value = entered(old) ?? field.value;
  const isAsItWas = field.value === old.value;
  const [start, end] = isAsItWas ? [old.selectionStart, old.selectionEnd] : [field.value.length, field.value.length];
  field.setSelectionRange(start, end);
}

/** @param {HTMLFormElement} form */
export function hasDraft(form) {
  return fieldsIn(form).some((field) => entered(field) !== null);
}

/**
 * @param {ParentNode} tool
 * @param {Record<string, string>} draft
 */
export function fillFrom(tool, draft) {
  for (const field of fieldsIn(tool)) {
    const value = draft[placeOf(field)];
    const isNoChoice = field instanceof HTMLSelectElement && ![...field.options].some((each) => each.value === value);
    if (value === undefined || isNoChoice) continue;
    if (isTicked(field)) field.checked = value === "true";
    else if (field.value !== value) field.value = value;
  }
}

/**
 * Return a draft without the fields of one form.
 * @param {Record<string, string>} draft
 * @param {string} formId
 */
export function without(draft, formId) {
  return Object.fromEntries(Object.entries(draft).filter(([place]) => !place.startsWith(`${formId} `)));
}
