// Lead a learner along the path. Its first steps are in the page already, so they show before the engine has come.
import { inTurn, onAction } from "./actions.js";
import { startEngine } from "./engine.js";
import { announce, answerIn, clearRefusals, refuse, reveal, wordsOf } from "./feedback.js";
import { moveOldDrills } from "./migrations.js";
import { hasGameChanged, myGame, offerMyGame } from "./my-game.js";
import { chooseRules, isOwnName, ownRules } from "./own-rules.js";
import { element, part, parts, setHistory } from "./page.js";
import { noProgress, SHELF, savedFor, withDone } from "./progress.js";
import { redraw } from "./redraw.js";
import { Store } from "./store.js";
import { setUpTable } from "./table.js";
import { setUp } from "./tool.js";

/**
 * @typedef {import("./progress.js").Progress} Progress
 * @typedef {import("./engine.js").Replies["learn"]} Drawn
 */

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool, "Loading the referee. You can start now. ");
  /** @type {Store<Progress>} */
  const store = new Store(SHELF);
  const form = part(tool, "form", HTMLFormElement);
  const rules = part(form, "select", HTMLSelectElement);
  const [path, words, notes, choices, more] = [".path", ".words", ".answer", ".choices", ".further"].map((each) =>
    part(tool, each, HTMLElement),
  );
  /** @type {Record<string, Drawn[]>} */
  const built = JSON.parse(part(tool, "script", HTMLScriptElement).text);
  const showTable = setUpTable(tool, play);
  /** @type {string[]} */
  let moves = [];
  let hasSlipped = false;

  function progress() {
    return store.state ?? noProgress(rules.value);
  }

  /** @param {Drawn} drawn */
  function show(drawn) {
    redraw(path, drawn.path);
    for (const step of parts(path, "[data-value]", HTMLElement)) {
      const isDone = progress().done.includes(step.dataset.value ?? "");
      step.classList.toggle("done", isDone);
      step.ariaLabel = step.title + (isDone ? ", done" : "");
      step.ariaCurrent = step.dataset.value === drawn.step ? "step" : null;
    }
    redraw(words, drawn.words);
    redraw(more, drawn.more);
    // A learner who is asked to show some cards may only need to pick one more.
    const isShowing = Boolean(choices.querySelector("[data-action=show]"));
    showTable(drawn, { putsBack: ["refused", "missed"].includes(drawn.status) && !isShowing });
    moves = drawn.moves;
    clearRefusals(tool);
  }

  /** @param {import("./tool.js").Cause} cause */
  async function draw(cause) {
    const { rules: name, step, number } = progress();
    // The reader may have edited their own rules since they were last here.
    const current = isOwnName(name) ? (ownRules()?.name ?? myGame(rules)) : name;
    if (current !== name) store.adjust({ ...progress(), rules: current });
    chooseRules(rules, current);
    hasSlipped = false;
    const drawn =
      (number === 0 && built[current]?.find((each) => each.step === step)) ||
      (await ask("learn", { rules: current, step, number }));
    if (progress().rules !== current) return; // Another game was picked while the engine was asked.
    if ("error" in drawn && drawn.error !== undefined) return refuse(form, drawn.error);
    show(/** @type {Drawn} */ (drawn));
    if (cause === "action") answerIn(words);
    if (cause !== "elsewhere" && step !== "brief") reveal(path, choices);
  }

  /** @param {{ move?: string, hint?: boolean }} message */
  async function play(message) {
    const { rules: name, step, number, asked, right } = progress();
    const reply = await ask("learn", { rules: name, step, number, moves, ...message });
    if (reply.error !== undefined) {
      notes.innerHTML = reply.error;
      return reveal(notes);
    }
    hasSlipped ||= !["done", "going-on"].includes(reply.status);
    const tally = { asked: asked + 1, right: right + Number(!hasSlipped) };
    if (reply.status === "done") store.adjust({ ...withDone(progress(), step), ...tally });
    show(reply);
    if (reply.status === "done" && number) {
      notes.append(element("p", { className: "rule" }, `${tally.right} of ${tally.asked} right at the first try.`));
    }
    answerIn(notes);
    reveal(tool.querySelector(".picks") ?? notes, choices);
  }

  /** @param {Partial<Progress>} changes */
  function goOn(changes) {
    const now = progress();
    store.adjust({ ...(now.step === "brief" ? withDone(now, now.step) : now), ...changes });
    return draw("action");
  }

  /** @param {string} name */
  function turnTo(name) {
    const saved = savedFor(name);
    if (saved) store.open(saved.id);
    else store.begin(noProgress(name));
  }

  /**
   * Open the rules that a link names. A link from a chapter skips the game in brief, which its reader has just seen.
   * @param {URLSearchParams} link
   */
  function follow(link) {
    const name = link.get("rules") ?? "";
    if (![...rules.options].some(({ value }) => value === name)) return;
    turnTo(name);
    const firstLesson = built[name]?.at(-1)?.step;
    if (link.has("start") && firstLesson && progress().step === "brief") {
      store.adjust({ ...withDone(progress(), "brief"), step: firstLesson });
    }
  }

  onAction(tool, {
    go: inTurn((step) => goOn({ step, number: 0 })),
    another: inTurn(() => goOn({ number: progress().number + 1 })),
    again: inTurn(() => draw("action")),
    counts: inTurn((_, typed) => play({ move: `counts ${part(typed, "input", HTMLInputElement).value}` })),
  });
  rules.addEventListener("change", () => {
    turnTo(rules.value);
    draw("start").then(() => announce(wordsOf(words)));
  });
  offerMyGame(rules);
  moveOldDrills();
  if (hasGameChanged(rules, store)) turnTo(myGame(rules));
  setUp(tool, {
    store,
    draw,
    linked(link) {
      follow(link);
      setHistory(history.state, location.pathname);
      return store.state;
    },
  });
  return ready;
}
