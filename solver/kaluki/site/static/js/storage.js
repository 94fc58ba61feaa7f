// Keep documents in the browser's storage. Each has a key to itself, so a change to one never touches another.

/**
 * @template State
 * @typedef {object} Saved
 * @property {1} format
 * @property {string} id
 * @property {number} touched
 * @property {State | null} state
 * @property {(State | null)[]} past Undo goes back to these states, of which the latest is last.
 * @property {(State | null)[]} future
 * @property {Record<string, string>} draft This holds what is typed and not yet sent.
 * @property {number} removed This is the time at which the document was removed, or 0.
 */

export const ROOT = new URL("../..", import.meta.url).pathname;
const PREFIX = `kaluki ${ROOT} `;
/** This holds what the browser refused to store, for as long as the page lasts.
 * @type {Map<string, string>} */
const refused = new Map();

/**
 * @template Result
 * @param {() => Result} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} shelf */
export function prefixOf(shelf) {
  return `${PREFIX}${shelf} `;
}

/**
 * @template State
 * @param {State | null} state
 * @returns {Saved<State>}
 */
export function newDocument(state, id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`) {
  return { format: 1, id, touched: Date.now(), state, past: [], future: [], draft: {}, removed: 0 };
}

/**
 * Return a document, or null. One that this version cannot read is passed over, and left as it is.
 * @param {string} shelf
 * @param {string} id
 * @returns {Saved<any> | null}
 */
export function load(shelf, id) {
  const key = prefixOf(shelf) + id;
  const saved = ifAllowed(() => JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? ""));
  const isWhole =
    saved?.format === 1 && saved.id === id && saved.draft && [saved.past, saved.future].every(Array.isArray);
  return isWhole ? saved : null;
}

/**
 * Return a shelf's documents, the latest first.
 * @param {string} shelf
 */
export function loadAll(shelf) {
  const prefix = prefixOf(shelf);
  const keys = new Set([...(ifAllowed(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  const found = [...keys].flatMap((key) => (key.startsWith(prefix) && load(shelf, key.slice(prefix.length))) || []);
  return found.sort((a, b) => b.touched - a.touched);
}

/**
 * @param {string} key
 * @param {Saved<unknown>} saved
 */
function write(key, saved) {
  return ifAllowed(() => localStorage.setItem(key, JSON.stringify(saved))) !== null;
}

/** Drop what Undo could go back to in every stored document, which is most of what is stored. */
function makeRoom() {
  for (const key of ifAllowed(() => Object.keys(localStorage)) ?? []) {
    const saved = key.startsWith(PREFIX) && ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? ""));
    if (saved?.format === 1 && saved.past?.length) write(key, { ...saved, past: [] });
  }
}

/**
 * Save a document, and return false if the browser refuses. When storage is full, undo gives way to the work itself.
 * @param {string} shelf
 * @param {Saved<unknown>} saved
 */
export function save(shelf, saved) {
  const key = prefixOf(shelf) + saved.id;
  let isSaved = write(key, saved);
  if (!isSaved) {
    makeRoom();
    isSaved = write(key, saved) || write(key, { ...saved, past: [], future: [] });
  }
  if (isSaved) refused.delete(key);
  else refused.set(key, JSON.stringify(saved));
  return isSaved;
}

/** Tell whether the browser has refused something that this page tried to save. */
export function hasUnsaved() {
  return refused.size > 0;
}

/**
 * @param {string} shelf
 * @param {string} id
 */
export function erase(shelf, id) {
  refused.delete(prefixOf(shelf) + id);
  ifAllowed(() => localStorage.removeItem(prefixOf(shelf) + id));
}
