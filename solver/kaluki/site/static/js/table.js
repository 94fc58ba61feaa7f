// Work the table at which a learner plays, in a lesson or in practice: picking cards, and the moves made with them.
import { inTurn, onAction } from "./actions.js";
import { reveal } from "./feedback.js";
import { part, problem } from "./page.js";
import { redraw } from "./redraw.js";

/**
 * Set up a tool's table, and return the function that draws it. Cards can be picked before the engine has come.
 * @param {HTMLElement} tool
 * @param {(message: { move?: string, hint?: boolean }) => unknown} play
 */
export function setUpTable(tool, play) {
  const [table, choices, notes] = [".table", ".choices", ".answer"].map((each) => part(tool, each, HTMLElement));
  /** @type {HTMLElement[]} */
  let picked = [];

  /** @param {(cards: string, value: string) => string} moveWith */
  function withPicked(moveWith) {
    return inTurn((value) => {
      if (picked.length) return play({ move: moveWith(picked.map((card) => card.dataset.value).join(" "), value) });
      notes.replaceChildren(problem("First tap the cards in your hand."));
      reveal(notes);
    });
  }

  onAction(tool, {
    pick(_, card) {
      picked = picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card];
      card.ariaPressed = String(picked.includes(card));
    },
    move: inTurn((move) => play({ move })),
    hint: inTurn(() => play({ hint: true })),
    meld: withPicked((cards) => `meld ${cards}`),
    discard: withPicked((cards) => `discard ${cards}`),
    show: withPicked((cards) => `show ${cards}`),
    add: withPicked((cards, meld) => `add ${cards} to ${meld}`),
    swap: withPicked((cards, meld) => `swap ${cards} in ${meld}`),
  });

  /**
   * @param {{ table: string, actions: string, notes: string }} drawn
   * @param {{ putsBack?: boolean }} options With `putsBack`, cards that are still picked go back into the hand.
   */
  return function show(drawn, { putsBack = false } = {}) {
    redraw(table, drawn.table);
    redraw(choices, drawn.actions);
    notes.innerHTML = drawn.notes;
    if (putsBack) for (const card of picked) card.ariaPressed = "false";
    picked = putsBack ? [] : picked.filter((card) => card.isConnected);
  };
}
