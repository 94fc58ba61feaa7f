// The reader's own rules, as this browser keeps them. The engine names each text by its contents.
import { element, parts } from "./page.js";

/**
 * @typedef {{ name: string, title: string, game: string, text: string }} Own
 * @typedef {object} Kept
 * @property {1} format
 * @property {string} current a name, or "" for none
 * @property {string[]} earlier what Undo goes back to, the latest last
 * @property {string[]} played those that a game or a score sheet names, which stay for good
 * @property {Record<string, Own>} rules by name
 */

const KEY = `kaluki rules ${new URL("../..", import.meta.url).pathname}`;
const MOST_UNDONE = 30;
/** @type {Kept | null} */
let unsaved = null; // for a browser that refuses to store anything

/**
 * @param {string | null} text
 * @returns {Kept | null}
 */
function parsed(text) {
  try {
    const kept = JSON.parse(text ?? "");
    const hasRules = Object.values(kept.rules).every((own) => typeof own.text === "string");
    return kept.format === 1 && hasRules && Array.isArray(kept.earlier) && Array.isArray(kept.played) ? kept : null;
  } catch {
    return null;
  }
}

function stored() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @returns {Kept} */
function read() {
  return unsaved ?? parsed(stored()) ?? { format: 1, current: "", earlier: [], played: [], rules: {} };
}

/** @param {Kept} kept */
function write(kept) {
  const earlier = kept.earlier.slice(-MOST_UNDONE);
  const wanted = [kept.current, ...earlier, ...kept.played];
  const rules = Object.fromEntries(Object.entries(kept.rules).filter(([name]) => wanted.includes(name)));
  unsaved = { ...kept, earlier, rules };
  try {
    const old = stored();
    // What this version cannot read is set aside, and not written over.
    if (old && !parsed(old)) localStorage.setItem(`${KEY} unread ${Date.now()}`, old);
    localStorage.setItem(KEY, JSON.stringify(unsaved));
    unsaved = null;
  } catch {
    // `isSaved` tells the reader.
  }
}

export function isSaved() {
  return unsaved === null;
}

/**
 * @param {string} [name] by default, the rules in use
 * @returns {Own | undefined}
 */
export function ownRules(name) {
  const kept = read();
  return Object.values(kept.rules).find((own) => own.name === (name ?? kept.current));
}

export function ownTexts() {
  return Object.values(read().rules).map((own) => own.text);
}

/** @param {Own | null} own */
export function useRules(own) {
  const kept = read();
  if (kept.current === (own?.name ?? "")) return;
  const earlier = kept.current || kept.earlier.length ? [...kept.earlier, kept.current] : [];
  write({ ...kept, current: own?.name ?? "", earlier, rules: own ? { ...kept.rules, [own.name]: own } : kept.rules });
}

export function canUndo() {
  return read().earlier.length > 0;
}

export function undo() {
  const kept = read();
  if (kept.earlier.length) write({ ...kept, current: kept.earlier.at(-1) ?? "", earlier: kept.earlier.slice(0, -1) });
}

/** @param {string} name */
export function keepForGood(name) {
  const kept = read();
  if (name in kept.rules && !kept.played.includes(name)) write({ ...kept, played: [...kept.played, name] });
}

/**
 * When another tab changes them, or this page comes back from the browser's memory.
 * @param {() => void} handle
 */
export function onRulesChanged(handle) {
  addEventListener("storage", ({ key }) => key === KEY && handle());
  addEventListener("pageshow", ({ persisted }) => persisted && handle());
}

/**
 * @param {HTMLSelectElement} select
 * @param {Own} own
 * @param {string} [note] why it is there, if these are not the rules in use
 */
export function addChoice(select, own, note = "") {
  const options = parts(select, "option", HTMLOptionElement);
  const option = options.find(({ value }) => value === own.name) ?? element("option", { value: own.name });
  option.textContent = note && own.name !== ownRules()?.name ? `${own.title} (${note})` : own.title;
  option.className = "own";
  const chosen = select.value;
  options.find(({ value, className }) => value && !className)?.before(option);
  select.value = chosen;
}

/**
 * Keeps the rules in use among a tool's choices. A list with `data-game` takes only that game's.
 * @param {HTMLSelectElement} select
 */
export function offerOwnRules(select, { choose = false } = {}) {
  function update() {
    for (const option of parts(select, "option.own", HTMLOptionElement)) {
      const earlier = ownRules(option.value);
      if (!option.selected) option.remove();
      else if (earlier) addChoice(select, earlier, "as they were");
    }
    const own = ownRules();
    if (!own || (select.dataset.game ?? own.game) !== own.game) return;
    addChoice(select, own);
    if (choose) select.value = own.name;
  }
  update();
  onRulesChanged(update);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} name
 */
export function chooseRules(select, name) {
  const own = ownRules(name);
  if (own) addChoice(select, own, "as they were");
  select.value = name;
}
