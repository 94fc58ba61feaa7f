// Bring what a tap has done into view, and say it to a screen reader.
import { element, parts } from "./page.js";

// These margins, in pixels, leave room for the theme's header and for a bar at the foot.
const TOP_MARGIN = 60;
const BOTTOM_MARGIN = 64;
const TOAST_SHOWN_FOR = 5000;

const voice = element("p", { className: "visually-hidden", id: "announced", role: "status" });
const bar = element("p", { className: "tool toast screen-only", hidden: true });
document.querySelector("article")?.append(voice, bar);
let timer = 0;

/** @param {string} text */
export function announce(text) {
  // A new node is read out even if it has the same words.
  voice.replaceChildren(element("span", {}, text));
}

/**
 * Return the words of a part of the page, with each card by its name.
 * @param {Element} shown
 */
export function wordsOf(shown) {
  const copy = /** @type {Element} */ (shown.cloneNode(true));
  for (const card of parts(copy, ".card", HTMLElement)) card.replaceWith(` ${card.ariaLabel} `);
  for (const extra of copy.querySelectorAll("button, details, .rule, [aria-hidden]")) extra.remove();
  for (const block of copy.querySelectorAll("p, li, td, th")) block.append(" ");
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}

/**
 * Show a message in the bar at the foot, for a result that has no place of its own on the page.
 * @param {string} text
 * @param {{ label?: string, act?: () => void, stays?: boolean }} options
 */
export function toast(text, { label = "OK", act, stays = false } = {}) {
  announce(text);
  if (!bar.hidden && !timer && !stays) return; // Small news does not push out a warning.
  clearTimeout(timer);
  const button = element("button", { type: "button", className: "small quiet" }, label);
  button.addEventListener("click", () => {
    bar.hidden = true;
    act?.();
  });
  bar.replaceChildren(element("span", {}, text), ...(act || stays ? [button] : []));
  bar.hidden = false;
  timer = stays ? 0 : setTimeout(() => bar.setAttribute("hidden", ""), TOAST_SHOWN_FOR);
}

/**
 * Scroll as little as brings these elements into view. If they do not all fit, show the first one's top.
 * @param {Element} first
 */
export function reveal(first, last = first) {
  const above = first.getBoundingClientRect().top - TOP_MARGIN;
  const below = last.getBoundingClientRect().bottom + BOTTOM_MARGIN - (visualViewport?.height ?? innerHeight);
  scrollBy({ top: Math.min(above, Math.max(0, below)), behavior: "instant" });
}

/**
 * Reveal and announce an answer. Focus it too, unless the control that was used still has the focus.
 * @param {HTMLElement} shown
 */
export function answerIn(shown, words = wordsOf(shown)) {
  if (!document.activeElement?.matches(":enabled, summary, a") || !document.activeElement.getClientRects().length) {
    shown.tabIndex = -1;
    shown.focus({ preventScroll: true });
  }
  reveal(shown);
  announce(words);
}

/** @param {ParentNode} tool */
export function clearRefusals(tool) {
  for (const old of tool.querySelectorAll(".refusal")) old.remove();
}

/**
 * Show why an action was refused, right under the control that asked for it.
 * @param {Element} control
 * @param {string} html
 */
export function refuse(control, html) {
  clearRefusals(document);
  if (!bar.hidden && timer) bar.hidden = true;
  const refusal = element("div", { className: "refusal", innerHTML: html });
  if (control instanceof HTMLFormElement) control.append(refusal);
  else (control.closest("p") ?? control).after(refusal);
  reveal(refusal);
}

/**
 * Copy a link to the clipboard, or show it if the browser refuses.
 * @param {string} link
 * @param {Element} control
 * @param {string} copied
 */
export async function share(link, control, copied) {
  try {
    await navigator.clipboard.writeText(link);
    toast(copied);
  } catch {
    const field = element("input", { value: link, readOnly: true });
    const label = element("label", { className: "field refusal" }, "Copy this link", field);
    clearRefusals(document);
    control.closest("p")?.after(label);
    field.select();
    reveal(label);
  }
}
