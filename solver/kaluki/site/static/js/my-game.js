// Remember the game that the reader plays, for every tool and answer.
import { isOwnName, offerOwnRules, ownRules, SHELF } from "./own-rules.js";
import { load, loadAll, newDocument, prefixOf, save } from "./storage.js";

const MY_GAME = "game";
const OWN = "our own"; // The reader's own rules change their name with each edit, so they are picked as this.
const PICKED = "kaluki-game";

/** Return when the reader last picked a game or wrote rules, with their own rules if those came last. */
function lastChoice() {
  const picked = load(MY_GAME, "picked");
  const own = loadAll(SHELF).find(({ removed }) => !removed);
  const isOwn = own?.state && (!picked || picked.state === OWN || own.touched > picked.touched);
  const when = Math.max(picked?.touched ?? 0, isOwn ? own.touched : 0);
  return { when, name: picked?.state, own: isOwn ? ownRules() : null };
}

/**
 * Return the reader's game, or else the list's first. A list without their own rules gets the game that those extend.
 * @param {HTMLSelectElement} select This is a list of rule sets.
 * @returns {string}
 */
export function myGame(select) {
  const { name, own } = lastChoice();
  const offered = [...select.options].map(({ value }) => value).filter(Boolean);
  const wanted = own ? [own.name, own.base] : [name];
  return wanted.find((each) => offered.includes(each)) ?? offered.find((each) => !isOwnName(each));
}

/**
 * Tell whether a tool that is opened with no link should turn from its last document to the reader's game.
 * @param {HTMLSelectElement} select
 * @param {import("./store.js").Store<any>} store
 */
export function hasGameChanged(select, store) {
  const last = store.all().find(({ removed }) => !removed);
  const isNewVisit = !location.hash.includes("=") && !history.state?.document;
  return Boolean(isNewVisit && last?.state && last.state.rules !== myGame(select) && last.touched < lastChoice().when);
}

/**
 * Call `handle` when the reader's game is changed through another list, or in another tab.
 * @param {HTMLSelectElement} select
 * @param {() => void} handle
 */
export function onMyGameChanged(select, handle) {
  addEventListener(PICKED, ({ target }) => target !== select && handle());
  addEventListener("storage", ({ key }) => key?.startsWith(prefixOf(MY_GAME)) && handle());
}

/**
 * Start a list of rule sets at the reader's game, and remember whichever they pick from it.
 * @param {HTMLSelectElement} select
 */
export function offerMyGame(select) {
  const pickedEarly = select.selectedIndex > 0 ? select.value : "";

  function makeTheDefault() {
    const mine = myGame(select);
    for (const option of select.options) option.defaultSelected = option.value === mine;
    select.value = mine;
  }

  /** @param {string} name */
  function remember(name) {
    if (!name || (isOwnName(name) && name !== ownRules()?.name)) return;
    save(MY_GAME, newDocument(isOwnName(name) ? OWN : name, "picked"));
    makeTheDefault();
    select.dispatchEvent(new Event(PICKED, { bubbles: true }));
  }

  offerOwnRules(select);
  makeTheDefault();
  remember(pickedEarly);
  select.addEventListener("input", () => remember(select.value));
}
