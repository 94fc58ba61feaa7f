// Fetch what the question box searches and shows. `pages/arguments.py` writes it as the book is built.
import { Unanswered } from "./actions.js";
import { startEngine } from "./engine.js";
import { isOwnName, ownRules } from "./own-rules.js";
import { element, parts } from "./page.js";
import { Ranker } from "./ranking.js";
import { findKept, keep } from "./snapshot.js";

/**
 * `live/verdicts.py` describes an answer sheet.
 * @typedef {{ asks: string, says: string, html: string }} Answer
 * @typedef {{ title: string, game: string, base: string, answers: Record<string, Answer>, house: Record<string, string> }} Sheet
 * @typedef {import("./ranking.js").SearchIndex & { defaults: Record<string, string>, version: string }} Index
 * @typedef {{ rules: string, house: string }} Rules This is a name, and any packed rule file from a link.
 */

const FOLDER = new URL("../answers/", import.meta.url);
const TOOLS = new URL("../../tools/", import.meta.url);

/** @type {Map<string, Promise<any>>} */
const begun = new Map();

/**
 * Make something once, unless it fails, when the next call tries again.
 * @template Made
 * @param {string} name
 * @param {() => Promise<Made>} make
 * @returns {Promise<Made>}
 */
function once(name, make) {
  const made = begun.get(name) ?? make();
  begun.set(name, made);
  made.catch(() => begun.delete(name));
  return made;
}

/** @param {string} name */
export function answerFile(name) {
  return once(name, async () => (await fetch(new URL(`${name}.json`, FOLDER))).json());
}

/** @returns {Promise<{ index: Index, ranker: Ranker }>} */
export function loadSearch() {
  return once("search", async () => {
    const script = element("script", { src: new URL("lunr.js", FOLDER).href });
    const library = new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
    document.head.append(script);
    const [index] = await Promise.all([answerFile("index"), library]);
    return { index, ranker: new Ranker(index) };
  });
}

/**
 * Return a rule set's answers. Those of the reader's own rules come from the engine once, and are then kept.
 * @param {HTMLElement} box
 * @param {Rules} asked
 * @returns {Promise<Sheet>}
 */
export function answerSheet(box, { rules, house }) {
  const built = parts(box, "option[data-number]", HTMLOptionElement).find(({ value }) => value === rules);
  if (built) return answerFile(`of-${built.dataset.number}`);
  return once(`${rules} ${house}`, async () => {
    const isKept = isOwnName(rules) && ownRules(rules) && !house;
    const address = new URL(`${rules}?${(await answerFile("index")).version}`, FOLDER).href;
    const kept = isKept && (await findKept(address));
    if (kept) return kept.json();
    const sheet = await startEngine(box, "Working out the answers for these rules. ").ask("question.sheet", {
      rules,
      house,
    });
    if (sheet.error !== undefined) throw new Unanswered(sheet.error);
    if (isKept) await keep(address, new Response(JSON.stringify(sheet)));
    return sheet;
  });
}

/**
 * Return this sheet if it is for the game, or else the sheet of the game's first rule set.
 * @param {HTMLElement} box
 * @param {string} game
 * @param {Sheet} sheet
 */
export async function sheetForGame(box, game, sheet) {
  const { defaults } = await answerFile("index");
  return game !== sheet.game && Object.hasOwn(defaults, game)
    ? answerSheet(box, { rules: defaults[game], house: "" })
    : sheet;
}

/**
 * Show HTML whose links start from the tools' folder, on a page in any folder.
 * @param {Element} place
 * @param {string} html
 */
export function showAnswer(place, html) {
  place.innerHTML = html;
  for (const link of parts(place, "a[href]", HTMLAnchorElement)) {
    link.href = new URL(link.getAttribute("href") ?? "", TOOLS).href;
  }
}
