// Set up what every tool has: a stored document, drafts, undo and redo, and its earlier documents.
import { inTurn, onAction, queue } from "./actions.js";
import { answerIn, clearRefusals, toast } from "./feedback.js";
import { draftOf, fillFrom, without } from "./drafts.js";
import { listEarlier } from "./earlier-list.js";
import { sayWhetherKept } from "./keeping.js";
import { part, parts, setHistory } from "./page.js";

/**
 * A tool is drawn because the page has opened, with or without a link; the reader has acted; or another tab has.
 * @typedef {"start" | "link" | "action" | "elsewhere"} Cause
 */

/**
 * @template State
 * @typedef {object} Workings
 * @property {import("./store.js").Store<State>} store
 * @property {(cause: Cause) => unknown} draw This shows the store's state.
 * @property {(state: State) => string} [describe] This names a document in the list of earlier ones.
 * @property {(link: URLSearchParams) => State | null} [linked] This returns the state that a link asks for.
 * @property {boolean} [keepsLink] The address goes on holding the state.
 */

/**
 * Return the options that give a toast an Undo button.
 * @param {HTMLElement} tool
 */
export function offerToUndo(tool) {
  return { label: "Undo", act: () => part(tool, "[data-action=undo]", HTMLElement).click() };
}

/**
 * Set up a tool. Return `sent`, to call once a form's draft is dealt with, and `restoreDraft`, to call after a redraw.
 * @template State
 * @param {HTMLElement} tool
 * @param {Workings<State>} workings
 */
export function setUp(tool, { store, draw, describe, linked, keepsLink }) {
  const [earlier] = parts(tool, ".earlier", HTMLDetailsElement);
  const keepWhatIsSaved = sayWhetherKept(tool, store.all().length > 0);

  function showHistory() {
    for (const each of parts(tool, "[data-action=undo]", HTMLButtonElement)) each.disabled = !store.canUndo;
    for (const each of parts(tool, "[data-action=redo]", HTMLButtonElement)) each.disabled = !store.canRedo;
    if (earlier && describe) listEarlier(earlier, store, describe);
  }

  function resetForms() {
    for (const form of parts(tool, "form[id]", HTMLFormElement)) form.reset();
  }

  function restoreDraft() {
    fillFrom(tool, store.draft);
  }

  /** @param {HTMLElement} form */
  function sent(form) {
    if (!(form instanceof HTMLFormElement)) return;
    store.keepDraft(without(store.draft, form.getAttribute("id") ?? ""));
    form.reset();
  }

  /** @param {Cause} cause */
  async function show(cause) {
    showHistory();
    if (cause === "elsewhere") resetForms();
    restoreDraft();
    await draw(cause);
    restoreDraft();
  }

  function arrive() {
    const link = location.hash.includes("=") ? linked?.(new URLSearchParams(location.hash.slice(1))) : null;
    const cause = store.arrive(link) ? "link" : "start";
    showHistory();
    queue(() => show(cause));
  }

  /** @param {() => void} step */
  function thenShow(step) {
    clearRefusals(tool);
    step();
    return show("action");
  }

  /**
   * @param {string} id
   * @param {boolean} removed
   */
  function setRemoved(id, removed) {
    store.setRemoved(id, removed);
    answerIn(earlier, removed ? "Removed." : "Brought back.");
  }

  onAction(tool, {
    undo: inTurn(() => thenShow(() => store.undo()).then(() => toast("Undone."))),
    redo: inTurn(() => thenShow(() => store.redo()).then(() => toast("Redone."))),
    openEarlier: inTurn((id) => {
      resetForms();
      return thenShow(() => store.open(id));
    }),
    removeEarlier: (id) => setRemoved(id, true),
    bringBack: (id) => setRemoved(id, false),
  });
  tool.addEventListener("input", () => store.keepDraft(draftOf(tool, store.draft)));
  store.onSave = () => {
    if (linked && !keepsLink && location.hash.includes("=")) setHistory(history.state, location.pathname);
    showHistory();
    keepWhatIsSaved();
  };
  store.onChangeElsewhere(() => queue(() => show("elsewhere")));
  addEventListener("hashchange", () => (location.hash.includes("=") || history.state?.document) && arrive());
  arrive();
  // Somebody on a slow connection may have typed before this script came.
  store.keepDraft({ ...store.draft, ...draftOf(tool, {}) });
  // A file may have been chosen before this script was there to hear of it.
  for (const input of parts(tool, "[type=file]", HTMLInputElement)) {
    if (input.files?.length) input.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return { sent, restoreDraft };
}
