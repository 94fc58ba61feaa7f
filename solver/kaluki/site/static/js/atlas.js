// Show the games that the reader chooses. A point is left out if they all say the same of it.
import { offerOwnRules } from "./own-rules.js";
import { part, parts } from "./page.js";

const IN_THE_ADDRESS = "games";

/**
 * @param {HTMLElement} page
 * @param {string[]} offered
 * @param {string[]} chosen
 */
function show(page, offered, chosen) {
  const isLeftOut = (/** @type {string} */ game) => offered.includes(game) && !chosen.includes(game);
  const built = (/** @type {string} */ selector) =>
    parts(page, selector, HTMLElement).filter((each) => !each.closest(".solver"));
  for (const each of built("[data-game]")) each.hidden = isLeftOut(each.dataset.game ?? "");
  for (const row of built(".atlas-part tbody tr")) {
    const answers = parts(row, "[data-said]:not([hidden])", HTMLElement).map((cell) => cell.dataset.said);
    row.hidden = chosen.length > 1 && new Set(answers).size < 2;
  }
  for (const section of built(".atlas-part")) {
    const hasRows = Boolean(section.querySelector("tbody tr:not([hidden])"));
    for (const table of parts(section, "table.atlas", HTMLElement)) table.hidden = !hasRows;
    part(section, ".agreed", HTMLElement).hidden = hasRows;
  }
}

export function start() {
  const page = part(document.body, "article", HTMLElement);
  const choices = part(page, ".atlas-games", HTMLElement);
  const boxes = parts(choices, "input", HTMLInputElement);
  const offered = boxes.map(({ value }) => value);
  const chosen = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);

  function update() {
    show(page, offered, chosen());
    part(page, ".atlas-own [name=beside] :last-child", HTMLOptionElement).value = chosen().join(" ");
  }

  function readAddress() {
    const named = new URLSearchParams(location.hash.slice(1)).get(IN_THE_ADDRESS)?.split(",");
    if (named?.some((game) => offered.includes(game))) for (const box of boxes) box.checked = named.includes(box.value);
    update();
  }
  choices.addEventListener("change", ({ target }) => {
    if (!chosen().length && target instanceof HTMLInputElement) target.checked = true;
    const isAll = chosen().length === offered.length;
    const games = chosen().map(encodeURIComponent).join(",");
    history.replaceState(null, "", isAll ? location.pathname : `#${IN_THE_ADDRESS}=${games}`);
    update();
  });
  addEventListener("hashchange", readAddress);
  offerOwnRules(part(page, ".atlas-own [name=rules]", HTMLSelectElement), { choose: true });
  choices.hidden = false;
  readAddress();
}
