import { startEngine } from "./engine.js";
import { addChoice, offerOwnRules } from "./own.js";
import { onAction, onSubmit, part, parts, problem } from "./page.js";

/** @param {HTMLElement} tool */
export function start(tool) {
  const form = part(tool, "form", HTMLFormElement);
  const record = part(form, "textarea", HTMLTextAreaElement);
  const rules = part(form, "select", HTMLSelectElement);
  const goOn = part(form, "[name=go_on]", HTMLInputElement);
  const slider = part(tool, "[type=range]", HTMLInputElement);
  const stage = part(tool, ".frame", HTMLElement);
  const answer = part(tool, ".answer", HTMLElement);
  /** @type {string[]} */
  let frames = [];
  /** @type {ReturnType<typeof startEngine> | undefined} */
  let engine; // the recorded hands are drawn already, so only a pasted record needs it

  /** @param {number} index */
  function show(index) {
    slider.max = String(Math.max(0, frames.length - 1));
    slider.valueAsNumber = index;
    stage.innerHTML = frames[slider.valueAsNumber] ?? "";
  }

  function demo(name = "") {
    const recorded = parts(tool, "template", HTMLTemplateElement).find((each) => !name || each.dataset.demo === name);
    if (!recorded) return;
    frames = [...recorded.content.children].map((frame) => frame.outerHTML);
    record.value = recorded.dataset.record ?? "";
    rules.value = "";
    answer.replaceChildren();
    show(0);
  }

  async function referee() {
    engine ??= startEngine(tool);
    tool.scrollIntoView();
    const reply = await engine.ask("replay", { record: record.value, rules: rules.value, go_on: goOn.checked });
    answer.innerHTML = reply.error ?? reply.html;
    frames = reply.error === undefined ? reply.frames : [];
    show(reply.error === undefined && !reply.legal ? frames.length - 1 : 0);
  }

  async function refereeUnderTheLinksRules() {
    engine ??= startEngine(tool);
    const reply = await engine.ask("offer", { link: location.hash });
    if (reply.error !== undefined) {
      answer.innerHTML = reply.error;
      return;
    }
    addChoice(rules, reply.own, "from the link");
    rules.value = reply.own.name;
    referee();
  }

  offerOwnRules(rules);
  onAction(tool, { demo, step: (by) => show(slider.valueAsNumber + Number(by)) });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  onSubmit(form, referee);
  const link = new URLSearchParams(location.hash.slice(1));
  const linked = link.get("record");
  if (link.get("v") === "1" && linked !== null) {
    record.value = linked;
    rules.value = link.get("rules") ?? "";
    referee();
  } else if (link.has("house") && linked !== null) {
    record.value = linked;
    refereeUnderTheLinksRules();
  } else {
    if (!record.value) demo();
    if (location.hash.includes("=")) answer.append(problem("This link is damaged, or comes from a newer rulebook."));
  }
}
