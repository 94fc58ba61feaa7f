import { startEngine } from "./engine.js";
import { isSaved, useRules } from "./own.js";
import { download, jobQueue, onAction, part } from "./page.js";

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const panel = part(tool, ".answer", HTMLElement);
  const queue = jobQueue();
  /** @type {Map<string, string>} */
  const answers = new Map();
  /** @type {string | null} */
  let file = null;
  let done = false;

  /** @param {string} [latest] the question just answered, whose answer is dropped if refused */
  async function show(latest) {
    const reply = await ask("interview", { answers: Object.fromEntries(answers), done });
    if (reply.error !== undefined && latest !== undefined) {
      answers.delete(latest);
      panel.querySelector(".problem")?.remove();
      panel.querySelector("form")?.insertAdjacentHTML("afterend", reply.error);
      panel.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
      return;
    }
    panel.innerHTML = reply.error ?? reply.html;
    file = reply.error === undefined ? reply.file : null;
    if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
  }

  /** @param {FormData} form */
  function typedAnswer(form) {
    const ticked = form.getAll("rule").map(String);
    const rules = ticked.map((name) => (form.has(name) ? `${name}=${form.get(name)}` : name));
    return String(form.get("number") ?? (rules.join(", ") || "none")).trim();
  }

  panel.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const id = event.target.dataset.id ?? "";
    answers.set(id, typedAnswer(new FormData(event.target)));
    queue(() => show(id));
  });

  function changed() {
    queue(() => show());
    panel.focus({ preventScroll: true });
  }

  onAction(tool, {
    answer(value, button) {
      answers.set(button.dataset.id ?? "", value);
      changed();
    },
    forget(id) {
      answers.delete(id);
      if (id === "game") answers.clear();
      done = false;
      changed();
    },
    done() {
      done = true;
      changed();
    },
    back() {
      done = false;
      answers.delete([...answers.keys()].at(-1) ?? "");
      changed();
    },
    restart() {
      answers.clear();
      done = false;
      changed();
    },
    async keep() {
      const reply = await ask("house", { edit: "text", text: "", fields: { text: file } });
      if (reply.error !== undefined) return panel.insertAdjacentHTML("afterbegin", reply.error);
      useRules(reply.own);
      location.assign(isSaved() ? "house.html" : `house.html#${reply.link}`);
    },
    save() {
      if (file) download("house.toml", file);
    },
  });
  queue(() => show());
  return ready;
}
