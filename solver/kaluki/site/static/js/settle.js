// Run Settle it. The question is kept as a link, which needs no engine to read, show or copy.
import { onAction, Unanswered } from "./actions.js";
import { announce, answerIn, share, toast } from "./feedback.js";
import { cardEntry } from "./card-entry.js";
import { startEngine } from "./engine.js";
import { hasGameChanged, myGame, offerMyGame, onMyGameChanged } from "./my-game.js";
import { chooseRules, isOwnName, keepForGood, laterVersionOf, onOwnRulesChanged, ownRules } from "./own-rules.js";
import { element, isAboutToType, part, parts, setHistory } from "./page.js";
import { QuestionForm } from "./settle-form.js";
import { Store } from "./store.js";
import { setUp } from "./tool.js";

/** @typedef {import("./settle-form.js").Question} Question */

const PAUSE_IN_TYPING = 500;
const MOST_QUESTIONS_KEPT = 30;

/**
 * Return the rules that a link must carry, packed.
 * @param {Question} question
 */
function rulesCarried({ rules, house }) {
  if (isOwnName(rules)) return ownRules(rules)?.packed ?? house;
  return rules ? "" : house || (ownRules()?.packed ?? "");
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  /** @type {Store<Question>} */
  const store = new Store("settle", { most: MOST_QUESTIONS_KEPT, forks: true });
  const form = new QuestionForm(part(tool, "form", HTMLFormElement));
  const answer = part(tool, ".answer", HTMLElement);
  const gist = part(tool, ".gist", HTMLElement);
  const refreshCards = cardEntry(tool);
  let edits = 0;
  let editsAtLink = -1;
  let isBusy = false;
  let isToBeShown = false;
  let endPause = () => {};

  function current() {
    return store.state ?? form.blank;
  }

  function link() {
    return current().unread ?? form.linkTo(current(), rulesCarried(current()));
  }

  /** @param {string} [title] */
  function showGuest(title) {
    const { house, rules } = current();
    const note = part(tool, ".guest", HTMLElement);
    note.hidden =
      !house || house === ownRules()?.packed || Boolean(ownRules(rules)) || rulesCarried(current()) !== house;
    if (note.hidden) return;
    const href = `house.html#${new URLSearchParams({ v: "2", house })}`;
    note.replaceChildren("This link brings its own rules: ", element("a", { href }, title || "see them"), ".");
    if (!isOwnName(rules)) chooseRules(form.rules, "ours-linked", title);
    chooseRules(form.rules, rules, title);
  }

  /**
   * Ask for a ruling and show it. Return true if its doubts are still to come.
   * @param {boolean} inFull
   */
  async function rule(inFull) {
    const asked = edits;
    const reply = await ask("settle", { link: link(), in_full: inFull, mine: laterVersionOf(current().rules) });
    if (asked !== edits) return false;
    answer.innerHTML = reply.error ?? reply.html;
    answer.ariaBusy = null;
    watch.disconnect();
    watch.observe(answer.querySelector(".glance, .verdict") ?? answer);
    const words = reply.error === undefined ? reply.gist : (answer.textContent ?? "");
    part(gist, "span", HTMLElement).textContent = words;
    gist.hidden = !words;
    if (reply.error === undefined) showGuest(reply.title);
    if (isToBeShown && words) answerIn(answer, words);
    else if (words && !inFull) announce(words);
    isToBeShown = false;
    return reply.error === undefined && reply.brief;
  }

  /** @returns {Promise<void>} */
  function pause() {
    return new Promise((later) => {
      endPause = later;
      setTimeout(later, PAUSE_IN_TYPING);
    });
  }

  // Only the latest state is asked about, however fast the taps come.
  async function keepRuling() {
    if (isBusy) return;
    isBusy = true;
    for (let shown = -1; shown !== edits; ) {
      shown = edits;
      if (!(await rule(false))) continue;
      await pause();
      if (shown === edits) await rule(true);
    }
    isBusy = false;
  }

  /** @param {import("./tool.js").Cause | "edit" | "new"} cause */
  function draw(cause) {
    if (store.state) keepForGood(store.state.rules);
    form.show(current());
    showGuest();
    refreshCards({ isNewQuestion: cause === "link" || cause === "new" });
    setHistory(history.state, store.state ? `#${link()}` : location.pathname);
    edits += 1;
    if (cause === "link") editsAtLink = edits;
    isToBeShown = cause === "link" || cause === "action";
    answer.ariaBusy = "true"; // The ruling is dimmed, since it answers another question.
    endPause();
    keepRuling().catch((error) => error instanceof Unanswered || reportError(error));
  }

  /**
   * @param {Partial<Question>} changes
   * @param {string} [run]
   */
  function change(changes, run) {
    store.change({ ...current(), ...changes, unread: undefined }, run);
    draw(run === undefined ? "action" : "edit");
  }

  /** @param {Question} question */
  function changeKind(question) {
    store.change({ ...question, unread: undefined });
    draw("new");
  }

  function useMyGame() {
    const rules = myGame(form.rules);
    if (!store.state) draw("edit");
    else if (current().rules !== rules) changeKind(form.withFittingOp({ ...current(), rules }));
  }

  /** @param {Event} event */
  function onEdit(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.name === "op") return changeKind(form.asKind(current(), field.value));
    const typed = { ...current(), ...form.read() };
    const entered = field.name === "rules" ? form.withFittingOp(typed) : form.withFittingRules(typed);
    const isEmptied = field.dataset.cards && !form.hasCards(entered);
    // Options are cleared with the cards. A link's options are cleared when its cards are first edited.
    if (isEmptied) entered.fields = form.withoutOptions(entered.fields);
    else if (field.dataset.cards && edits === editsAtLink) entered.fields = withoutLinkedTicks(entered.fields);
    change({ ...entered, ...(isEmptied ? { changes: [] } : {}) }, event instanceof InputEvent ? field.name : "");
  }

  /** @param {Record<string, string>} fields */
  function withoutLinkedTicks(fields) {
    const ticked = parts(form.element, ".more [type=checkbox]:checked", HTMLInputElement);
    for (const box of ticked) toast(`“${box.labels?.[0].textContent}” came with the link, and is now off.`);
    return { ...fields, ...Object.fromEntries(ticked.map(({ name }) => [name, ""])) };
  }

  onAction(tool, {
    change: (text) => change({ changes: [...current().changes.filter((old) => old !== text), text] }),
    unchange: (text) => change({ changes: current().changes.filter((old) => old !== text) }),
    unset: (name) => change({ fields: { ...current().fields, [name]: "" } }),
    grow(op) {
      const { fields, ...grown } = form.asKind(current(), op);
      changeKind({ ...grown, fields: { ...fields, melds: fields.melds ? `${fields.melds} /` : "" } });
    },
    useNewRules() {
      const rules = laterVersionOf(current().rules) ?? current().rules;
      change(form.withFittingOp({ ...current(), rules, house: "" }));
    },
    see: () => answerIn(answer),
    share: (_, button) =>
      share(new URL(`#${link()}`, location.href).href, button, "Copied. It holds the whole question."),
    new() {
      store.begin(current().unread ? form.blank : form.asKind(form.blank, current().op));
      draw("new");
      answerIn(form.element, "A new question.");
    },
  });
  form.element.addEventListener("input", onEdit);
  // The bar shows only while the verdict is out of sight.
  const watch = new IntersectionObserver(([{ isIntersecting }]) => gist.classList.toggle("seen", isIntersecting), {
    rootMargin: "0px 0px -60px",
  });
  // An answer in the question box would stand beside this one's bar as a second verdict.
  addEventListener("submit", ({ target }) => target !== form.element && gist.setAttribute("hidden", ""));
  offerMyGame(form.rules);
  onMyGameChanged(form.rules, useMyGame);
  onOwnRulesChanged(() => draw("edit"));
  const typedEarly = form.read();
  const [isLinked, isToTurn] = [location.hash.includes("="), hasGameChanged(form.rules, store)];
  setUp(tool, {
    store,
    draw,
    describe: (question) => form.describe(question),
    linked: (fields) => form.questionIn(fields, location.hash.slice(1)),
    keepsLink: true,
  });
  const isBegun = form.hasCards(typedEarly) || typedEarly.op !== form.op.options[0].value || isAboutToType();
  if (isBegun && !isLinked) store.begin(form.asKind({ ...form.blank, ...typedEarly }, typedEarly.op));
  else if (isToTurn && laterVersionOf(current().rules) !== myGame(form.rules)) useMyGame();
  return ready;
}
