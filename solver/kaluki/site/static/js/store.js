// Every tool has a store, which holds the document that this tab has open, its undo, and the earlier ones.
import { toast } from "./feedback.js";
import { NOT_SAVED } from "./keeping.js";
import { setHistory } from "./page.js";
import { erase, load, loadAll, newDocument, prefixOf, save } from "./storage.js";

const MOST_UNDONE = 50;
const REMOVED_KEPT_FOR = 7 * 24 * 60 * 60 * 1000;

/** @template State */
export class Store {
  /** @type {import("./storage.js").Saved<State>} */
  #open = newDocument(/** @type {State | null} */ (null));
  #shelf;
  #most;
  #isPerTab;
  #forks;
  #isBorrowed = false;
  #lastRun = "";
  #hasWarned = false;
  onSave = () => {};

  /**
   * @param {string} shelf
   * @param {object} options
   * @param {number} [options.most] At most this many documents are kept.
   * @param {boolean} [options.isPerTab] Each tab may have a different document open.
   * @param {boolean} [options.forks] A document from another visit is copied before it is changed.
   */
  constructor(shelf, { most = Infinity, isPerTab = true, forks = false } = {}) {
    this.#shelf = shelf;
    this.#most = most;
    this.#forks = forks;
    this.#isPerTab = isPerTab;
  }

  get state() {
    return this.#open.state;
  }

  get draft() {
    return this.#open.draft;
  }

  get canUndo() {
    return this.#open.past.length > 0;
  }

  get canRedo() {
    return this.#open.future.length > 0;
  }

  /** @returns {import("./storage.js").Saved<State>[]} */
  all() {
    return loadAll(this.#shelf);
  }

  others() {
    return this.all().filter(({ id, state }) => id !== this.#open.id && state !== null);
  }

  /**
   * Open what this tab had, or else what a link asks for, or else the latest. What a link brings
   * is saved only once it is changed. Return true if that is what was opened.
   * @param {State | null} linked
   */
  arrive(linked = null) {
    const kept = this.all().filter(({ removed }) => !removed);
    const own = this.#isPerTab ? kept.find(({ id }) => id === history.state?.document) : undefined;
    const same = kept.find(({ state }) => !linked || JSON.stringify(state) === JSON.stringify(linked));
    this.#open = own ?? same ?? newDocument(linked);
    this.#isBorrowed = !own;
    this.#lastRun = "";
    if (this.#isPerTab) setHistory({ document: this.#open.id });
    return Boolean(linked && !own);
  }

  /**
   * Call `handle` when another tab changes the store, or this page comes back from the browser's memory.
   * @param {() => void} handle
   */
  onChangeElsewhere(handle) {
    const look = () => {
      const saved = this.#isPerTab ? load(this.#shelf, this.#open.id) : this.all().find(({ removed }) => !removed);
      this.#open = saved ?? this.#open;
      handle();
    };
    addEventListener("storage", ({ key }) => key?.startsWith(prefixOf(this.#shelf)) && look());
    addEventListener("pageshow", ({ persisted }) => persisted && look());
  }

  /**
   * Make a step that can be undone. Steps of one `run`, such as the letters typed in a field, count as one.
   * @param {State} state
   */
  change(state, run = "") {
    const { state: was, past } = this.#open;
    if (JSON.stringify(state) === JSON.stringify(was)) return;
    if (this.#forks && this.#isBorrowed) this.#open = newDocument(was);
    this.#isBorrowed = false;
    const goesOn = run && run === this.#lastRun;
    this.#save({ state, past: goesOn ? past : [...past, was].slice(-MOST_UNDONE), future: [] });
    this.#lastRun = run;
  }

  /**
   * Change the state without adding a step to undo.
   * @param {State} state
   */
  adjust(state) {
    this.#save({ state });
  }

  /**
   * Change the state so that neither this nor anything before it can be undone.
   * @param {State} state
   */
  commit(state) {
    this.#save({ state, past: [], future: [] });
  }

  /** @param {Record<string, string>} draft */
  keepDraft(draft) {
    if (JSON.stringify(draft) !== JSON.stringify(this.draft)) this.#save({ draft });
  }

  undo() {
    const { state, past, future } = this.#open;
    if (past.length) this.#save({ state: past.at(-1), past: past.slice(0, -1), future: [...future, state] });
  }

  redo() {
    const { state, past, future } = this.#open;
    if (future.length) this.#save({ state: future.at(-1), past: [...past, state], future: future.slice(0, -1) });
  }

  /**
   * Begin a new document. The one that was open joins the earlier ones.
   * @param {State | null} state
   */
  begin(state) {
    this.#open = newDocument(state);
    this.#isBorrowed = false;
    this.#save({});
  }

  /** @param {string} id */
  open(id) {
    this.#open = load(this.#shelf, id) ?? this.#open;
    this.#save({});
  }

  /**
   * @param {string} id
   * @param {boolean} removed
   */
  setRemoved(id, removed) {
    const saved = load(this.#shelf, id);
    if (saved) save(this.#shelf, { ...saved, removed: removed ? Date.now() : 0 });
    this.onSave();
  }

  /** @param {Partial<import("./storage.js").Saved<State>>} changes */
  #save(changes) {
    const isNew = !load(this.#shelf, this.#open.id);
    this.#open = { ...this.#open, ...changes, touched: Date.now(), removed: 0 };
    this.#lastRun = "";
    if (!save(this.#shelf, this.#open) && !this.#hasWarned) {
      this.#hasWarned = true;
      toast(NOT_SAVED, { stays: true });
    }
    if (this.#isPerTab && history.state?.document !== this.#open.id) setHistory({ document: this.#open.id });
    if (isNew) this.#tidy();
    this.onSave();
  }

  // Storage is small, so only the last two documents keep their undo.
  #tidy() {
    for (const [place, saved] of this.all().entries()) {
      const hasExpired = saved.removed && Date.now() - saved.removed > REMOVED_KEPT_FOR;
      const isEmpty = saved.state === null && !saved.future.length && !Object.keys(saved.draft).length;
      if (saved.id === this.#open.id) continue;
      if (hasExpired || isEmpty || place >= this.#most) erase(this.#shelf, saved.id);
      else if (place > 1 && saved.past.length) save(this.#shelf, { ...saved, past: [] });
    }
  }
}
