import { inTurn, onAction, onSubmit, startEngine } from "./engine.js";

const KEY = `kaluki practice ${location.pathname}`;

function remember(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // the game then lasts as long as the page
  }
}

export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const [form, table, notes] = ["form", ".table", ".answer"].map((part) => tool.querySelector(part));
  const queue = inTurn();
  let record;
  let picked = [];

  const send = (message) =>
    queue(async () => {
      const reply = await ask("practice", "seed" in message ? message : { record, ...message });
      notes.innerHTML = reply.notes ?? reply.error;
      if (reply.error || reply.record === record) return;
      remember((store) => store.setItem(KEY, reply.record));
      form.elements.rules.value = reply.rules;
      const hadFocus = tool.contains(document.activeElement);
      [record, picked, table.innerHTML] = [reply.record, [], reply.html];
      if (hadFocus) table.querySelector("button:enabled")?.focus({ preventScroll: true });
    });
  const withCards = (words) => (number) => {
    if (picked.length) return send({ move: words(picked.map((card) => card.dataset.value).join(" "), number) });
    notes.textContent = "First tap the cards in your hand.";
  };
  const newGame = (seed) => send({ rules: form.elements.rules.value, seed: seed || Math.floor(Math.random() * 1e9) });

  onAction(tool, {
    pick(_, card) {
      picked = picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card];
      card.setAttribute("aria-pressed", picked.includes(card));
    },
    move: (move) => send({ move }),
    hint: () => send({ hint: true }),
    meld: withCards((cards) => `meld ${cards}`),
    discard: withCards((cards) => `discard ${cards}`),
    add: withCards((cards, meld) => `add ${cards} to ${meld}`),
    swap: withCards((cards, meld) => `swap ${cards} in ${meld}`),
  });
  onSubmit(form, newGame);
  form.addEventListener("change", () => newGame());
  const kept = remember((store) => store.getItem(KEY));
  if (kept) send({ record: kept });
  else newGame(Number(new URLSearchParams(location.hash.slice(1)).get("seed")));
  return ready;
}
