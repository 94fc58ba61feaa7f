// Find the answer to a question, as `settling/settle.py` does for the command.
import { answerSheet, loadSearch, sheetForGame } from "./answer-files.js";
import { startEngine } from "./engine.js";
import { part } from "./page.js";

/**
 * @typedef {object} Found
 * @property {string} [best] This is the answer's HTML, unless the book has no rule on the matter.
 * @property {string} [argument] This is the answer's id, if it is an answer in words.
 * @property {boolean} [isTurned] The question may be put the other way round from the answer.
 * @property {{ id: string, asks: string }[]} others
 * @property {string} [game]
 */

/**
 * @param {HTMLElement} box
 * @param {{ q: string, argument: string }} asked This has the question, and any argument that the reader chose to see.
 * @param {import("./answer-files.js").Rules} inUse
 * @returns {Promise<Found>}
 */
export async function find(box, { q, argument }, inUse) {
  const question = q.slice(0, part(box, "input", HTMLInputElement).maxLength);
  const namesCards = new RegExp(box.dataset.namesCards ?? "").test(question.toLowerCase());
  const engine = namesCards && !argument && startEngine(box, "Loading the referee. ");
  const { index, ranker } = await loadSearch();
  const { terms, named } = ranker.query(question);
  const namesOthers = named && named !== (await answerSheet(box, inUse)).base;
  const rules = namesOthers ? { rules: named, house: "" } : inUse;
  if (engine) {
    const ruled = await engine.ask("question", { ...rules, question: q });
    const best = ruled.error ?? ruled.html;
    if (best) return { best, others: [] };
  }
  const sheet = await answerSheet(box, rules);
  const { ids, isSure } = ranker.rank(terms, sheet.game, sheet.house);

  /** @param {string} id */
  async function answerTo(id) {
    const { answers } = await sheetForGame(box, index.games[index.matters[id] ?? id], sheet);
    return Object.hasOwn(answers, id) ? [{ ...answers[id], id }] : [];
  }
  const others = (await Promise.all([...new Set([argument, ...ids])].map(answerTo))).flat();
  const first = others[0]?.id === argument || isSure ? others.shift() : undefined;
  const isTurned = first && first.id === ids[0] && !ranker.isPutAlike(first.id, terms);
  return { best: first?.html, argument: first?.id, isTurned, others, game: sheet.game };
}
