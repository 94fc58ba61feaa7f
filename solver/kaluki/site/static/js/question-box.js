// Run the question box. An answer in words needs no engine, and one about cards comes from it.
import { onAction, Unanswered } from "./actions.js";
import { answerSheet, loadSearch, sheetForGame, showAnswer } from "./answer-files.js";
import { find } from "./answering.js";
import { startEngineQuietly } from "./engine.js";
import { answerIn, reveal, share, wordsOf } from "./feedback.js";
import { myGame, offerMyGame, onMyGameChanged } from "./my-game.js";
import { chooseRules, isOwnName, ownRules } from "./own-rules.js";
import { actionButton, DAMAGED_LINK, element, LINK_FORMATS, part, parts, problem, setHistory } from "./page.js";
import { ifAllowed, prefixOf } from "./storage.js";

/**
 * `argument` is the one that the reader has chosen to see. `v`, `rules` and `house` are set only by a link.
 * @typedef {{ v: string, q: string, argument: string, rules: string, house: string }} Asked
 */

const NOTHING = { v: "", q: "", argument: "", rules: "", house: "" };
const LAST_ASKED = prefixOf("asked") + location.pathname;
const PAGE_FOR_LINKS = new URL("../../more/arguments.html", import.meta.url);
const FORMATS = ["", ...LINK_FORMATS]; // The search form sends no number.
const NOT_LOADED = "The answers could not be loaded. Check the connection, and ask again.";

/** Return the question in the address, which a link has after # and a search form after ?. */
function askedInAddress() {
  const links = [location.hash, location.search].map((text) => new URLSearchParams(text.slice(1)));
  const link = links.find((each) => each.get("q") || each.get("argument"));
  const read = Object.keys(NOTHING).map((name) => [name, link?.get(name) ?? ""]);
  return link && /** @type {Asked} */ (Object.fromEntries(read));
}

/** Return `answered`, which settles once any question that the page opened with has its answer. */
export function start() {
  const box = part(document, ".question-box", HTMLElement);
  const [input, games] = [part(box, "input", HTMLInputElement), part(box, "select", HTMLSelectElement)];
  const [reply, best] = [part(box, ".reply", HTMLElement), part(box, ".best", HTMLElement)];
  const hasTheAddress = !document.querySelector("[data-tool]");
  let asked = NOTHING;
  let draws = 0;

  function rulesInUse() {
    const isBrought = asked.house && asked.house !== ownRules(asked.rules)?.packed;
    return { rules: asked.rules || myGame(games), house: isBrought ? asked.house : "" };
  }

  /** @param {import("./answering.js").Found} found */
  function show({ best: html, argument, others, game, isTurned }) {
    showAnswer(best, html ?? "");
    if (isTurned) {
      // The question may be put the other way round, so only the rule itself is safe to give.
      best.querySelector(":scope > .ruling .verdict strong")?.remove();
      best.querySelector(":scope > .ruling")?.classList.remove("yes", "no");
    }
    best.dataset.argument = argument ?? "";
    for (const each of parts(box, ".no-rule, .topics", HTMLElement)) each.hidden = Boolean(html);
    for (const each of parts(box, ".topics ul", HTMLElement)) each.hidden = each.dataset.game !== game;
    const items = others.slice(0, html ? 4 : 3).map(({ id, asks }) => {
      const button = actionButton("choose", id, { className: "quiet" }, asks);
      return element("li", {}, button);
    });
    const next = part(box, ".next-best", HTMLElement);
    next.hidden = !items.length;
    part(next, "p", HTMLElement).textContent = html
      ? "Or did you mean:"
      : "These come nearest, if you meant one of them:";
    part(next, "ul", HTMLElement).replaceChildren(...items);
  }

  /** Name the rules that a link brought, and put their answers into the page's lists of arguments. */
  async function showLists() {
    const sheet = await answerSheet(box, rulesInUse());
    chooseRules(games, rulesInUse().rules, sheet.title);
    for (const list of parts(document, ".arguments", HTMLElement)) {
      const { title, answers } = await sheetForGame(box, list.dataset.game ?? "", sheet);
      part(list, ".who", HTMLElement).textContent = title;
      for (const item of parts(list, "li", HTMLElement)) {
        part(item, "p", HTMLElement).innerHTML = answers[item.dataset.argument ?? ""].says;
      }
    }
  }

  /** @param {Partial<Asked>} changes */
  async function draw(changes, isToBeShown = true) {
    asked = { ...asked, ...changes };
    const number = ++draws;
    const isAsked = Boolean(asked.q || asked.argument);
    ifAllowed(() => sessionStorage.setItem(LAST_ASKED, JSON.stringify(asked)));
    chooseRules(games, rulesInUse().rules);
    part(box, ".visiting", HTMLElement).hidden = rulesInUse().rules === myGame(games);
    reply.ariaBusy = "true";
    try {
      if (!FORMATS.includes(asked.v)) throw new Unanswered(problem(DAMAGED_LINK).outerHTML);
      const shown = isAsked ? await find(box, asked, rulesInUse()) : { others: [] };
      if (number === draws) show(shown);
    } catch (error) {
      const said = error instanceof Unanswered ? error.message || " " : problem(NOT_LOADED).outerHTML;
      if (number === draws) show({ best: said, others: [] });
    }
    if (number !== draws) return;
    Object.assign(reply, { hidden: !isAsked, ariaBusy: null });
    if (isAsked && hasTheAddress && FORMATS.includes(asked.v)) setHistory(history.state, `#${link()}`);
    if (isAsked && isToBeShown) {
      answerIn(reply, wordsOf(best.childElementCount ? best : reply));
      reveal(box);
    }
    if (asked.house || document.querySelector(".arguments")) showLists().catch(() => {}); // The built lists stay.
  }

  function link() {
    const { rules } = rulesInUse();
    const house = asked.house || (isOwnName(rules) ? (ownRules(rules)?.packed ?? "") : "");
    const fields = { v: house ? "2" : "1", q: asked.q, argument: best.dataset.argument ?? "", rules, house };
    return new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  }

  /**
   * @param {Asked} found
   * @param {boolean} isToBeShown
   */
  function arrive(found, isToBeShown) {
    input.value = found.q;
    const { rules, house } = found.rules ? found : asked;
    return draw({ ...found, ...(rules === myGame(games) ? { rules: "", house: "" } : { rules, house }) }, isToBeShown);
  }

  /**
   * Show another answer, which Back returns from.
   * @param {Partial<Asked>} changes
   */
  function goOn(changes) {
    if (hasTheAddress && !reply.hidden) ifAllowed(() => history.pushState(null, ""));
    draw(changes);
  }

  const useMine = () => draw({ rules: "", house: "" }, false);
  onAction(box, {
    ask() {
      if (matchMedia("(pointer: coarse)").matches) input.blur(); // A phone's keyboard would hide the answer.
      goOn({ v: "", q: input.value.trim(), argument: "" });
    },
    choose: (argument) => goOn({ argument }),
    useMine,
    shareAnswer: (_, button) =>
      share(`${PAGE_FOR_LINKS}#${link()}`, button, "Copied. It holds the question and the game."),
  });
  offerMyGame(games);
  games.addEventListener("change", useMine);
  onMyGameChanged(games, () => draw({}, false));
  input.addEventListener("input", () => prepare().finally(startEngineQuietly), { once: true });
  addEventListener("hashchange", () => {
    const found = askedInAddress();
    if (found) arrive(found, true);
  });

  /** Fetch the answers before they are asked for. If that fails, asking tries again and says so. */
  function prepare() {
    return Promise.allSettled([loadSearch(), isOwnName(games.value) || answerSheet(box, rulesInUse())]);
  }

  const linked = askedInAddress();
  const last = input.value ? null : ifAllowed(() => JSON.parse(sessionStorage.getItem(LAST_ASKED) ?? ""));
  const first = linked ?? (hasTheAddress ? null : last);
  const answered = first ? arrive(first, Boolean(linked)) : draw({}, false);
  // A tool's link has a ruling to show first, and the engine needs all of the connection for that.
  if (hasTheAddress || !location.hash) prepare();
  return { answered };
}
