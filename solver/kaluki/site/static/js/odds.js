// Run "Does it matter?" beside an open question. The engine loads only when somebody asks.
import { Unanswered } from "./actions.js";
import { startEngine } from "./engine.js";
import { element, part } from "./page.js";

/** Hands are played for one question at a time, and for none once it is stopped.
 * @type {HTMLElement | null} */
let running = null;
/** @type {Promise<unknown>} */
let lastRun = Promise.resolve();

/** Return the places for a question's progress and figures. */
function emptyFigures() {
  const named = (/** @type {string} */ className) => element("div", { className });
  const table = element("details", {}, element("summary", {}, "The figures as a table"), named("figures"));
  return [
    element("div", { className: "status", role: "status" }),
    element(
      "div",
      { className: "so-far", hidden: true },
      element("p", { className: "sentence" }),
      named("chart"),
      table,
    ),
    element("p", { className: "announced visually-hidden", role: "status" }),
  ];
}

/** @param {HTMLElement} question */
async function run(question) {
  const { rules, key, other } = question.dataset;
  const sentence = part(question, ".sentence", HTMLElement);
  const { ask } = startEngine(question, "Loading the referee. ");
  while (running === question && question.isConnected) {
    const reply = await ask("odds", { rules, key, other });
    if (reply.error !== undefined) {
      part(question, ".status", HTMLElement).innerHTML = reply.error;
      break;
    }
    sentence.textContent = reply.sentence;
    part(question, ".chart", HTMLElement).innerHTML = reply.chart;
    // A table that is being read must not change under its reader.
    const figures = part(question, ".figures", HTMLElement);
    if (reply.done || !figures.contains(document.activeElement)) figures.innerHTML = reply.table;
    part(question, ".so-far", HTMLElement).hidden = false;
    if (reply.done) break;
  }
  // A screen reader is told once, at the end, and not at every step.
  part(question, ".announced", HTMLElement).textContent = sentence.textContent;
}

/** @param {HTMLElement | null} question */
function setRunning(question) {
  if (running) {
    const hasFigures = !part(running, ".so-far", HTMLElement).hidden;
    part(running, "button", HTMLElement).textContent = hasFigures ? "Play more hands" : "Does it matter?";
  }
  running = question;
  if (question) part(question, "button", HTMLElement).textContent = "Stop";
}

/** @param {MouseEvent} tap */
function onTap({ target }) {
  const question = target instanceof Element && target.closest(".odds > button")?.parentElement;
  if (!question) return;
  if (!question.querySelector(".so-far")) question.append(...emptyFigures());
  setRunning(running === question ? null : question);
  if (!running) return;
  lastRun = lastRun
    .then(() => run(question))
    .catch((error) => error instanceof Unanswered || reportError(error))
    .finally(() => running === question && setRunning(null));
}

export function start() {
  document.body.classList.add("has-odds");
  document.addEventListener("click", onTap);
}
