import { startEngine } from "./engine.js";
import { chooseRules, keepForGood, offerOwnRules } from "./own.js";
import { jobQueue, onAction, onSubmit, part, parts } from "./page.js";

const KEY = `kaluki practice ${location.pathname}`;

/**
 * @template Result
 * @param {(store: Storage) => Result} use
 */
function remember(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // the game then lasts as long as the page
  }
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const form = part(tool, "form", HTMLFormElement);
  const rules = part(form, "select", HTMLSelectElement);
  const table = part(tool, ".table", HTMLElement);
  const notes = part(tool, ".answer", HTMLElement);
  const queue = jobQueue();
  let record = "";
  /** @type {HTMLElement[]} */
  let picked = [];

  /** @param {object} message */
  async function show(message) {
    const reply = await ask("practice", message);
    notes.innerHTML = reply.error ?? reply.notes;
    if (reply.error !== undefined || reply.record === record) return;
    const hadFocus = tool.contains(document.activeElement);
    record = reply.record;
    remember((store) => store.setItem(KEY, record));
    keepForGood(reply.rules);
    chooseRules(rules, reply.rules);
    picked = [];
    table.innerHTML = reply.html;
    if (hadFocus) parts(table, "button:enabled", HTMLElement)[0]?.focus({ preventScroll: true });
  }

  /** @param {string} move */
  function make(move) {
    queue(() => show({ record, move }));
  }

  /** @param {(cards: string) => string} moveWith */
  function makeWithPicked(moveWith) {
    if (picked.length) make(moveWith(picked.map((card) => card.dataset.value).join(" ")));
    else notes.textContent = "First tap the cards in your hand.";
  }

  function newGame(seed = 0) {
    const message = { rules: rules.value, seed: seed || Math.floor(Math.random() * 1e9) };
    queue(() => show(message));
  }

  onAction(tool, {
    pick(_, card) {
      picked = picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card];
      card.setAttribute("aria-pressed", String(picked.includes(card)));
    },
    move: make,
    hint: () => queue(() => show({ record, hint: true })),
    meld: () => makeWithPicked((cards) => `meld ${cards}`),
    discard: () => makeWithPicked((cards) => `discard ${cards}`),
    add: (meld) => makeWithPicked((cards) => `add ${cards} to ${meld}`),
    swap: (meld) => makeWithPicked((cards) => `swap ${cards} in ${meld}`),
  });
  onSubmit(form, () => newGame());
  form.addEventListener("change", () => newGame());
  offerOwnRules(rules, { choose: true });
  const kept = remember((store) => store.getItem(KEY));
  if (kept) queue(() => show({ record: kept }));
  else newGame(Number(new URLSearchParams(location.hash.slice(1)).get("seed")));
  return ready;
}
