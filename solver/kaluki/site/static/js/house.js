// Run the House rules page. Each form sends an edit, and the engine gives back the whole new file.
import { inTurn, onAction, queue } from "./actions.js";
import { answerIn, clearRefusals, refuse, share, toast } from "./feedback.js";
import { hasDraft } from "./drafts.js";
import { startEngine } from "./engine.js";
import { myGame } from "./my-game.js";
import { SHELF } from "./own-rules.js";
import {
  chosenFileInBase64,
  download,
  element,
  fieldsOf,
  part,
  parts,
  problem,
  selectLine,
  setHistory,
} from "./page.js";
import { redraw } from "./redraw.js";
import { stopWithin } from "./solver.js";
import { Store } from "./store.js";
import { offerToUndo, setUp } from "./tool.js";

/** @typedef {import("./own-rules.js").Own} Own */

const SENT_ON_CHANGE = ["title", "set", "use"];
const TEXT_BEGUN_ON = "file begun-on"; // This is a key in the draft of the form `file`.
const FRESH_STARTS = ["start", "file"];
const USES_THE_RULES =
  "[data-action=share], [data-action=save], [data-print], .uses a, .questions :is([data-action=ask], [type=submit])";

/** @param {HTMLElement} form */
function isSentOnChange(form) {
  return SENT_ON_CHANGE.includes(form.dataset.value ?? "");
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  /** @type {Store<Own>} */
  const store = new Store(SHELF, { isPerTab: false });
  const [offer, overview] = [".offer", ".overview"].map((each) => part(tool, each, HTMLElement));
  /** @type {Own | null} */
  let offered = null;
  let link = "";
  let isTappedAgain = false;

  /** @param {import("./engine.js").Replies["house"] | null} reply */
  function show(reply) {
    for (const each of parts(tool, ".ours, .sheet-fold, .forget", HTMLElement)) each.hidden = !reply;
    if (!reply || reply.link === link) return;
    link = reply.link;
    stopWithin(tool);
    for (const name of /** @type {const} */ (["overview", "editor", "questions", "sheet"])) {
      redraw(part(tool, `.${name}`, HTMLElement), reply[name]);
    }
    restoreDraft();
  }

  /** @param {string} id */
  function formNamed(id) {
    return parts(tool, "form", HTMLFormElement).find((each) => each.id === id);
  }

  /**
   * Send an edit. Return true if it is accepted.
   * @param {string} id Any error is shown in the form with this id.
   * @param {string} edit
   * @param {object} fields
   */
  async function change(id, edit, fields) {
    const reply = await ask("house", { text: store.state?.text ?? "", edit, fields });
    const form = formNamed(id);
    if (reply.error !== undefined) {
      const text = form?.elements.namedItem("text");
      if (reply.line && text instanceof HTMLTextAreaElement) selectLine(text, reply.line);
      // A box that stayed ticked would show a rule that is not in force.
      if (form?.querySelector("[type=checkbox], [type=radio]")) sent(form);
      refuse(form ?? offer, reply.error);
      return false;
    }
    const hadFocus = form?.contains(document.activeElement);
    clearRefusals(tool);
    if (form) sent(form);
    if (FRESH_STARTS.includes(edit)) store.begin(reply.own);
    else store.change(reply.own);
    show(reply);
    if (FRESH_STARTS.includes(edit)) answerIn(overview);
    else if (hadFocus && document.activeElement === document.body)
      answerIn(formNamed(id) ?? part(tool, "#clauses", HTMLElement), "");
    toast("Saved in this browser.", store.canUndo ? offerToUndo(tool) : {});
    return true;
  }

  /** @param {import("./tool.js").Cause} cause */
  async function draw(cause) {
    const own = store.state;
    if (!own) return show(null);
    const reply = await ask("house", { text: own.text, edit: "", fields: {} });
    show(reply.error === undefined ? reply : null);
    if (reply.error === undefined) {
      if (!offered) offer.replaceChildren();
      if (cause === "action") answerIn(overview);
      // A field that was typed in and never sent would show a value that is not in force.
      if (cause === "start") for (const form of unsentForms().filter(isSentOnChange)) sendAsItIs(form);
      return;
    }
    const keep = element("button", { type: "button" }, "Save them as a file");
    keep.addEventListener("click", () => download(`${own.name}.toml`, own.text));
    offer.innerHTML = reply.error;
    offer.prepend(element("p", {}, "Your saved rules cannot be read. They have been left as they are. ", keep));
  }

  function closeOffer() {
    offered = null;
    offer.replaceChildren();
    setHistory(null, location.pathname);
  }

  async function openLink() {
    if (!location.hash.includes("=")) return;
    const reply = await ask("house.offer", { link: location.hash });
    if (reply.error === undefined && reply.own.name === store.state?.name) return closeOffer();
    offered = reply.error === undefined ? reply.own : null;
    offer.innerHTML = reply.error ?? reply.html;
    if (offered && store.state)
      offer.append(element("p", {}, "Your own rules are below. They would be kept, under Earlier rules."));
    answerIn(offer);
  }

  /** @param {HTMLFormElement} form */
  function sendAsItIs(form) {
    const [id, edit, fields] = [form.id, form.dataset.value ?? "", fieldsOf(form)];
    return queue(() => change(id, edit, fields));
  }

  /** @param {HTMLFormElement} form */
  function send(form) {
    const [edit, name] = [form.dataset.value ?? "", store.state?.name ?? ""];
    if (edit === "text" && (store.draft[TEXT_BEGUN_ON] ?? name) !== name) {
      store.keepDraft({ ...store.draft, [TEXT_BEGUN_ON]: name });
      const warning =
        "You changed the rules after you began this text, and it would undo that. Tap again to use it anyway.";
      refuse(form, problem(warning).outerHTML);
      return false;
    }
    return change(form.id, edit, fieldsOf(form));
  }
  const sendOnce = inTurn((_, form) => send(/** @type {HTMLFormElement} */ (form)));

  /** Return the forms that show something which is not yet among the rules. */
  function unsentForms() {
    const forms = parts(tool, ".ours form[data-action=edit]", HTMLFormElement);
    return forms.filter((form) => hasDraft(form) && (isSentOnChange(form) || !form.closest("details:not([open])")));
  }

  async function sendWhatWasLeft() {
    for (const { id } of unsentForms().filter(isSentOnChange)) {
      const form = formNamed(id);
      const isBeingTyped = form?.contains(document.activeElement);
      if (form && hasDraft(form) && !isBeingTyped && !form.querySelector(".refusal")) await send(form);
    }
  }

  /**
   * Send all that is typed, and then tap a control again. The tap is dropped if any of it is refused.
   * @param {HTMLElement} control
   */
  async function sendThenTap(control) {
    const label = control.textContent;
    for (const { id } of unsentForms()) {
      const form = formNamed(id);
      if (form && !(await send(form))) return;
    }
    // A redraw may have put another control in its place.
    const again = parts(tool, USES_THE_RULES, HTMLElement).find(({ textContent }) => textContent === label);
    isTappedAgain = true;
    again?.click();
    isTappedAgain = false;
  }

  /** @param {Event} tap */
  function holdBack(tap) {
    const control = tap.target instanceof Element && tap.target.closest(USES_THE_RULES);
    const isBehind = unsentForms().length || tool.querySelector("[aria-busy=true]");
    if (!(control instanceof HTMLElement && isBehind) || isTappedAgain) return;
    tap.preventDefault();
    tap.stopPropagation();
    queue(() => sendThenTap(control));
  }

  tool.addEventListener("click", holdBack, { capture: true });
  tool.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.type === "reset" && target.form) sent(target.form);
  });
  tool.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.form) clearRefusals(target.form);
    if (target instanceof Element && target.closest("#file")) {
      store.keepDraft({ [TEXT_BEGUN_ON]: store.state?.name ?? "", ...store.draft });
    }
  });
  tool.addEventListener("change", async ({ target: input }) => {
    if (!(input instanceof HTMLInputElement && input.form)) return;
    if (isSentOnChange(input.form) && input.type !== "text") sendAsItIs(input.form);
    const data = input.type === "file" && (await chosenFileInBase64(input));
    if (typeof data === "string") queue(() => change("upload", "file", { data }));
  });
  // A field that a redraw has replaced reports no change when it is left, so this listens for the leaving itself.
  tool.addEventListener("focusout", () => queue(sendWhatWasLeft));
  onAction(tool, {
    edit: sendOnce,
    reset: inTurn((key) => change(`set-${key}`, "set", { key })),
    remove: inTurn((clause) => change(`clause-${clause}`, "remove", { clause })),
    share: (_, button) => share(new URL(`#${link}`, location.href).href, button, "Copied."),
    save() {
      if (store.state) download(`${store.state.name}.toml`, store.state.text);
    },
    forget() {
      store.begin(null);
      show(null);
      answerIn(part(tool, ".begin", HTMLElement), "");
      toast("The tools no longer offer them. They are kept under Earlier rules.");
    },
    adopt: inTurn(async () => {
      if (offered) store.begin(offered);
      closeOffer();
      await draw("action");
      toast("Saved in this browser.");
    }),
    decline: closeOffer,
  });
  addEventListener("beforeprint", () => part(tool, ".sheet-fold", HTMLElement).setAttribute("open", ""));
  addEventListener("hashchange", () => queue(openLink));
  const bases = part(tool, "#start select", HTMLSelectElement);
  for (const option of bases.options) option.defaultSelected = option.value === myGame(bases);
  const { sent, restoreDraft } = setUp(tool, { store, draw, describe: (own) => own.title });
  queue(openLink);
  return ready;
}
