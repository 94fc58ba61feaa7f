import { startEngine } from "./engine.js";
import { keepForGood, offerOwnRules, ownRules } from "./own.js";
import { download, element, jobQueue, onAction, onSubmit, part, parts, problem } from "./page.js";

// The saved value is the very file that `kaluki score` reads, version line and all.
const KEY = `kaluki scores ${new URL("../..", import.meta.url).pathname}`;
const DAMAGE_SHOWN = 2000;

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const setUp = part(tool, ".start", HTMLFormElement);
  const hand = part(tool, ".hand", HTMLFormElement);
  const notice = part(tool, ".notice", HTMLElement);
  const queue = jobQueue();
  let sheet = "";
  let csv = "";
  let entries = 0;
  let rulesName = "";

  /**
   * @template Result
   * @param {(store: Storage) => Result} use
   */
  function storage(use) {
    try {
      return use(localStorage);
    } catch {
      notice.append(problem("This browser will not save the scores. Export them before you leave."));
      return null;
    }
  }

  function save({ keepOld = false } = {}) {
    storage((saved) => {
      const old = saved.getItem(KEY);
      if (keepOld && old) saved.setItem(`${KEY} earlier ${Date.now()}`, old);
      saved.setItem(KEY, sheet);
    });
  }

  /**
   * False if the engine refuses the message.
   * @param {object} message
   */
  async function show(message) {
    const reply = await ask("scores", message);
    notice.innerHTML = reply.error ?? "";
    if (reply.error !== undefined) {
      notice.scrollIntoView({ block: "nearest" });
      return false;
    }
    sheet = reply.sheet;
    csv = reply.csv;
    entries = reply.entries;
    rulesName = reply.rules;
    keepForGood(rulesName);
    part(tool, ".answer", HTMLElement).innerHTML = reply.html;
    part(tool, ".accounts", HTMLElement).innerHTML = reply.accounts;
    hand.innerHTML = reply.entry ?? "";
    setUp.hidden = true;
    part(tool, ".sheet", HTMLElement).hidden = false;
    return true;
  }

  async function restore() {
    const saved = storage((store) => store.getItem(KEY));
    if (!saved) return;
    setUp.hidden = true;
    if (await show({ sheet: saved })) return;
    setUp.hidden = false;
    const renamed = await ask("renamed", { sheet: saved });
    if (renamed.error === undefined && renamed.html) {
      notice.innerHTML = renamed.html;
      return;
    }
    const keep = element("button", { type: "button" }, "Export it");
    keep.addEventListener("click", () => download("damaged-scores.txt", saved));
    notice.prepend(problem("The saved scores are damaged. They have been left as they are."));
    notice.append(element("pre", {}, saved.slice(0, DAMAGE_SHOWN)), element("p", { className: "actions" }, keep));
  }

  // A player who is out has no field.
  function typedBySeat() {
    /** @type {string[]} */
    const typed = [];
    for (const input of parts(hand, "input", HTMLInputElement)) typed[Number(input.name.split("-")[1])] = input.value;
    return Array.from(typed, (text) => text ?? "");
  }

  onSubmit(setUp, () => {
    const rules = part(setUp, "select", HTMLSelectElement).value;
    const players = part(setUp, "input", HTMLInputElement).value.split(",");
    queue(async () => {
      if (await show({ rules, players })) save({ keepOld: true });
    });
  });
  onSubmit(hand, () => {
    const typed = typedBySeat();
    const before = sheet;
    queue(async () => {
      // A double tap must not enter the hand twice.
      if (sheet !== before || !(await show({ sheet, hand: typed }))) return;
      save();
      hand.querySelector("input")?.focus({ preventScroll: true });
    });
  });
  onAction(tool, {
    mark(word, button) {
      part(hand, `[name=seat-${button.dataset.seat}]`, HTMLInputElement).value = word;
    },
    line(line, button) {
      queue(async () => {
        if (button.isConnected && (await show({ sheet, line }))) save();
      });
    },
    undo() {
      queue(async () => {
        if (entries && (await show({ sheet: sheet.replace(/[^\n]*\n*$/, "") }))) save();
      });
    },
    export() {
      download("kaluki-scores.txt", sheet);
      // Elsewhere, the sheet finds these rules by the name of their file.
      const own = ownRules(rulesName);
      if (own) download(`${own.name}.toml`, own.text);
    },
    csv: () => download("kaluki-scores.csv", `\ufeff${csv}`),
    rename(renamed) {
      queue(async () => {
        if (await show({ sheet: renamed })) save({ keepOld: true });
      });
    },
    new: () => setUp.toggleAttribute("hidden"),
  });
  addEventListener("storage", ({ key }) => {
    if (key === KEY) queue(restore);
  });
  offerOwnRules(part(setUp, "select", HTMLSelectElement), { choose: true });
  queue(restore);
  return ready;
}
