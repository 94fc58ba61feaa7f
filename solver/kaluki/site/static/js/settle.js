import { onAction, onSubmit, startEngine } from "./engine.js";

const PAUSE_IN_TYPING = 500;

export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const form = tool.querySelector("form");
  const answer = tool.querySelector(".answer");
  const inputs = [...form.querySelectorAll("[data-ops] input")];
  const keyOf = (change) => change.split("=")[0];
  let changes = [];
  let target = form.elements.cards;
  let edits = 0;
  let busy = false;
  let wake;

  function aimAt(input) {
    target?.classList.remove("target");
    target = input;
    target?.classList.add("target");
    form.querySelector(".pad").hidden = !target;
  }

  function showFields() {
    for (const label of form.querySelectorAll("[data-ops]")) {
      label.hidden = !label.dataset.ops.split(" ").includes(form.elements.op.value);
    }
    for (const keys of form.querySelectorAll(".keys")) keys.hidden = keys.dataset.suit !== form.elements.suit.value;
    const more = form.querySelector(".more");
    more.hidden = !more.querySelector("label:not([hidden])");
    const usable = inputs.filter((input) => "cards" in input.dataset && !input.parentElement.hidden);
    aimAt(usable.includes(target) ? target : usable[0]);
  }

  function show(reply) {
    answer.innerHTML = reply.html ?? reply.error;
    if (reply.link) history.replaceState(null, "", `#${reply.link}`);
    return reply;
  }

  // Only the latest state is asked about, however fast the taps come.
  async function update() {
    showFields();
    edits += 1;
    wake?.();
    if (busy) return;
    busy = true;
    for (let shown = -1; shown !== edits; ) {
      shown = edits;
      const fields = inputs.map((input) => [input.name, input.type === "checkbox" ? (input.checked ? "1" : "") : input.value]);
      const { op, rules } = form.elements;
      const question = { ...Object.fromEntries(fields), op: op.value, rules: rules.value, with: changes };
      if (!show(await ask("settle", question)).brief) continue;
      await new Promise((later) => {
        wake = later;
        setTimeout(later, PAUSE_IN_TYPING);
      });
      if (shown === edits) show(await ask("settle", { ...question, in_full: true }));
    }
    busy = false;
  }

  async function openLink() {
    if (!location.hash.includes("=") && !location.hash.includes("%")) return update();
    const before = edits;
    const { form: fields, error } = await ask("link", { link: location.hash });
    if (edits !== before) return;
    if (error) {
      answer.innerHTML = error;
      return;
    }
    for (const input of inputs) {
      input.checked = ["1", "true"].includes(fields[input.name]);
      if (input.type !== "checkbox") input.value = fields[input.name] ?? "";
    }
    form.elements.op.value = fields.op;
    form.elements.rules.value = fields.rules ?? "";
    changes = fields.with;
    await update();
    if (answer.getBoundingClientRect().top > innerHeight / 2) answer.scrollIntoView();
  }

  const edit = (change) => (value) => {
    change(value);
    update();
  };
  const reread = (change) => (value) => {
    edit(change)(value);
    answer.focus();
  };
  onAction(tool, {
    key: edit((card) => (target.value = `${target.value.trim()} ${card}`.trim())),
    undo: edit(() => (target.value = target.value.replace(/\s*\S+\s*$/, ""))),
    clear: edit(() => (target.value = "")),
    change: reread((change) => (changes = [...changes.filter((old) => keyOf(old) !== keyOf(change)), change])),
    unchange: reread((change) => (changes = changes.filter((old) => old !== change))),
    async share() {
      const note = tool.querySelector(".shared");
      try {
        await navigator.clipboard.writeText(location.href);
        note.textContent = "Copied. It holds the whole question.";
      } catch {
        note.textContent = location.href;
      }
    },
  });
  answer.tabIndex = -1;
  form.addEventListener("input", ({ target: input }) => (input.name === "suit" ? showFields() : update()));
  form.addEventListener("focusin", ({ target: input }) => "cards" in input.dataset && aimAt(input));
  onSubmit(form, update);
  addEventListener("hashchange", openLink);
  showFields();
  openLink();
  return ready;
}
