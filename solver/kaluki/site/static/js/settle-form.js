// Read and fill the form of Settle it, and the link that holds what is in it.
import { myGame } from "./my-game.js";
import { chooseRules } from "./own-rules.js";
import { LINK_FORMATS, part, parts } from "./page.js";
import { ifAllowed } from "./storage.js";

/**
 * @typedef {object} Question
 * @property {string} op
 * @property {string} rules If this is empty, all the rule sets are shown side by side.
 * @property {Record<string, string>} fields
 * @property {string[]} changes These readings have been switched, each for some rule sets.
 * @property {string} house This is any rule file that came with a link, packed.
 * @property {string} [unread] This is a link that does not fit the form, kept for the engine to explain.
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 */

const OTHER_PARTS = ["v", "op", "rules", "with", "house"];

/** @param {Field} field */
function isBox(field) {
  return field.type === "checkbox";
}

/**
 * @param {HTMLSelectElement} list
 * @param {string} [value]
 */
function optionOf(list, value) {
  return [...list.options].find((option) => option.value === value);
}

export class QuestionForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.element = form;
    this.op = part(form, "[name=op]", HTMLSelectElement);
    this.rules = part(form, "[name=rules]", HTMLSelectElement);
    this.fields = /** @type {Field[]} */ (parts(form, "[data-ops] [name]", HTMLElement));
  }

  /**
   * Return a question with nothing in it yet, for the reader's game.
   * @returns {Question}
   */
  get blank() {
    const lists = this.fields.filter((field) => field instanceof HTMLSelectElement && field.dataset.unsaid);
    const fields = Object.fromEntries(lists.map((list) => [list.name, part(list, "option", HTMLOptionElement).value]));
    return this.withFittingOp({
      op: this.op.options[0].value,
      rules: myGame(this.rules),
      fields,
      changes: [],
      house: "",
    });
  }

  /**
   * Tell whether a question can be put to its rules. A kind of question or a mistake may be of one game only.
   * @param {Question} question
   */
  #fits({ op, rules, fields }) {
    const lists = this.#fieldsOf(op).filter((field) => field instanceof HTMLSelectElement);
    const chosen = [optionOf(this.op, op), ...lists.map((list) => optionOf(list, fields[list.name]))];
    const game = optionOf(this.rules, rules)?.dataset.game;
    return !game || chosen.every((option) => option?.dataset.games?.split(" ").includes(game) ?? true);
  }

  /**
   * Change the kind of question if its rules are of the other game.
   * @param {Question} question
   */
  withFittingOp(question) {
    const others = [...this.op.options].map(({ value }) => ({ ...question, op: value }));
    return [question, ...others].find((each) => this.#fits(each)) ?? question;
  }

  /**
   * Change the rules if the question is of the other game.
   * @param {Question} question
   */
  withFittingRules(question) {
    const names = [question.rules, myGame(this.rules), ...[...this.rules.options].map(({ value }) => value)];
    return names.map((rules) => ({ ...question, rules })).find((each) => this.#fits(each)) ?? question;
  }

  /**
   * Turn a question into another kind, with the same cards, and with rules of that kind's game.
   * @param {Question} question
   * @param {string} op
   */
  asKind(question, op) {
    const fields = this.withoutOptions(question.fields);
    const [from, to] = [question.op, op].map((each) => this.#fieldsOf(each).find((field) => field.dataset.cards));
    const cards = from && fields[from.name];
    if (cards && to && from !== to) {
      const inOneRow = (/** @type {string} */ text = "") => text.replace(/\s*\/\s*/g, " ").trim();
      const parted = inOneRow(fields[to.name]) === inOneRow(cards) ? fields[to.name] : cards;
      fields[to.name] = to.dataset.cards === "groups" ? parted : inOneRow(cards);
      if (this.#fieldsOf(op).includes(from)) fields[from.name] = "";
    }
    return this.withFittingRules({ ...question, op, fields });
  }

  /** @param {string} op */
  #fieldsOf(op) {
    return this.fields.filter((field) => field.closest(`[data-ops~="${CSS.escape(op)}"]`));
  }

  read() {
    const texts = this.fields.map((field) => [
      field.name,
      isBox(field) ? field.matches(":checked") && "1" : field.value,
    ]);
    /** @type {Record<string, string>} */
    const fields = Object.fromEntries(texts.filter(([, text]) => text));
    return { op: this.op.value, rules: this.rules.value, fields };
  }

  /** @param {Question} question */
  show({ op, rules, fields }) {
    this.op.value = op;
    for (const option of parts(this.op, "[data-rare]", HTMLOptionElement)) option.hidden = !option.selected;
    chooseRules(this.rules, rules);
    for (const field of this.fields) {
      const text = fields[field.name] || (this.#fieldsOf(op).includes(field) && field.dataset.unsaid) || "";
      field.ariaRequired = field.dataset.neededBy?.split(" ").includes(op) ? "true" : null;
      if (field instanceof HTMLInputElement && isBox(field)) field.checked = !["", "0", "false"].includes(text);
      else if (field instanceof HTMLSelectElement && !text) field.selectedIndex = 0;
      else if (field.value !== text) field.value = text;
    }
    for (const each of parts(this.element, "[data-ops]", HTMLElement)) {
      each.hidden = !each.dataset.ops?.split(" ").includes(op);
    }
    const more = part(this.element, ".more", HTMLDetailsElement);
    more.hidden = !more.querySelector("[data-ops]:not([hidden])");
    more.open ||= this.#fieldsOf(op).some((field) => more.contains(field) && fields[field.name]);
  }

  /** @param {Pick<Question, "op" | "fields">} question */
  hasCards({ op, fields }) {
    return this.#fieldsOf(op).some((field) => field.dataset.cards && fields[field.name]?.trim());
  }

  /** @param {Record<string, string>} fields */
  withoutOptions(fields) {
    const options = this.fields.filter((field) => field.closest(".more")).map(({ name }) => name);
    return Object.fromEntries(Object.entries(fields).filter(([name]) => !options.includes(name)));
  }

  /**
   * @param {Question} question
   * @param {string} house
   */
  linkTo({ op, rules, fields, changes }, house) {
    const link = new URLSearchParams({ v: LINK_FORMATS[house || changes.length ? 1 : 0], op });
    if (rules) link.append("rules", rules);
    for (const field of this.#fieldsOf(op)) {
      const text =
        fields[field.name] || (field instanceof HTMLSelectElement && (field.dataset.unsaid || field.options[0].value));
      if (text) link.append(field.name, text);
    }
    for (const change of changes) link.append("with", change);
    if (house) link.append("house", house);
    return link.toString().replaceAll("%2F", "/");
  }

  /**
   * @param {URLSearchParams} link
   * @param {string} text This is the same link, as it was written.
   * @returns {Question}
   */
  questionIn(link, text) {
    const given = [...link].filter(([name]) => !OTHER_PARTS.includes(name));
    const [op, rules] = [link.get("op") ?? "", link.get("rules") ?? ""];
    const fits = given.every(([name, value]) => {
      const field = this.fields.find((each) => each.name === name);
      return field instanceof HTMLSelectElement ? optionOf(field, value) : field;
    });
    const isKnown = LINK_FORMATS.includes(link.get("v") ?? "") && optionOf(this.op, op);
    if (!(fits && isKnown && ifAllowed(() => decodeURIComponent(text)))) return { ...this.blank, unread: text };
    // A change in a link for one rule set stays with that one.
    const changes = link.getAll("with").map((each) => (rules && !/^[^=]*:/.test(each) ? `${rules}:${each}` : each));
    return { op, rules, fields: Object.fromEntries(given), changes, house: link.get("house") ?? "" };
  }

  /** @param {Question} question */
  describe({ op, fields }) {
    const label = optionOf(this.op, op)?.text;
    const texts = this.#fieldsOf(op).flatMap((field) => (isBox(field) ? [] : (fields[field.name] ?? [])));
    return `${label}: ${texts.join("; ") || "no cards yet"}`.slice(0, 80);
  }
}
