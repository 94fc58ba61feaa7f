import { download, inTurn, onAction, startEngine } from "./engine.js";

export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const panel = tool.querySelector(".answer");
  const queue = inTurn();
  let answers = {};
  let file;

  const show = () =>
    queue(async () => {
      const reply = await ask("interview", { answers });
      panel.innerHTML = reply.html ?? reply.error;
      file = reply.file;
    });
  const edit = (change) => (value, button) => {
    change(value, button);
    show();
    panel.focus({ preventScroll: true });
  };
  onAction(tool, {
    answer: edit((value, button) => (answers[button.dataset.id] = value)),
    forget: edit((id) => delete answers[id]),
    back: edit(() => delete answers[Object.keys(answers).at(-1)]),
    restart: edit(() => (answers = {})),
    save: () => file && download("house.toml", file),
  });
  show();
  return ready;
}
