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
 * @typedef {object} Replies
 * @property {{ html: string, gist: string, brief: boolean, title: string }} settle
 * @property {Named & { html: string, frames: string[], legal: boolean }} replay
 * @property {Named & { table: string, actions: string, notes: string, record: string, can_take_back: boolean }} practice
 * @property {Named & { standing: string, entry: string, accounts: string, gist: string, sheet: string, csv: string }} scores
 * @property {{ chart: string, table: string, sentence: string, done: boolean }} odds
 * @property {{ html: string, file: string | null }} interview
 * @property {{ own: Own, link: string, overview: string, editor: string, questions: string, sheet: string }} house
 * @property {{ own: Own, html: string }} offer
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

/** Return the worker that `head-start.js` began, with the events that it has sent so far, or else a new one. */
function takeWorker() {
  const { headStart } = window;
  window.headStart = undefined;
  return headStart ?? { worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }), missed: [] };
}

/**
 * Start the engine. Return `ask`, whose questions wait while it loads, and `ready`, which settles either way.
 * If the engine fails, a question is rejected as `Unanswered`.
 * @param {HTMLElement} tool
 */
export function startEngine(tool, loading = "Loading the rules engine. You can start entering now. ") {
  const status = part(tool, ".status", HTMLElement);
  const bar = element("progress", { max: 1, value: 0 });
  status.replaceChildren(element("label", {}, loading, bar));
  const { worker, missed } = takeWorker();
  const waiting = new Map();
  const sentTexts = new Set();
  let sent = 0;
  let hasFailed = false;

  /** @type {Promise<void>} */
  const ready = new Promise((settle) => {
    /** @param {keyof typeof FAILURES} why */
    function fail(why) {
      const retry = element("button", { type: "button" }, "Try again");
      retry.addEventListener("click", () => location.reload());
      status.replaceChildren(problem(FAILURES[why]), ...(why === "broken" ? [retry] : []));
      hasFailed = true;
      noteStart("engine", false);
      for (const { refuse } of waiting.values()) refuse(new Unanswered());
      settle();
    }
    worker.onerror = () => fail("broken");
    worker.onmessage = ({ data }) => {
      switch (data.kind) {
        case "progress":
          bar.value = SHARE_OF_FETCHING * data.share;
          break;
        case "failed":
          fail(data.why);
          break;
        case "ready":
          status.replaceChildren();
          tool.dataset.ready = "";
          noteStart("engine", true);
          settle();
          break;
        default:
          waiting.get(data.id)?.answer(data.reply);
          waiting.delete(data.id);
      }
    };
    for (const event of missed) worker.dispatchEvent(event);
  });

  /**
   * @template {keyof Replies} Tool
   * @param {Tool} name
   * @param {object} message
   * @returns {Promise<Reply<Tool>>}
   */
  function ask(name, message) {
    return new Promise((answer, refuse) => {
      if (hasFailed) {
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
