// These helpers do the few things that every tool does with its page.

export const LINK_FORMATS = ["1", "2"]; // `live/links.py` describes them.
export const DAMAGED_LINK = "This link is damaged, or comes from a newer rulebook.";

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {Element} Part
 * @param {ParentNode} whole
 * @param {string} selector
 * @param {new () => Part} type
 * @returns {Part[]}
 */
export function parts(whole, selector, type) {
  return [...whole.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * Return the first element that matches, which the page's template is known to have.
 * @template {Element} Part
 * @param {ParentNode} whole
 * @param {string} selector
 * @param {new () => Part} type
 */
export function part(whole, selector, type) {
  const [first] = parts(whole, selector, type);
  if (!first) throw new Error(`the page has no ${selector}`);
  return first;
}

/**
 * Make a button whose action `onAction` runs.
 * @param {string} action
 * @param {string} value
 * @param {Record<string, string>} properties
 * @param {Node | string} face
 */
export function actionButton(action, value, properties, face) {
  const button = element("button", { type: "button", ...properties }, face);
  Object.assign(button.dataset, { action, value });
  return button;
}

/** @param {string} text */
export function problem(text) {
  return element("p", { className: "problem", role: "alert" }, text);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

/**
 * Read the chosen file, but no more of it than shows that it is too large.
 * @param {HTMLInputElement} input
 */
export async function chosenFileInBase64(input) {
  const start = input.files?.[0]?.slice(0, Number(input.dataset.largest) + 1);
  input.value = "";
  if (!start) return null;
  const bytes = new Uint8Array(await start.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {number} line
 */
export function selectLine(text, line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

/** Tell whether a text box has the focus. If so, do not fill it, since the reader's next words would be added. */
export function isAboutToType() {
  return document.activeElement instanceof HTMLTextAreaElement;
}

/**
 * Replace the history entry. Safari refuses when it is asked too often, but the store has the same state.
 * @param {unknown} state
 * @param {string} [address]
 */
export function setHistory(state, address) {
  try {
    history.replaceState(state, "", address);
  } catch {}
}
