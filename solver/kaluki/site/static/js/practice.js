// Run a practice game, which is stored as its record.
import { inTurn, onAction } from "./actions.js";
import { announce, answerIn, clearRefusals, refuse, reveal, wordsOf } from "./feedback.js";
import { startEngine } from "./engine.js";
import { moveOldGame } from "./migrations.js";
import { hasGameChanged, myGame, offerMyGame } from "./my-game.js";
import { chooseRules, keepForGood } from "./own-rules.js";
import { download, element, part, parts } from "./page.js";
import { noteWholeHand } from "./progress.js";
import { redraw } from "./redraw.js";
import { Store } from "./store.js";
import { setUpTable } from "./table.js";
import { setUp } from "./tool.js";

/**
 * A game that has yet to be dealt has no record. The `first` is the one in which the lessons end.
 * @typedef {{ record?: string, rules?: string, title?: string, seed?: number, first?: boolean }} State
 * @typedef {import("./engine.js").Replies["practice"]} Drawn
 */

/** @param {State} state */
function describe({ record = "", title = "A game" }) {
  const seats = record.match(/^players: (.*)/m)?.[1].split(",").length;
  return `${title}, ${seats} players, hand ${record.match(/^deal$/gm)?.length ?? 1}`;
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  /** @type {Store<State>} */
  const store = new Store("practice");
  const form = part(tool, "form", HTMLFormElement);
  const [rules, players] = parts(form, "select", HTMLSelectElement);
  const [table, choices, notes, turn] = [".table", ".choices", ".answer", ".turn"].map((each) =>
    part(tool, each, HTMLElement),
  );
  const showTable = setUpTable(tool, play);

  function offerPlayers() {
    const [least, most] = (rules.selectedOptions[0]?.dataset.players ?? "0 99").split(" ").map(Number);
    const options = parts(players, "option", HTMLOptionElement);
    for (const each of options) each.disabled = Number(each.value) < least || Number(each.value) > most;
    if (players.selectedOptions[0]?.disabled) players.value = options.find((each) => !each.disabled)?.value ?? "";
  }

  /** @param {Drawn} reply */
  function show(reply) {
    showTable(reply);
    if (reply.is_hand_over) noteWholeHand(reply.rules);
    part(tool, ".playing", HTMLElement).textContent = reply.title;
    turn.hidden = false;
    clearRefusals(tool);
  }

  // Show as much as fits of the hand, the buttons and what has just happened.
  function showTheTurn() {
    answerIn(turn, `${wordsOf(notes)} ${wordsOf(choices)}`);
    reveal(table.querySelector(".picks") ?? turn, notes);
  }

  /**
   * @param {State} wanted
   * @param {(state: State) => void} keep
   */
  async function deal({ rules: name = rules.value, seed = Math.floor(Math.random() * 1e9), first }, keep) {
    chooseRules(rules, name);
    offerPlayers();
    if (first) redraw(table, "<p>Dealing…</p>");
    const wanted = { rules: name, seed, players: Number(players.value) || undefined };
    const reply = await ask(first ? "practice.first" : "practice", wanted);
    if (reply.error !== undefined) return refuse(form, reply.error);
    keepForGood(reply.rules);
    keep({ record: reply.record, rules: reply.rules, title: reply.title });
    show(reply);
    if (!first) return;
    players.value = String(reply.players);
    notes.prepend(element("p", {}, "These cards are kinder than most. Tap Hint whenever you are unsure."));
    reveal(table, turn);
  }

  /** @param {import("./tool.js").Cause} cause */
  async function draw(cause) {
    const state = store.state ?? {};
    if (!state.record) return deal(state, (dealt) => store.commit(dealt));
    const reply = await ask("practice", { record: state.record });
    if (reply.error !== undefined) return refuse(form, reply.error);
    chooseRules(rules, reply.rules);
    offerPlayers();
    show(reply);
    if (cause === "action") showTheTurn();
  }

  /** @param {{ move?: string, hint?: boolean }} message */
  async function play(message) {
    const record = store.state?.record;
    const reply = await ask("practice", { record, ...message });
    if (reply.error !== undefined) {
      notes.innerHTML = reply.error;
      return reveal(notes);
    }
    const state = { record: reply.record, rules: reply.rules, title: reply.title };
    if (reply.record !== record && reply.can_take_back) store.change(state);
    else if (reply.record !== record) store.commit(state);
    show(reply);
    showTheTurn();
  }

  onAction(tool, {
    new: inTurn(() =>
      deal({}, (dealt) => {
        store.begin(dealt);
        announce("A new game is dealt. The last one is under Earlier games.");
        requestAnimationFrame(() => reveal(table, turn));
      }),
    ),
    save: () => download("kaluki-game.txt", store.state?.record ?? ""),
  });
  rules.addEventListener("change", offerPlayers);
  offerMyGame(rules);
  offerPlayers();
  moveOldGame();

  /** @param {URLSearchParams} link */
  function linked(link) {
    const [name, seed] = [link.get("rules") ?? undefined, Number(link.get("seed")) || undefined];
    if (link.has("first")) return { rules: name, seed, first: true };
    const underWay = store.all().find(({ state, removed }) => !removed && !seed && state?.rules === name);
    return underWay?.state ?? { rules: name, seed };
  }
  const isToTurn = hasGameChanged(rules, store);
  setUp(tool, { store, draw, describe, linked });
  if (isToTurn) store.begin({ rules: myGame(rules) });
  return ready;
}
