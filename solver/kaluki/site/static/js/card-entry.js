// Let thumbs enter cards. A field's text holds them, and they are drawn under it, to be tapped.
import { onAction } from "./actions.js";
import { announce, reveal } from "./feedback.js";
import { actionButton, element, part, parts } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const BETWEEN_GROUPS = "/";

/** @param {Field} field */
function wordsIn(field) {
  return field.value
    .replaceAll(BETWEEN_GROUPS, ` ${BETWEEN_GROUPS} `)
    .split(/[\s,]+/)
    .filter(Boolean);
}

/**
 * Set up a tool's card fields. `data-cards` is `list`, `groups`, `one`, or `on request` if the pad waits for a button.
 * Return `refresh`, to call when the fields or their values have been changed from outside.
 * @param {HTMLElement} tool
 */
export function cardEntry(tool) {
  const pad = part(tool, ".pad", HTMLElement);
  const keys = new Map(parts(pad, "[data-action=key]", HTMLElement).map((key) => [key.dataset.value, key]));
  /** @type {Field | undefined} */
  let target;
  let picked = -1; // This is the place of the card that is to be moved or removed.

  function fields() {
    const found = /** @type {Field[]} */ (parts(tool, "[data-cards]", HTMLElement));
    return found.filter((field) => !field.closest("[hidden]"));
  }

  /**
   * Draw a word as its card. One that is on no key, such as a loosely typed card, is shown as it is.
   * @param {string} word
   */
  function faceOf(word) {
    const [name, pin] = word.toUpperCase().split("=");
    const face = keys.get(name)?.firstElementChild?.cloneNode(true);
    if (!(face instanceof HTMLElement)) {
      const ariaLabel = word === BETWEEN_GROUPS ? "break" : word;
      return element("span", { className: "word", role: "img", ariaLabel }, word);
    }
    if (pin) {
      part(face, "i", HTMLElement).textContent = pin;
      face.ariaLabel += ` as ${pin}`;
    }
    return face;
  }

  /** @param {Field} field */
  function drawHeld(field) {
    const entry = /** @type {HTMLElement} */ (field.closest(".card-entry"));
    const held = entry.querySelector(".held") ?? entry.appendChild(element("div", { className: "held" }));
    const isShown = field === target || field.dataset.cards !== "on request";
    const buttons = (isShown ? wordsIn(field) : []).map((word, place) => {
      const ariaPressed = String(field === target && place === picked);
      return actionButton("pickHeld", String(place), { className: "pick", ariaPressed }, faceOf(word));
    });
    held.replaceChildren(...buttons);
    field.classList.toggle("target", field === target);
    if (field instanceof HTMLTextAreaElement) {
      field.style.height = "auto";
      field.style.height = `${field.scrollHeight + 2}px`;
    }
  }

  /** @param {string} action */
  function control(action) {
    return part(pad, `[data-action=${action}]`, HTMLElement);
  }

  function refresh({ isNewQuestion = false } = {}) {
    const usable = fields();
    if (isNewQuestion || !target || !usable.includes(target)) {
      // The pad goes to what is still to be filled in, or else to the cards that are played, which come last.
      const needed = usable.filter((field) => field.ariaRequired === "true");
      const first = usable.find((field) => field.dataset.cards !== "on request");
      target = needed.find((field) => !field.value.trim()) ?? needed.at(-1) ?? first;
      picked = -1;
    }
    usable.forEach(drawHeld);
    pad.hidden = !target;
    if (!target) return;
    const entry = target.closest(".card-entry");
    if (entry?.nextElementSibling !== pad) entry?.after(pad);
    part(pad, ".for-a-card", HTMLElement).hidden = picked < 0;
    part(pad, ".for-the-field", HTMLElement).hidden = picked >= 0;
    const isOnRequest = target.dataset.cards === "on request";
    control("nextGroup").hidden = target.dataset.cards !== "groups";
    control("nextGroup").textContent = `Next ${target.dataset.group}`;
    control("nextField").hidden = usable.length < 2;
    control("type").hidden = isOnRequest;
    control("done").hidden = !isOnRequest;
  }

  /**
   * Make a change while the anchor stays under the thumb, though rows come and go above it.
   * @param {Element} anchor
   * @param {() => void} change
   */
  function steadily(anchor, change) {
    const { top } = anchor.getBoundingClientRect();
    change();
    scrollBy({ top: anchor.getBoundingClientRect().top - top, behavior: "instant" });
  }

  /** @param {Field | undefined} field */
  function aimAt(field, place = -1) {
    const entry = field?.closest(".card-entry");
    [target, picked] = [field, place];
    if (!entry) return refresh();
    steadily(entry, refresh);
    reveal(entry, pad);
  }

  /**
   * @param {(words: string[]) => void} change
   * @param {string} said
   */
  function edit(change, said) {
    const field = target;
    if (!field) return;
    const words = wordsIn(field);
    change(words);
    field.value = words.join(" ");
    announce(said);
    steadily(pad, () => field.dispatchEvent(new Event("input", { bubbles: true })));
    if (!document.activeElement?.getClientRects().length || document.activeElement === document.body) {
      pad.focus({ preventScroll: true });
    }
  }

  /** @param {string} word */
  function add(word) {
    const replaces = target?.dataset.cards === "one" || target?.value === target?.dataset.marked;
    const place = picked < 0 ? Infinity : ++picked;
    edit(
      (words) => (replaces ? words.splice(0, Infinity, word) : words.splice(place, 0, word)),
      `${faceOf(word).ariaLabel} added`,
    );
  }

  /** @param {string} by */
  function move(by) {
    edit((words) => {
      const [word] = words.splice(picked, 1);
      picked = Math.max(0, Math.min(words.length, picked + Number(by)));
      words.splice(picked, 0, word);
    }, "Moved");
  }

  /** @param {HTMLElement} inside */
  function fieldAround(inside) {
    return fields().find((field) => field.closest(".card-entry")?.contains(inside));
  }

  onAction(tool, {
    key: add,
    nextGroup: () => add(BETWEEN_GROUPS),
    moveHeld: move,
    removeHeld() {
      const place = picked;
      picked = -1;
      edit((words) => words.splice(place, 1), "Removed");
    },
    backspace: () => edit((words) => words.pop(), "Last card removed"),
    clear: () => edit((words) => words.splice(0), "Cleared"),
    pickHeld(place, button) {
      const field = fieldAround(button);
      aimAt(field, field === target && picked === Number(place) ? -1 : Number(place));
      parts(field?.closest(".card-entry") ?? pad, ".pick", HTMLElement)[Number(place)]?.focus({ preventScroll: true });
    },
    nextField() {
      const usable = fields();
      aimAt(usable[(usable.indexOf(target ?? usable[0]) + 1) % usable.length]);
      pad.focus({ preventScroll: true });
      announce(target?.labels?.[0]?.firstChild?.textContent ?? "");
    },
    cards: (_, button) => aimAt(fieldAround(button) === target ? undefined : fieldAround(button)),
    done() {
      const opener = target?.closest(".card-entry")?.querySelector("[data-action=cards]");
      aimAt(undefined);
      if (opener instanceof HTMLElement) opener.focus();
    },
    type() {
      target?.blur();
      for (const field of fields()) field.inputMode = "text";
      target?.focus();
    },
  });
  tool.addEventListener("input", (event) => {
    if (event instanceof InputEvent) picked = -1;
    refresh();
  });
  // The pad moves on the click and not on the focus, or the field would move before the finger lifts.
  for (const kind of ["click", "keyup"]) {
    tool.addEventListener(kind, ({ target: clicked }) => {
      const field = fields().find((each) => each === clicked && each !== target);
      if (field && field.dataset.cards !== "on request") aimAt(field);
    });
  }
  tool.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLTextAreaElement && event.target.dataset.cards) {
      event.preventDefault();
    }
  });
  return refresh;
}
