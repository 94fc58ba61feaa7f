// Keep what a reader has typed into a page's solver boxes, and what they were told, across a reload.
import { fieldsOf, part, parts } from "./page.js";
import { erase, load, newDocument, save } from "./storage.js";

const SHELF = "course";

/**
 * Each box's key is its page, and the question that it began with. So a rewritten page starts afresh.
 * @type {Map<HTMLElement, string>}
 */
const keys = new Map();

/** @param {HTMLElement} box */
export function keepAnswer(box) {
  const key = keys.get(box);
  if (!key) return;
  const [form, outcome] = [part(box, "form", HTMLFormElement), part(box, ".outcome", HTMLElement)];
  save(SHELF, newDocument({ fields: fieldsOf(form), html: outcome.innerHTML }, key));
}

/** @param {HTMLElement} box */
export function forgetAnswer(box) {
  erase(SHELF, keys.get(box) ?? "");
}

/**
 * Put back what was kept of a box, and keep what is typed in it from now on.
 * @param {HTMLElement} box
 */
export function restoreAnswer(box) {
  const [form] = parts(box, "form.question", HTMLFormElement);
  if (!form) return;
  const place = parts(document, ".solver", HTMLElement).indexOf(box);
  const [first] = parts(form, "[name=formula]", HTMLTextAreaElement);
  const key = `${location.pathname} ${place} ${first?.defaultValue ?? ""}`;
  keys.set(box, key);
  form.addEventListener("input", () => keepAnswer(box));
  const kept = load(SHELF, key)?.state;
  if (!kept) return;
  for (const field of form.querySelectorAll("[name]:not([type=hidden])")) {
    const typed = /** @type {HTMLInputElement} */ (field);
    typed.value = kept.fields[typed.name] ?? typed.value;
  }
  if (kept.html) part(box, ".outcome", HTMLElement).innerHTML = kept.html;
}
