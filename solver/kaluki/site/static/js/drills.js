import { element } from "./engine.js";

// The questions and their answers are in the page already, so this needs no engine.
export function start(tool) {
  const [form, quiz] = ["form", ".quiz"].map((part) => tool.querySelector(part));
  const lists = [...tool.querySelectorAll(".drills")];
  let deck = [];
  let right = 0;
  let asked = 0;

  function mark(drill, given, choices) {
    const correct = given.trim() === drill.dataset.answer;
    asked += 1;
    right += correct;
    const verdict = `${correct ? "Right." : "Not quite."} ${right} of ${asked} so far.`;
    const onward = element("button", { type: "button", onclick: () => next(true) }, "Next");
    choices.replaceWith(
      element("p", { className: "verdict", role: "status" }, verdict),
      drill.querySelector(".rulings").cloneNode(true),
      element("p", { className: "actions" }, onward),
    );
    onward.focus({ preventScroll: true });
  }

  function next(focus) {
    if (!deck.length) {
      const drills = lists.find((list) => list.dataset.rules === form.elements.rules.value).querySelectorAll("details");
      deck = [...drills].map((drill) => [Math.random(), drill]).sort((a, b) => a[0] - b[0]);
    }
    const [, drill] = deck.pop();
    const choices = element("form", { className: "actions" });
    const number = element("input", { inputMode: "numeric", required: true, ariaLabel: "Points", size: 5 });
    const words = "number" in drill.dataset ? ["Check"] : ["Legal", "Not legal"];
    if ("number" in drill.dataset) choices.append(number);
    choices.append(...words.map((word) => element("button", { value: word }, word)));
    choices.onsubmit = (event) => {
      event.preventDefault();
      mark(drill, number.isConnected ? number.value : event.submitter.value, choices);
    };
    const question = [...drill.querySelector("summary").children].map((part) => element("p", {}, part.cloneNode(true)));
    quiz.replaceChildren(...question, choices);
    if (focus) quiz.focus({ preventScroll: true });
  }

  for (const list of lists) list.hidden = true;
  form.hidden = false;
  form.addEventListener("change", () => {
    [deck, right, asked] = [[], 0, 0];
    next();
  });
  next();
}
