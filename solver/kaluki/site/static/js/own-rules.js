// Store the reader's own rules, and offer them in tools. The engine names each text by its contents.
import { element, parts } from "./page.js";
import { load, loadAll, newDocument, prefixOf, save } from "./storage.js";

/** @typedef {{ name: string, title: string, game: string, base?: string, players: number[], text: string, packed: string }} Own */

export const SHELF = "house";
const IN_USE = "played"; // This shelf keeps for good the rules that a game or a sheet names.

/** @param {string} name */
export function isOwnName(name) {
  return name.startsWith("ours-");
}

/**
 * Return the reader's rules of this name, or with no name, those of the House rules page.
 * @param {string} [name]
 * @returns {Own | null}
 */
export function ownRules(name) {
  const current = loadAll(SHELF).find(({ removed }) => !removed)?.state ?? null;
  return name === undefined || current?.name === name ? current : (load(IN_USE, name)?.state ?? null);
}

/** @returns {string[]} */
export function ownTexts() {
  return [ownRules(), ...loadAll(IN_USE).map(({ state }) => state)].flatMap((own) => own?.text ?? []);
}

/**
 * Keep a version of the reader's rules that a game or a sheet names, so that it outlasts their edits.
 * @param {string} name
 * @param {Own | null} [given] These are the rules themselves, if they have come with a file.
 */
export function keepForGood(name, given) {
  const own = isOwnName(name) && (given ?? ownRules(name));
  if (own && !load(IN_USE, name)) save(IN_USE, newDocument(own, name));
}

/**
 * Return the name of the reader's present rules, if these are rules that they had before.
 * @param {string} name
 */
export function laterVersionOf(name) {
  const present = ownRules()?.name;
  return present !== name && load(IN_USE, name) ? present : undefined;
}

/**
 * Return a title that tells an earlier version of some rules from the present one, and from any other.
 * @param {Own} own
 */
export function versionTitle({ name, title }) {
  const kept = name === ownRules()?.name ? null : load(IN_USE, name);
  const when = new Date(kept?.touched ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return kept ? `${title} (as they were, ${when})` : title;
}

/**
 * Call `handle` when the reader may have changed their rules, in another tab or before coming back to this page.
 * @param {() => void} handle
 */
export function onOwnRulesChanged(handle) {
  addEventListener("storage", ({ key }) => key?.startsWith(prefixOf(SHELF)) && handle());
  addEventListener("pageshow", ({ persisted }) => persisted && handle());
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} name
 * @param {string} title
 */
function addChoice(select, name, title) {
  const options = parts(select, "option", HTMLOptionElement);
  const option = options.find(({ value }) => value === name) ?? element("option", { value: name, className: "own" });
  const chosen = select.value;
  if (option.className) option.textContent = title;
  if (!option.parentNode) options.find(({ value, className }) => value && !className)?.before(option);
  select.value = chosen;
  return option;
}

/**
 * Choose these rules in a list, adding them to it if need be.
 * @param {HTMLSelectElement} select
 * @param {string} name
 * @param {string} [title] This is the title of any rules that came with a link.
 */
export function chooseRules(select, name, title) {
  const own = isOwnName(name) ? ownRules(name) : null;
  if (own) addChoice(select, name, versionTitle(own));
  else if (isOwnName(name)) addChoice(select, name, `${title ?? "House rules"} (from the link)`);
  else if (name) addChoice(select, name, name);
  select.value = name;
}

/**
 * Keep the reader's rules among a tool's choices, as other tabs change them.
 * @param {HTMLSelectElement} select
 */
export function offerOwnRules(select, { choose = false } = {}) {
  function update() {
    for (const option of parts(select, "option.own:not(:checked)", HTMLOptionElement)) option.remove();
    if (isOwnName(select.value) && ownRules(select.value)) chooseRules(select, select.value);
    const own = ownRules();
    if (!own) return;
    const option = addChoice(select, own.name, own.title);
    option.dataset.game = own.game;
    option.dataset.players = own.players.join(" ");
    if (!choose) return;
    for (const each of select.options) each.defaultSelected = each === option;
    select.value = own.name;
  }
  update();
  onOwnRulesChanged(update);
}
