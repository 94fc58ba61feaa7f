import { onAction, onSubmit, problem, startEngine } from "./engine.js";

export function start(tool) {
  const parts = ["form", "[type=range]", ".frame", ".answer"];
  const [form, slider, stage, answer] = parts.map((part) => tool.querySelector(part));
  let frames = [];
  let engine; // the recorded hands are drawn already, so only a pasted record needs it

  function show(index) {
    slider.max = Math.max(0, frames.length - 1);
    slider.value = index;
    stage.innerHTML = frames[slider.value] ?? "";
  }

  function demo(name) {
    const recorded = [...tool.querySelectorAll("template")].find((each) => !name || each.dataset.demo === name);
    frames = [...recorded.content.children].map((frame) => frame.outerHTML);
    form.elements.record.value = recorded.dataset.record;
    form.elements.rules.value = "";
    answer.replaceChildren();
    show(0);
  }

  async function referee() {
    engine ??= startEngine(tool);
    const { record, rules } = form.elements;
    tool.scrollIntoView();
    const reply = await engine.ask("replay", { record: record.value, rules: rules.value });
    answer.innerHTML = reply.html ?? reply.error;
    frames = reply.frames ?? [];
    show(answer.querySelector(".no") ? frames.length - 1 : 0);
  }

  onAction(tool, { demo, step: (by) => show(Number(slider.value) + Number(by)) });
  slider.addEventListener("input", () => show(slider.value));
  onSubmit(form, referee);
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.get("v") === "1" && link.has("record")) {
    form.elements.record.value = link.get("record");
    form.elements.rules.value = link.get("rules") ?? "";
    referee();
  } else {
    if (!form.elements.record.value) demo();
    if (location.hash.includes("=")) answer.append(problem("This link is damaged, or comes from a newer rulebook."));
  }
}
