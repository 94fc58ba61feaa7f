// Step through a hand, or have a record refereed.
import { inTurn, onAction } from "./actions.js";
import { announce, answerIn, clearRefusals, refuse, reveal, wordsOf } from "./feedback.js";
import { startEngine } from "./engine.js";
import { chooseRules, keepForGood, offerOwnRules } from "./own-rules.js";
import { DAMAGED_LINK, isAboutToType, LINK_FORMATS, part, parts, problem, selectLine } from "./page.js";
import { Store } from "./store.js";
import { setUp } from "./tool.js";

/**
 * @typedef {object} State
 * @property {string} record
 * @property {string} rules If this is empty, the record names the rules.
 * @property {boolean} go_on
 * @property {string[]} changes
 * @property {string} house This is any rule file that came with a link, packed.
 * @property {boolean} isSent The record has been put to the referee as it stands.
 * @property {string} [demo] This names one of the book's own hands, which are drawn already.
 * @property {number} [frame]
 */

/** @type {State} */
const BLANK = { record: "", rules: "", go_on: false, changes: [], house: "", isSent: false };

/** @param {State} state */
function describe({ record, demo }) {
  const players = record.match(/^players: *(.*)/im)?.[1] ?? record.trim().split("\n")[0];
  return `${demo ? "The book's hand: " : ""}${players.slice(0, 60) || "An empty record"}`;
}

/**
 * Return, as text, all of a state that its verdict depends on.
 * @param {State} state
 */
function questionOf(state) {
  return JSON.stringify({ ...state, frame: undefined });
}

/** @param {HTMLElement} tool */
export function start(tool) {
  /** @type {Store<State>} */
  const store = new Store("replay");
  const form = part(tool, "form", HTMLFormElement);
  const record = part(form, "textarea", HTMLTextAreaElement);
  const rules = part(form, "select", HTMLSelectElement);
  const goOn = part(form, "[name=go_on]", HTMLInputElement);
  const slider = part(tool, "[type=range]", HTMLInputElement);
  const [stepper, stage, answer] = [".stepper", ".frame", ".answer"].map((each) => part(tool, each, HTMLElement));
  const demos = parts(tool, "template", HTMLTemplateElement);
  /** @type {string[]} */
  let frames = [];
  let answered = ""; // This is the question whose verdict is on the page.
  /** @type {ReturnType<typeof startEngine> | undefined} */
  let engine; // Only a record that is not the book's needs the engine.

  /** @param {HTMLTemplateElement} demo */
  function stateOf({ dataset }) {
    return { ...BLANK, record: dataset.record ?? "", demo: dataset.demo };
  }

  function current() {
    return store.state ?? stateOf(demos[0]);
  }

  /** @param {number} index */
  function showFrame(index) {
    slider.max = String(Math.max(0, frames.length - 1));
    slider.valueAsNumber = index;
    stage.innerHTML = frames[slider.valueAsNumber] ?? "";
    stepper.hidden = !frames.length;
  }

  /** @param {number} index */
  function stepTo(index) {
    showFrame(index);
    store.adjust({ ...current(), frame: slider.valueAsNumber });
    const move = part(stage, ".move", HTMLElement);
    reveal(stepper, move);
    announce(wordsOf(move));
  }

  /** @param {import("./tool.js").Cause} cause */
  async function draw(cause) {
    const state = current();
    if (record.value !== state.record) record.value = state.record;
    chooseRules(rules, state.rules);
    goOn.checked = state.go_on;
    clearRefusals(tool);
    answer.ariaBusy = null;
    // A reader who comes Back finds the verdict as it was, and keeps their place in it.
    if (cause === "elsewhere" && answered === questionOf(state)) return showFrame(state.frame ?? slider.valueAsNumber);
    answered = "";
    answer.replaceChildren();
    const demo = demos.find(({ dataset }) => dataset.demo === state.demo);
    frames = demo ? [...demo.content.children].map((frame) => frame.outerHTML) : [];
    showFrame(state.frame ?? 0);
    if (demo && cause === "action") answerIn(stepper, "The hand is ready to step through.");
    if (state.isSent) await referee(state, cause !== "start" && cause !== "elsewhere");
  }

  /**
   * @param {State} state
   * @param {boolean} isToBeShown
   */
  async function referee(state, isToBeShown) {
    engine ??= startEngine(tool);
    const reply = await engine.ask("replay", state);
    if (current().record !== state.record || !current().isSent) return;
    if (reply.error !== undefined) {
      if (reply.line) selectLine(record, reply.line);
      return refuse(form, reply.error);
    }
    keepForGood(reply.rules);
    if (state.rules) chooseRules(rules, state.rules, reply.title);
    answer.innerHTML = reply.html;
    answered = questionOf(state);
    frames = reply.frames;
    showFrame(state.frame ?? (reply.legal ? 0 : frames.length - 1));
    if (isToBeShown) answerIn(answer, wordsOf(part(answer, ".verdict", HTMLElement)));
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    store.change({ ...current(), ...changes, isSent: true, demo: undefined, frame: undefined });
    return draw("action");
  }

  /** @param {Event} event */
  function onEdit(event) {
    const entered = { record: record.value, rules: rules.value, go_on: goOn.checked };
    const state = { ...current(), ...entered, isSent: false, demo: undefined, frame: undefined };
    store.change(state, event.target === record ? "typing" : "");
    answer.ariaBusy = answer.firstChild ? "true" : null; // The verdict is dimmed, since it is about another text.
  }

  onAction(tool, {
    referee: inTurn(() => change({})),
    change: inTurn((text) => change({ changes: [...current().changes.filter((old) => old !== text), text] })),
    unchange: inTurn((text) => change({ changes: current().changes.filter((old) => old !== text) })),
    step: (by) => stepTo(slider.valueAsNumber + Number(by)),
    demo(name) {
      const state = stateOf(demos.find(({ dataset }) => dataset.demo === name) ?? demos[0]);
      if (current().demo) store.commit(state);
      else store.begin(state);
      draw("action");
    },
  });
  slider.addEventListener("input", () => stepTo(slider.valueAsNumber));
  form.addEventListener("input", onEdit);
  // A record that is pasted over another takes nothing over from it.
  record.addEventListener("paste", () => {
    if (!record.value || record.selectionEnd - record.selectionStart < record.value.length) return;
    store.begin(BLANK);
    draw("start");
  });
  offerOwnRules(rules);

  /** @param {URLSearchParams} link */
  function linked(link) {
    const text = link.get("record");
    if (text !== null && LINK_FORMATS.includes(link.get("v") ?? "")) {
      return { ...BLANK, record: text, rules: link.get("rules") ?? "", house: link.get("house") ?? "", isSent: true };
    }
    tool.prepend(problem(DAMAGED_LINK));
    return null;
  }
  const typedEarly = record.value;
  setUp(tool, { store, draw, describe, linked });
  if ((typedEarly || isAboutToType()) && !location.hash.includes("=")) store.begin({ ...BLANK, record: typedEarly });
}
