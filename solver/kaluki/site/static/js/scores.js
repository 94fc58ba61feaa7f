// Run the score keeper. What is stored is the very file that `kaluki score` reads.
import { inTurn, onAction, queue } from "./actions.js";
import { answerIn, clearRefusals, refuse, reveal, toast } from "./feedback.js";
import { cardEntry } from "./card-entry.js";
import { startEngine } from "./engine.js";
import { moveOldSheets } from "./migrations.js";
import { offerMyGame } from "./my-game.js";
import { chooseRules, keepForGood, onOwnRulesChanged, ownRules, versionTitle } from "./own-rules.js";
import {
  chosenFileInBase64,
  DAMAGED_LINK,
  download,
  element,
  fieldsOf,
  LINK_FORMATS,
  part,
  parts,
  problem,
} from "./page.js";
import { redraw } from "./redraw.js";
import { scoreTaps } from "./score-taps.js";
import { load, newDocument, save } from "./storage.js";
import { Store } from "./store.js";
import { offerToUndo, setUp } from "./tool.js";

/**
 * @typedef {object} State
 * @property {string} sheet
 * @property {string} [title]
 * @property {string} [house]
 * @property {string} [seen] The keeper has seen these rules of their own, and needs no offer of them.
 * @property {true} [isCurrent] A sheet without it was stored when no `revision:` line meant the first revision.
 * @typedef {import("./engine.js").Replies["scores"]} Scored
 */

const DAMAGE_SHOWN = 2000;

/** @param {State} state */
function describe({ sheet, title }) {
  const hands = sheet.match(/^(hand|round):/gm)?.length ?? 0;
  const own = ownRules([...sheet.matchAll(/^(?:new )?rules: (.*)/gm)].at(-1)?.[1] ?? "");
  const rules = own ? versionTitle(own) : title;
  return `${rules ? `${rules}: ` : ""}${sheet.match(/^players: *(.*)/im)?.[1] ?? "A sheet"} (${hands} played)`;
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  /** @type {Store<State>} */
  const store = new Store("scores");
  const opening = part(tool, "#start", HTMLFormElement);
  const rules = part(opening, "select", HTMLSelectElement);
  const [sheet, standing, entry, damage] = [".sheet", ".answer", ".next", ".notice"].map((each) =>
    part(tool, each, HTMLElement),
  );
  const refreshCards = cardEntry(tool);
  const refreshTaps = scoreTaps(entry);
  /** @type {Scored | null} */
  let scored = null;
  let linkedRules = "";
  /** This holds a file while the reader is asked what it does not say.
   * @type {Record<string, string>} */
  let importing = {};

  /** @param {Scored} reply */
  function show(reply) {
    scored = reply;
    redraw(standing, reply.standing);
    redraw(entry, reply.entry);
    redraw(part(tool, ".accounts", HTMLElement), reply.accounts);
    damage.replaceChildren();
    sheet.hidden = false;
    restoreDraft();
    refreshCards();
    refreshTaps();
  }

  /**
   * @param {string} error
   * @param {string} text
   */
  function showDamage(error, text) {
    const keep = element("button", { type: "button", className: "quiet" }, "Export it");
    keep.addEventListener("click", () => download("kaluki-scores.txt", text));
    const asWritten = element(
      "details",
      {},
      element("summary", {}, "As it is written"),
      element("pre", {}, text.slice(0, DAMAGE_SHOWN)),
    );
    damage.innerHTML = error;
    damage.prepend(element("p", {}, "This sheet cannot be read. It has been left as it is."));
    damage.append(asWritten, element("p", { className: "actions" }, keep));
    sheet.hidden = true;
    opening.hidden = false;
  }

  function asStored() {
    return { ...store.state, is_old: !store.state?.isCurrent, mine: ownRules()?.name };
  }

  /** @param {import("./tool.js").Cause} cause */
  async function draw(cause) {
    const { state } = store;
    const isBeingStarted = Object.keys(store.draft).some((place) => place.startsWith("start players"));
    if (cause !== "elsewhere") opening.hidden = Boolean(state) && !isBeingStarted;
    if (linkedRules && !state) offerNewSheet();
    sheet.hidden ||= !state || (scored?.sheet !== state.sheet && !("ready" in tool.dataset));
    if (!state) return;
    // After an undo, say, another entry may stand on that line.
    if (store.draft["correcting-on"] !== state.sheet) setCorrecting();
    // The last view shows at once, and even if the engine never comes.
    const last = load("views", "scores")?.state;
    if (!scored && state.isCurrent && last?.sheet === state.sheet) show(last);
    const reply = await ask("scores", { ...asStored(), correcting: store.draft.correcting });
    if (linkedRules) offerNewSheet(reply.error === undefined ? reply.rules : undefined);
    if (reply.error !== undefined) return showDamage(reply.error, state.sheet);
    if (!state.isCurrent && store.state === state) store.adjust({ ...state, sheet: reply.sheet, isCurrent: true });
    if (cause === "elsewhere" && scored?.sheet !== reply.sheet) toast("This sheet was changed in another tab.");
    accept(reply);
    if (cause === "action") answerIn(standing, reply.gist);
  }

  /**
   * Offer a new sheet for the rules that a chapter's link names. A sheet under other rules stays as it is.
   * @param {string} [rulesInUse]
   */
  function offerNewSheet(rulesInUse) {
    chooseRules(rules, linkedRules);
    opening.dispatchEvent(new Event("input", { bubbles: true }));
    if (rulesInUse && rulesInUse !== linkedRules) {
      opening.hidden = false;
      toast("Your last sheet is of another game.", { label: "New sheet", act: () => reveal(opening) });
    }
    linkedRules = "";
  }

  /** @param {Scored} reply */
  function accept(reply) {
    keepForGood(reply.rules);
    save("views", newDocument(reply, "scores"));
    show(reply);
  }

  /** @param {string} [line] */
  function setCorrecting(line) {
    const kept = Object.entries(store.draft).filter(([place]) => !place.startsWith("correct"));
    store.keepDraft({
      ...Object.fromEntries(kept),
      ...(line ? { correcting: line, "correcting-on": store.state?.sheet ?? "" } : {}),
    });
  }

  /**
   * @param {HTMLElement} control
   * @param {string} edit
   * @param {object} fields
   */
  async function send(control, edit, fields) {
    const begins = edit === "start" || edit === "import";
    const mine = ownRules()?.name;
    const stored = begins ? { mine, seen: mine } : { ...asStored(), ...(edit === "switch" ? { seen: mine } : {}) };
    const reply = await ask("scores", { ...stored, edit, fields });
    if (reply.error !== undefined) return refuse(control, reply.error);
    clearRefusals(tool);
    sent(control);
    for (const own of reply.own) keepForGood(own.name, own);
    /** @type {State} */
    const edited = { sheet: reply.sheet, title: reply.title, seen: stored.seen, isCurrent: true };
    if (begins) store.begin(edited);
    else store.change({ ...store.state, ...edited });
    setCorrecting(reply.correcting);
    if (begins) for (const form of parts(entry, "form", HTMLFormElement)) form.reset();
    opening.hidden = true;
    accept(reply);
    // A phone's keyboard would hide the totals.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    answerIn(reply.correcting ? entry : standing, reply.gist);
    if (edit === "remove") toast("Removed.", offerToUndo(tool));
  }

  /**
   * Send a form, or a button that makes an entry by itself.
   * @param {HTMLElement} control
   */
  function enter(control, decision = {}) {
    const { value = "", seat, line, before } = control.dataset;
    const fields = control instanceof HTMLFormElement ? fieldsOf(control) : { seat };
    return send(control, value, { ...fields, ...decision, line_number: line, before_line: before });
  }

  /** @param {string} [line] */
  async function correct(line) {
    setCorrecting(line);
    await draw("start");
    answerIn(entry, entry.querySelector("h2")?.textContent ?? "");
  }

  /** @param {string} [said] This is `rules` to use the rules on the list, or else an answer to a question, in JSON. */
  function importFile(said) {
    if (said) importing = { ...importing, ...(said === "rules" ? { rules: rules.value } : JSON.parse(said)) };
    return send(opening, "import", importing);
  }

  onAction(tool, {
    start: inTurn((_, form) => send(form, "start", fieldsOf(opening))),
    enter: inTurn((_, control) => enter(control)),
    decide: inTurn((choice, button) => enter(button.closest("form") ?? button, { counts: choice === "count" })),
    edit: inTurn((edit, button) => send(button, edit, { line: button.dataset.line })),
    switch: inTurn((when, button) => send(button, "switch", { when, rules: button.dataset.rules })),
    keepRules: inTurn(() => {
      if (store.state) store.adjust({ ...store.state, seen: ownRules()?.name });
      return draw("action");
    }),
    change: inTurn((change, button) => send(button, "change", { change })),
    unchange: inTurn((key, button) => send(button, "unchange", { key })),
    revise: inTurn((revision, button) => send(button, "revise", { revision })),
    identify: inTurn((name, button) => send(button, "identify", { rules: name })),
    import: inTurn(importFile),
    correct: inTurn(correct),
    cancel: inTurn(() => correct()),
    export: inTurn(() => download("kaluki-scores.txt", scored?.file ?? store.state?.sheet ?? "")),
    csv: inTurn(() => download("kaluki-scores.csv", `\ufeff${scored?.csv}`)),
    new() {
      opening.hidden = false;
      rules.focus({ preventScroll: true });
      reveal(opening);
    },
  });
  part(opening, "[type=file]", HTMLInputElement).addEventListener("change", async ({ target }) => {
    importing = { data: (await chosenFileInBase64(/** @type {HTMLInputElement} */ (target))) ?? "" };
    queue(() => importFile());
  });
  offerMyGame(rules);
  onOwnRulesChanged(() => queue(() => draw("elsewhere")));
  moveOldSheets();

  /**
   * @param {URLSearchParams} link
   * @returns {State | null}
   */
  function linked(link) {
    const text = link.get("sheet");
    if (text === null && link.has("rules")) linkedRules = link.get("rules") ?? "";
    else if (text !== null && LINK_FORMATS.includes(link.get("v") ?? ""))
      return { sheet: text, house: link.get("house") ?? "", isCurrent: true };
    else tool.prepend(problem(DAMAGED_LINK));
    return null;
  }
  const { sent, restoreDraft } = setUp(tool, { store, draw, describe, linked });
  return ready;
}
