// Let a hand or a round be entered in few taps. A tap only fills in the form, which the engine then reads.
import { onAction } from "./actions.js";
import { parts } from "./page.js";

/**
 * Set up the taps of the forms in `entry`. Return a function to call when their fields have changed from outside.
 * @param {HTMLElement} entry
 */
export function scoreTaps(entry) {
  /** @param {string} [names] The names have spaces between them. */
  function fieldsNamed(names = "") {
    return parts(entry, "input", HTMLInputElement).filter(({ name }) => names.split(" ").includes(name));
  }

  function showWhatIsChosen() {
    for (const button of parts(entry, "[data-action=fill]", HTMLElement)) {
      const { fields, value } = button.dataset;
      const values = fieldsNamed(fields).map((field) => field.value.trim().toLowerCase());
      button.ariaPressed = String(Boolean(value) && values.includes(value ?? ""));
    }
  }

  function nextToFillIn() {
    return parts(entry, "[enterkeyhint=next]", HTMLInputElement).find(({ value }) => !value.trim());
  }

  onAction(entry, {
    fill(value, button) {
      const marks = parts(entry, "[data-unique]", HTMLElement);
      // Only one player goes out, so the mark moves.
      for (const { dataset } of button.matches("[data-unique]") ? marks : []) {
        for (const field of fieldsNamed(dataset.fields)) if (field.value === dataset.value) field.value = "";
      }
      for (const field of fieldsNamed(button.dataset.fields)) field.value = field.dataset.marked = value;
      entry.dispatchEvent(new Event("input", { bubbles: true }));
      nextToFillIn()?.focus();
    },
  });
  entry.addEventListener("input", ({ target }) => {
    const isTicked = target instanceof HTMLInputElement && target.checked;
    for (const box of isTicked ? [target, ...fieldsNamed(target.dataset.brings)] : []) {
      const rivals = box.closest("[data-for-one]");
      for (const other of rivals ? parts(rivals, "input", HTMLInputElement) : []) other.checked = false;
      box.checked = true;
    }
    showWhatIsChosen();
  });
  // Enter goes on to the next player's number, and adds the hand only once all are there.
  entry.addEventListener("keydown", (event) => {
    const isInANumber = event.target instanceof Element && event.target.matches("[enterkeyhint=next]");
    const next = event.key === "Enter" && isInANumber && nextToFillIn();
    if (!next || next === event.target) return;
    event.preventDefault();
    next.focus();
  });
  return showWhatIsChosen;
}
