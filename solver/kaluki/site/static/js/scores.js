import { download, element, inTurn, onAction, onSubmit, problem, startEngine } from "./engine.js";

// The saved value is the very file that `kaluki score` reads, version line and all.
const KEY = `kaluki scores ${new URL("../..", import.meta.url).pathname}`;

export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const parts = [".start", ".hand", ".sheet", ".answer", ".notice"];
  const [setUp, hand, panel, answer, notice] = parts.map((part) => tool.querySelector(part));
  const queue = inTurn();
  let sheet = null;
  let entries = 0;

  function storage(use) {
    try {
      return use(localStorage);
    } catch {
      notice.append(problem("This browser will not save the scores. Export them before you leave."));
    }
  }

  function save(text, keepOld) {
    storage((saved) => {
      const old = saved.getItem(KEY);
      if (keepOld && old) saved.setItem(`${KEY} earlier ${Date.now()}`, old);
      saved.setItem(KEY, text);
    });
  }

  async function show(message, saving = true) {
    const reply = await ask("scores", message);
    notice.innerHTML = reply.error ?? "";
    if (reply.error) {
      notice.scrollIntoView({ block: "nearest" });
      return false;
    }
    ({ sheet, entries } = reply);
    [answer.innerHTML, hand.innerHTML] = [reply.html, reply.entry ?? ""];
    tool.querySelector(".accounts").innerHTML = reply.accounts;
    [setUp.hidden, panel.hidden] = [true, false];
    if (saving) save(sheet, "players" in message);
    return true;
  }

  async function restore() {
    const saved = storage((store) => store.getItem(KEY));
    if (!saved) return;
    setUp.hidden = true;
    if (await show({ sheet: saved }, false)) return;
    const keep = element("button", { type: "button", onclick: () => download("damaged-scores.txt", saved) }, "Export it");
    notice.prepend(problem("The saved scores are damaged. They have been left as they are."));
    notice.append(element("pre", {}, saved.slice(0, 2000)), element("p", { className: "actions" }, keep));
    setUp.hidden = false;
  }

  onSubmit(setUp, () => {
    const { rules, players } = setUp.elements;
    queue(() => show({ rules: rules.value, players: players.value.split(",") }));
  });
  onSubmit(hand, () => {
    const typed = [];
    for (const input of hand.querySelectorAll("input")) typed[Number(input.name.split("-")[1])] = input.value;
    const before = sheet;
    // A double tap must not enter the hand twice.
    queue(async () => {
      if (sheet === before && (await show({ sheet, hand: Array.from(typed, (text) => text ?? "") }))) {
        hand.querySelector("input")?.focus({ preventScroll: true });
      }
    });
  });
  onAction(tool, {
    mark: (word, button) => (hand.elements[`seat-${button.dataset.seat}`].value = word),
    line: (line, button) => queue(() => button.isConnected && show({ sheet, line })),
    undo: () => queue(() => entries && show({ sheet: sheet.replace(/[^\n]*\n*$/, "") })),
    export: () => download("kaluki-scores.txt", sheet),
    new: () => (setUp.hidden = !setUp.hidden),
  });
  addEventListener("storage", ({ key }) => key === KEY && queue(restore));
  queue(restore);
  return ready;
}
