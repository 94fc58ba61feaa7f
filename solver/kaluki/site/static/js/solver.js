// Put a page's questions to Z3, which loads when the first is asked.
import { reveal } from "./feedback.js";
import { forgetAnswer, keepAnswer, restoreAnswer } from "./kept-answers.js";
import { ownTexts } from "./own-rules.js";
import { element, fieldsOf, part, parts, problem } from "./page.js";
import { noteStart } from "./starts.js";

const FAILURES = {
  absent: "This copy of the rulebook was built without the solver, Z3. `kaluki book` says why, and how to get it.",
  broken: "The solver could not be loaded. Check the connection, and ask again.",
  crashed: "The solver could not finish that. Try a smaller question.",
};

/** @type {Worker | null} */
let worker = null;
/** Only one question is worked on at a time.
 * @type {{ box: HTMLElement, fields: string, timer: number } | null} */
let running = null;
/** This holds what each box showed when the page was built.
 * @type {WeakMap<HTMLElement, string>} */
const firstAnswers = new WeakMap();

/** @param {HTMLElement} box */
function outcomeOf(box) {
  const outcome = part(box, ".outcome", HTMLElement);
  if (!firstAnswers.has(box)) firstAnswers.set(box, outcome.innerHTML);
  return outcome;
}

/** @param {(outcome: HTMLElement) => void} draw */
function finish(draw) {
  if (!running) return;
  const { box, timer } = running;
  const working = part(box, ".working", HTMLElement);
  const hadFocus = working.contains(document.activeElement);
  clearInterval(timer);
  running = null;
  working.replaceChildren();
  draw(outcomeOf(box));
  if (hadFocus) outcomeOf(box).focus({ preventScroll: true });
}

/**
 * Stop the question by ending its worker, since Z3 cannot be interrupted from outside.
 * @param {Node} message
 */
function stop(message) {
  if (!running) return;
  worker?.terminate();
  worker = null;
  finish((outcome) => outcome.replaceChildren(message));
}

function stopped() {
  stop(element("p", {}, "Stopped."));
}

/**
 * @param {string} text
 * @param {number | null} share
 */
function showStage(text, share) {
  if (!running) return;
  const stage = part(running.box, ".stage", HTMLElement);
  const bar = part(running.box, ".working progress", HTMLProgressElement);
  if (stage.textContent !== text) stage.textContent = text;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {string} html */
function showAnswer(html) {
  const box = running?.box;
  noteStart("solver", true);
  finish((outcome) => {
    outcome.innerHTML = html;
    // Somebody who has read on in the meantime is not dragged back.
    const { top } = outcome.getBoundingClientRect();
    if (top > 0 && top < innerHeight) reveal(outcome);
  });
  if (box) keepAnswer(box);
}

/** @param {keyof typeof FAILURES} why */
function fail(why) {
  if (why === "broken") noteStart("solver", false);
  stop(problem(FAILURES[why]));
}

function startWorker() {
  const started = new Worker(new URL("solver-worker.js", import.meta.url), { type: "module" });
  started.onerror = () => fail("broken");
  started.onmessage = ({ data }) => {
    if (data.kind === "progress") showStage("Loading the solver", data.share);
    else if (data.kind === "stage") showStage(`Working: ${data.stage}`, data.share);
    else if (data.kind === "reply") showAnswer(data.html);
    else fail(data.why);
  };
  return started;
}

/**
 * @param {HTMLElement} box
 * @param {object} fields
 */
function ask(box, fields) {
  if (running?.box === box && running.fields === JSON.stringify(fields)) return; // This was a double tap.
  stopped();
  const seconds = element("span", { ariaHidden: "true" });
  const stopButton = element("button", { type: "button", className: "quiet" }, "Stop");
  stopButton.addEventListener("click", stopped);
  const label = element("label", {}, element("span", { className: "stage" }), seconds, element("progress"));
  const working = part(box, ".working", HTMLElement);
  working.replaceChildren(label, stopButton);
  outcomeOf(box).replaceChildren();
  reveal(working);
  const began = Date.now();
  const timer = setInterval(() => {
    seconds.textContent = ` (${Math.round((Date.now() - began) / 1000)} s)`;
  }, 1000);
  running = { box, fields: JSON.stringify(fields), timer };
  showStage(worker ? "Working" : "Loading the solver", null);
  worker ??= startWorker();
  worker.postMessage({ fields, texts: ownTexts() });
}

/** @param {Event} event */
function boxOf({ target }) {
  const box = target instanceof Element && target.closest(".solver");
  return box instanceof HTMLElement ? box : null;
}

/**
 * Stop any question that is running in a part of the page that is about to be replaced.
 * @param {HTMLElement} whole
 */
export function stopWithin(whole) {
  if (running && whole.contains(running.box)) stopped();
}

export function start() {
  for (const box of parts(document, ".solver:not([data-tool] *)", HTMLElement)) {
    outcomeOf(box); // What the box showed at first is noted before it is replaced.
    restoreAnswer(box);
  }
  document.addEventListener("submit", (event) => {
    const box = boxOf(event);
    if (!(box && event.target instanceof HTMLFormElement)) return;
    event.preventDefault();
    ask(box, fieldsOf(event.target));
  });
  document.addEventListener("reset", (event) => {
    const box = boxOf(event);
    if (!box) return;
    stopWithin(box);
    outcomeOf(box).innerHTML = firstAnswers.get(box) ?? "";
    forgetAnswer(box);
  });
  document.addEventListener("click", (event) => {
    const box = boxOf(event);
    if (!(box && event.target instanceof Element)) return;
    const ready = event.target.closest("[data-action=ask]");
    if (ready instanceof HTMLElement) ask(box, JSON.parse(ready.dataset.value ?? "{}"));
    // The cards of an answer lead to Settle it, as the link below them does.
    const tryIt = event.target.closest(".asked")?.closest(".example")?.querySelector("a.try");
    if (tryIt instanceof HTMLElement) tryIt.click();
  });
}
