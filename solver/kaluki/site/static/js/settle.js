import { startEngine } from "./engine.js";
import { addChoice, offerOwnRules, ownRules } from "./own.js";
import { element, onAction, onSubmit, part, parts, share } from "./page.js";

const PAUSE_IN_TYPING = 500;

/** @param {string} change */
function keyOf(change) {
  return change.split("=")[0];
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
function textOf(input) {
  if (input.type !== "checkbox") return input.value;
  return input.matches(":checked") ? "1" : "";
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {string} text
 */
function fill(input, text) {
  if (input instanceof HTMLSelectElement && !text) input.selectedIndex = 0;
  else if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = ["1", "true"].includes(text);
  else input.value = text;
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const form = part(tool, "form", HTMLFormElement);
  const op = part(form, "[name=op]", HTMLSelectElement);
  const rules = part(form, "[name=rules]", HTMLSelectElement);
  const answer = part(tool, ".answer", HTMLElement);
  const inputs = [
    ...parts(form, "[data-ops] input", HTMLInputElement),
    ...parts(form, "[data-ops] select", HTMLSelectElement),
  ];
  /** @type {string[]} */
  let changes = [];
  /** @type {HTMLInputElement | undefined} */
  let target; // the input that the card pad types in
  /** @type {import("./own.js").Own | null} */
  let guest = null; // the rules that the link carries, which stand in for the reader's own
  let edits = 0;
  let busy = false;
  let endPause = () => {};

  /** @param {HTMLInputElement | undefined} input */
  function aimAt(input) {
    target?.classList.remove("target");
    target = input;
    target?.classList.add("target");
    part(form, ".pad", HTMLElement).hidden = !target;
  }

  function showFields() {
    for (const label of parts(form, "[data-ops]", HTMLElement)) {
      label.hidden = !label.dataset.ops?.split(" ").includes(op.value);
    }
    const suit = part(form, "[name=suit]:checked", HTMLInputElement).value;
    for (const keys of parts(form, ".keys", HTMLElement)) keys.hidden = keys.dataset.suit !== suit;
    const more = part(form, ".more", HTMLElement);
    more.hidden = !more.querySelector("label:not([hidden])");
    const usable = parts(form, "label:not([hidden]) > [data-cards]", HTMLInputElement);
    aimAt(usable.find((input) => input === target) ?? usable[0]);
  }

  /**
   * True if the doubts are still to come.
   * @param {object} question
   */
  async function show(question) {
    const reply = await ask("settle", question);
    answer.innerHTML = reply.error ?? reply.html;
    if (reply.error !== undefined) return false;
    history.replaceState(null, "", `#${reply.link}`);
    return reply.brief;
  }

  /** @returns {Promise<void>} */
  function pause() {
    return new Promise((later) => {
      endPause = later;
      setTimeout(later, PAUSE_IN_TYPING);
    });
  }

  // Only the latest state is asked about, however fast the taps come.
  async function update() {
    showFields();
    edits += 1;
    endPause();
    if (busy) return;
    busy = true;
    let shown;
    while (shown !== edits) {
      shown = edits;
      const typed = { ...Object.fromEntries(inputs.map((input) => [input.name, textOf(input)])), op: op.value };
      const question = { typed, rules: rules.value, changes, own: (guest ?? ownRules())?.name };
      if (await show(question)) {
        if (shown === edits) await pause();
        if (shown === edits) await show({ ...question, in_full: true });
      }
    }
    busy = false;
  }

  /** @param {import("./own.js").Own | null} carried */
  function welcome(carried) {
    guest = carried?.name === ownRules()?.name ? null : carried;
    const note = part(tool, ".guest", HTMLElement);
    note.hidden = !guest;
    if (!guest) return;
    addChoice(rules, guest, "from the link");
    const house = new URLSearchParams(location.hash.slice(1)).get("house") ?? "";
    const href = `house.html#${new URLSearchParams({ v: "2", house })}`;
    note.replaceChildren("This link brings its own rules: ", element("a", { href }, guest.title), ".");
  }

  async function openLink() {
    if (!location.hash.includes("=") && !location.hash.includes("%")) return update();
    const before = edits;
    const reply = await ask("link", { link: location.hash });
    if (edits !== before) return;
    if (reply.error !== undefined) {
      answer.innerHTML = reply.error;
      return;
    }
    const { typed } = reply.form;
    for (const input of inputs) fill(input, typed[input.name] ?? "");
    op.value = typed.op;
    welcome(reply.form.guest);
    rules.value = reply.form.rules;
    changes = reply.form.changes;
    await update();
    if (answer.getBoundingClientRect().top > innerHeight / 2) answer.scrollIntoView();
  }

  /** @param {(text: string) => string} edit */
  function editTarget(edit) {
    if (target) target.value = edit(target.value);
    update();
  }

  /** @param {string[]} changed */
  function changeRules(changed) {
    changes = changed;
    update();
    answer.focus();
  }

  onAction(tool, {
    key: (card) => editTarget((text) => `${text.trim()} ${card}`.trim()),
    undo: () => editTarget((text) => text.replace(/\s*\S+\s*$/, "")),
    clear: () => editTarget(() => ""),
    change: (change) => changeRules([...changes.filter((old) => keyOf(old) !== keyOf(change)), change]),
    unchange: (change) => changeRules(changes.filter((old) => old !== change)),
    share: () => share(location.href, part(tool, ".shared", HTMLElement), "Copied. It holds the whole question."),
  });
  answer.tabIndex = -1;
  form.addEventListener("input", ({ target: input }) => {
    if (input instanceof HTMLInputElement && input.name === "suit") showFields();
    else update();
  });
  form.addEventListener("focusin", ({ target: input }) => {
    if (input instanceof HTMLInputElement && input.hasAttribute("data-cards")) aimAt(input);
  });
  onSubmit(form, update);
  addEventListener("hashchange", openLink);
  offerOwnRules(rules);
  showFields();
  openLink();
  return ready;
}
