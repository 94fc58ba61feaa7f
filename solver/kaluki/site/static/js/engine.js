// Send a page's questions to the engine's worker.
import { Unanswered } from "./actions.js";
import { reveal } from "./feedback.js";
import { ownTexts } from "./own-rules.js";
import { element, part, problem } from "./page.js";
import { noteStart } from "./starts.js";

/**
 * `Replies` has what each tool in `site/live/tools` answers, unless it answers with an error.
 * @typedef {import("./own-rules.js").Own} Own
 * @typedef {{ rules: string, title: string }} Named
 * @typedef {{ table: string, actions: string, notes: string }} Table
 * @typedef {{ sheet: string, file: string, csv: string, own: Own[] }} Exports
 * @typedef {object} Answers
 * @property {{ html: string, gist: string, brief: boolean, title: string }} settle
 * @property {Named & { html: string, frames: string[], legal: boolean }} replay
 * @property {Table & { step: string, path: string, words: string, more: string, moves: string[], status: string }} learn
 * @property {Named & Table & { record: string, players: number, can_take_back: boolean, is_hand_over: boolean }} practice
 * @property {Named & Exports & { standing: string, entry: string, accounts: string, gist: string, correcting: string }} scores
 * @property {{ chart: string, table: string, sentence: string, done: boolean }} odds
 * @property {{ html: string, file: string | null, answers: [string, string][] }} interview
 * @property {{ own: Own, link: string, overview: string, editor: string, questions: string, sheet: string }} house
 * @property {{ html: string | null }} question
 */

/**
 * @typedef {Answers & {
 *   "house.offer": { own: Own, html: string },
 *   "practice.first": Answers["practice"],
 *   "settle.others": { html: string },
 *   "question.sheet": import("./answer-files.js").Sheet,
 * }} Replies
 */

/**
 * @template {keyof Replies} Tool
 * @typedef {(Replies[Tool] & { error?: undefined }) | { error: string, line?: number }} Reply
 */

const FAILURES = {
  absent:
    "This copy of the rulebook was built without its live tools. To get them, install Node.js and build it again.",
  broken:
    "The engine could not be loaded. Nothing you entered is lost. Check the connection, and that this browser is up to date.",
};
const SHARE_OF_FETCHING = 0.9; // The rest of the progress bar is for starting Python.

/** @type {Map<number, { answer: (reply: any) => void, refuse: (why: Error) => void }>} */
const waiting = new Map();
/** A page has one engine. These parts of the page use it, each with its progress bar.
 * @type {Map<HTMLElement, HTMLProgressElement>} */
const users = new Map();
/** @type {{ worker: Worker, ready: Promise<void> } | undefined} */
let engine;
/** @type {"" | "ready" | keyof typeof FAILURES} */
let state = "";
const sentTexts = new Set();
let sent = 0;

/** Take over the worker that `head-start.js` began, with the events that it has sent so far, or else begin one. */
function launch() {
  const { worker, missed } = window.headStart ?? {
    worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
    missed: [],
  };
  /** @type {Promise<void>} */
  const ready = new Promise((settle) => {
    /** @param {Exclude<typeof state, "">} reached */
    function reach(reached) {
      state = reached;
      noteStart("engine", state === "ready");
      for (const tool of users.keys()) showState(tool);
      if (state !== "ready") for (const { refuse } of waiting.values()) refuse(new Unanswered());
      settle();
    }
    worker.onerror = () => reach("broken");
    worker.onmessage = ({ data }) => {
      if (data.kind === "progress") for (const bar of users.values()) bar.value = SHARE_OF_FETCHING * data.share;
      else if (data.kind !== "reply") reach(data.kind === "failed" ? data.why : "ready");
      waiting.get(data.id)?.answer(data.reply);
      waiting.delete(data.id);
    };
    for (const event of missed) worker.dispatchEvent(event);
  });
  return { worker, ready };
}

/** @param {HTMLElement} tool */
function showState(tool) {
  const status = part(tool, ":scope > .status", HTMLElement);
  if (state === "ready") {
    status.replaceChildren();
    tool.dataset.ready = "";
  } else if (state) {
    const retry = element("button", { type: "button" }, "Try again");
    retry.addEventListener("click", () => location.reload());
    status.replaceChildren(problem(FAILURES[state]), ...(state === "broken" ? [retry] : []));
  }
}

/** Start the engine in case it is wanted, with nothing shown, unless the reader is saving data. */
export function startEngineQuietly() {
  if (!navigator.connection?.saveData) engine ??= launch();
}

/**
 * Start the page's engine, if nothing has yet, and show its progress in a tool.
 * Return `ask`, whose questions wait while it loads, and `ready`, which settles either way.
 * If the engine fails, a question is rejected as `Unanswered`.
 * @param {HTMLElement} tool
 */
export function startEngine(tool, loading = "Loading the referee. You can start entering now. ") {
  const status = part(tool, ":scope > .status", HTMLElement);
  const bar = element("progress", { max: 1, value: 0 });
  status.replaceChildren(element("label", {}, loading, bar));
  users.set(tool, bar);
  showState(tool);
  engine ??= launch();
  const { worker, ready } = engine;

  /**
   * @template {keyof Replies} Tool
   * @param {Tool} name
   * @param {object} message
   * @returns {Promise<Reply<Tool>>}
   */
  function ask(name, message) {
    return new Promise((answer, refuse) => {
      if (state && state !== "ready") {
        if (document.activeElement?.matches("button")) reveal(status);
        return refuse(new Unanswered());
      }
      sent += 1;
      waiting.set(sent, { answer, refuse });
      const texts = ownTexts().filter((text) => !sentTexts.has(text));
      for (const text of texts) sentTexts.add(text);
      worker.postMessage({ id: sent, tool: name, message, texts });
    });
  }
  return { ask, ready };
}
