// Draw the list of a tool's earlier documents.
import { actionButton, element, part } from "./page.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} label
 * @param {string} action
 * @param {string} id
 * @param {string} name
 */
function button(label, action, id, name) {
  return actionButton(action, id, { className: "small quiet", ariaLabel: `${label}: ${name}` }, label);
}

/**
 * @template State
 * @param {HTMLDetailsElement} fold
 * @param {import("./store.js").Store<State>} store
 * @param {(state: State) => string} describe
 */
export function listEarlier(fold, store, describe) {
  const items = store.others().map(({ id, state, touched, removed }) => {
    const name = describe(/** @type {State} */ (state));
    const note = element("small", {}, removed ? "Removed. It can be brought back for a week." : WHEN.format(touched));
    const buttons = removed
      ? [button("Bring back", "bringBack", id, name)]
      : [button("Open", "openEarlier", id, name), button("Remove", "removeEarlier", id, name)];
    return element("li", {}, element("span", {}, element(removed ? "s" : "span", {}, name), note), ...buttons);
  });
  fold.hidden = !items.length;
  part(fold, "ul", HTMLElement).replaceChildren(...items);
}
