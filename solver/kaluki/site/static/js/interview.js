// Run the interview. The answers are stored in the order that they were given.
import { inTurn, onAction } from "./actions.js";
import { answerIn, clearRefusals, refuse, toast, wordsOf } from "./feedback.js";
import { hasDraft } from "./drafts.js";
import { startEngine } from "./engine.js";
import { ownRules, SHELF } from "./own-rules.js";
import { download, part, parts } from "./page.js";
import { redraw } from "./redraw.js";
import { newDocument, save } from "./storage.js";
import { Store } from "./store.js";
import { setUp } from "./tool.js";

/**
 * @typedef {object} State
 * @property {[string, string][]} answers
 * @property {Record<string, string>} in_words These are the answers that were on no list.
 * @property {boolean} done
 * @property {boolean} [goes_on] The family has asked for more than the short interview.
 * @property {string} [again] This question is being asked once more.
 */

/** @type {State} */
const BLANK = { answers: [], in_words: {}, done: false };

/** @param {FormData} form */
function listedAnswer(form) {
  const ticked = form.getAll("rule").map(String);
  const rules = ticked.map((name) => (form.has(name) ? `${name}=${form.get(name)}` : name));
  return String(form.get("number") ?? (rules.join(", ") || "none")).trim();
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  /** @type {Store<State>} */
  const store = new Store("interview");
  const panel = part(tool, ".answer", HTMLElement);
  /** @type {string | null} */
  let file = null;

  function current() {
    return store.state ?? BLANK;
  }

  /**
   * @param {import("./engine.js").Reply<"interview">} reply
   * @param {boolean} isToBeShown
   */
  function show(reply, isToBeShown) {
    clearRefusals(tool);
    redraw(panel, reply.error ?? reply.html);
    restoreDraft();
    file = reply.error === undefined ? reply.file : null;
    const first = panel.firstElementChild;
    if (!isToBeShown || !first) return;
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    answerIn(panel, wordsOf(first));
  }

  /**
   * Change the answers, and keep the change only if the engine accepts it. Return true if it does.
   * @param {HTMLElement} control
   * @param {Partial<State>} changes
   * @param {string} [changed] This question has just been answered.
   */
  async function change(control, changes, changed) {
    const state = { ...current(), again: undefined, ...changes };
    const reply = await ask("interview", { ...state, changed });
    if (reply.error !== undefined) {
      refuse(control, reply.error);
      return false;
    }
    sent(control);
    store.change({ ...state, answers: reply.answers });
    show(reply, true);
    return true;
  }

  /**
   * @param {HTMLElement} control
   * @param {string} answer
   */
  function give(control, answer, words = "") {
    const id = control.dataset.id ?? "";
    const answers = [...new Map(current().answers).set(id, answer)];
    return change(control, { answers, in_words: { ...current().in_words, [id]: words } }, id);
  }

  /** @param {HTMLFormElement} form */
  function giveTyped(form) {
    const data = new FormData(form);
    if (!data.has("words")) return give(form, listedAnswer(data));
    return give(form, form.dataset.value ?? "", String(data.get("words")).trim());
  }

  onAction(tool, {
    answer: inTurn((answer, button) => give(button, answer)),
    typed: inTurn((_, form) => giveTyped(/** @type {HTMLFormElement} */ (form))),
    again: inTurn((again, button) => change(button, { again })),
    done: inTurn((_, button) => change(button, { done: true })),
    goOn: inTurn((_, button) => change(button, { done: false, goes_on: true })),
    restart: inTurn(async () => {
      if (current().answers.length) store.begin(BLANK);
      show(await ask("interview", BLANK), true);
    }),
    keep: inTurn(async (_, button) => {
      const reply = await ask("house", { edit: "text", text: "", fields: { text: file } });
      if (reply.error !== undefined) return refuse(button, reply.error);
      const isKept = reply.own.name === ownRules()?.name || save(SHELF, newDocument(reply.own));
      location.assign(isKept ? "house.html" : `house.html#${reply.link}`);
    }),
    save: inTurn(async () => {
      const typed = parts(panel, "form", HTMLFormElement).find(hasDraft);
      if (typed && !(await giveTyped(typed))) return;
      if (file) download("house.toml", file);
      else toast("There is no file to save yet.");
    }),
  });
  const { sent, restoreDraft } = setUp(tool, {
    store,
    draw: async (cause) => show(await ask("interview", current()), cause === "action"),
    describe: ({ answers }) => `${answers[0]?.[1] ?? "Not begun"} (${answers.length} answered)`,
  });
  return ready;
}
