// The House rules page. Each form sends an edit, and the engine gives back the whole new file.
import { startEngine } from "./engine.js";
import { canUndo, isSaved, onRulesChanged, ownRules, undo, useRules } from "./own.js";
import { download, element, fieldsOf, jobQueue, onAction, part, parts, share } from "./page.js";
import { redraw } from "./redraw.js";
import { stopWithin } from "./solver.js";

const SENT_ON_CHANGE = ["title", "set", "use"];

/**
 * No more of it than shows that it is too large.
 * @param {File} file
 * @param {number} largest
 */
async function inBase64(file, largest) {
  const bytes = new Uint8Array(await file.slice(0, largest + 1).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {number} line
 */
function selectLine(text, line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

/** @param {HTMLElement} tool */
export function start(tool) {
  const { ask, ready } = startEngine(tool);
  const queue = jobQueue();
  const offer = part(tool, ".offer", HTMLElement);
  const saved = part(tool, ".saved", HTMLElement);
  /** @type {import("./own.js").Own | null} */
  let offered = null;
  let link = "";

  /** @param {string} text */
  function announce(text) {
    const warning = "This browser will not keep them. Save them as a file before you leave.";
    part(saved, "span", HTMLElement).textContent = isSaved() ? text : warning;
    part(saved, "button", HTMLElement).hidden = !canUndo();
    saved.hidden = !text && !canUndo();
  }

  /**
   * @param {import("./engine.js").Replies["house"] | null} reply
   * @param {string} [sent] the id of the form whose edit this answers
   */
  function draw(reply, sent) {
    for (const each of parts(tool, ".ours, .sheet-fold, .forget", HTMLElement)) each.hidden = !reply;
    part(tool, ".shared", HTMLElement).textContent = "";
    if (!reply || reply.link === link) return;
    link = reply.link;
    stopWithin(tool);
    for (const name of /** @type {const} */ (["overview", "editor", "questions", "sheet"])) {
      redraw(part(tool, `.${name}`, HTMLElement), reply[name], sent);
    }
  }

  /**
   * @param {string} id
   * @param {{ error: string, line?: number }} refusal
   */
  function showInPlace(id, { error, line }) {
    const form = parts(tool, "form", HTMLFormElement).find((each) => each.id === id);
    (form ?? offer).insertAdjacentHTML("beforeend", error);
    const text = form?.elements.namedItem("text");
    if (line && text instanceof HTMLTextAreaElement) selectLine(text, line);
    // A box that stayed ticked would show a rule that is not in force.
    if (form?.querySelector("[type=checkbox], [type=radio]")) form.reset();
    (form ?? offer).querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} id of the form that any error is shown in
   * @param {string} edit
   * @param {object} fields
   */
  async function change(id, edit, fields) {
    const reply = await ask("house", { text: ownRules()?.text ?? "", edit, fields });
    for (const old of parts(tool, "form .problem", HTMLElement)) old.remove();
    if (reply.error !== undefined) return showInPlace(id, reply);
    useRules(reply.own);
    draw(reply, id);
    announce("Saved in this browser.");
    if (id === "start" || id === "upload") tool.scrollIntoView();
  }

  async function showKept(announcement = "") {
    const own = ownRules();
    announce(announcement);
    if (!own) return draw(null);
    const reply = await ask("house", { text: own.text, edit: "", fields: {} });
    if (reply.error === undefined) return draw(reply);
    draw(null);
    const keep = element("button", { type: "button" }, "Save them as a file");
    keep.addEventListener("click", () => download(`${own.name}.toml`, own.text));
    offer.innerHTML = reply.error;
    offer.prepend(element("p", {}, "Your saved rules cannot be read. They have been left as they are. ", keep));
  }

  function closeOffer() {
    offered = null;
    offer.replaceChildren();
    history.replaceState(null, "", location.pathname);
  }

  async function openLink() {
    if (!location.hash.includes("=")) return;
    const reply = await ask("offer", { link: location.hash });
    if (reply.error === undefined && reply.own.name === ownRules()?.name) return closeOffer();
    offered = reply.error === undefined ? reply.own : null;
    offer.innerHTML = reply.error ?? reply.html;
    if (offered && ownRules()) offer.append(element("p", {}, "Your own rules are below. Undo would bring them back."));
  }

  /** @param {HTMLFormElement} form */
  function send(form) {
    const [id, edit, fields] = [form.id, form.dataset.edit ?? "", fieldsOf(form)];
    // The form is gone once its edit is made, so a second tap cannot add a rule twice.
    queue(() => (form.isConnected || SENT_ON_CHANGE.includes(edit)) && change(id, edit, fields));
  }

  tool.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.dataset.edit)) return;
    event.preventDefault();
    send(event.target);
  });
  tool.addEventListener("change", async ({ target: input }) => {
    if (!(input instanceof HTMLInputElement && input.form)) return;
    if (SENT_ON_CHANGE.includes(input.form.dataset.edit ?? "")) send(input.form);
    if (!input.files?.[0]) return;
    const data = await inBase64(input.files[0], Number(input.dataset.largest));
    input.form.reset();
    queue(() => change("upload", "file", { data }));
  });
  onAction(tool, {
    reset: (key) => queue(() => change(`set-${key}`, "set", { key })),
    remove: (clause) => queue(() => change(`clause-${clause}`, "remove", { clause })),
    share: () => share(new URL(`#${link}`, location.href).href, part(tool, ".shared", HTMLElement), "Copied."),
    save() {
      const own = ownRules();
      if (own) download(`${own.name}.toml`, own.text);
    },
    print: () => print(),
    undo: () =>
      queue(() => {
        undo();
        return showKept("Undone.");
      }),
    forget() {
      useRules(null);
      queue(() => showKept("The tools no longer offer them."));
    },
    adopt() {
      if (offered) useRules(offered);
      closeOffer();
      queue(() => showKept("Saved in this browser."));
    },
    decline: closeOffer,
  });
  addEventListener("beforeprint", () => part(tool, ".sheet-fold", HTMLElement).setAttribute("open", ""));
  addEventListener("hashchange", () => queue(openLink));
  onRulesChanged(() => queue(() => showKept()));
  queue(() => showKept());
  queue(openLink);
  return ready;
}
