// Run "Does it matter?" beside an open question. The engine loads only when somebody asks.
import { startEngine } from "./engine.js";
import { part, parts } from "./page.js";

/** @type {ReturnType<typeof startEngine>["ask"] | null} */
let ask = null;
/** Hands are played for one question at a time, and for none once it is stopped.
 * @type {HTMLElement | null} */
let running = null;
/** @type {Promise<unknown>} */
let lastRun = Promise.resolve();

/** @param {HTMLElement} question */
async function engineFor(question) {
  if (!ask) {
    const engine = startEngine(question, "Loading the rules engine. ");
    await engine.ready;
    if ("ready" in question.dataset) ask = engine.ask;
  }
  return ask;
}

/** @param {HTMLElement} question */
async function run(question) {
  const { rules, key, other } = question.dataset;
  const sentence = part(question, ".sentence", HTMLElement);
  const engine = running === question ? await engineFor(question) : null;
  while (engine && running === question) {
    const reply = await engine("odds", { rules, key, other });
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
  if (running === question) setRunning(null);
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

export function start() {
  for (const question of parts(document, ".odds", HTMLElement)) {
    question.hidden = false;
    part(question, "button", HTMLElement).addEventListener("click", () => {
      setRunning(running === question ? null : question);
      if (running) lastRun = lastRun.then(() => run(question));
    });
  }
}
