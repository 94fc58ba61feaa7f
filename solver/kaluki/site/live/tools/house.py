"""Apply an edit from the House rules page, and draw the rules that come of it."""

import base64
from typing import TypedDict

from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import editing, house_form, own_rules
from kaluki.site.live.controls import button
from kaluki.site.live.links import link_with, rules_in_link
from kaluki.site.live.markup import Html, bullets, coded, fold, join, prose, tag
from kaluki.site.live.own_rules import OwnRules
from kaluki.site.live.problems import Refused, problem, without_its_line
from kaluki.site.live.question_form import house_questions
from kaluki.site.live.rule_changes import exceptions_to
from kaluki.site.live.rulings import Renderer
from kaluki.site.live.summary import summary_of
from kaluki.text.inherited import ON_THE_PAGE, inherited_fines
from kaluki.wording import sentence


class Edited(TypedDict):
    own: OwnRules
    link: str
    overview: Html
    editor: Html
    questions: Html
    sheet: Html


class Offered(TypedDict):
    own: OwnRules
    html: Html


def answer(oracle: Oracle, render: Renderer, message: Json) -> Edited | Refused:
    edit, form = message["edit"], message["fields"]
    try:
        rules = _edited(oracle, message["text"], edit, form)
    except InputError as error:
        is_of_the_text = edit in ("", "text", "file")
        said = str(error) if is_of_the_text else _without_place(error)
        line = error.line if is_of_the_text else 0
        return {"error": problem(coded(sentence(said))), "line": line}
    return {
        "own": own_rules.describe(rules),
        "link": link_with(rules.text),
        "overview": join(house_form.title_form(rules), _differences(render, rules)),
        "editor": house_form.editor(rules, render.root),
        "questions": house_questions(rules, render.root),
        "sheet": join(tag("p.verdict", rules.title), summary_of(rules)),
    }


def _edited(oracle: Oracle, text: str, edit: str, form: Json) -> RuleSet:
    if edit == "start":
        return own_rules.from_text(editing.new_file(oracle.find(form["rules"])))
    if edit == "file":
        return own_rules.from_bytes(base64.b64decode(form["data"]))
    if edit == "text":
        return own_rules.from_text(form["text"])
    rules, value = own_rules.from_text(text), form.get("value", "")
    if edit == "title":
        text = editing.with_title(rules, form["title"])
    elif edit == "set":
        text = editing.with_setting(rules, form["key"], value)
    elif edit == "use":
        text = editing.with_named_rule(rules, form["rule"], "on" in form, value)
    elif edit == "clause":
        parts = (form[name] for name in ("clause", "scope", "says", "requires"))
        text = editing.with_clause(rules, *parts)
    elif edit == "remove":
        text = editing.without_clause(rules, form["clause"])
    return own_rules.from_text(text)


def _without_place(error: InputError) -> str:
    """Word an error without the file's line and key, which would distract beside a field."""
    said = str(without_its_line(error))
    return said.removeprefix("requires: ").removeprefix("says: ")


def _differences(render: Renderer, rules: RuleSet) -> Html:
    if not (base := rules.parent):
        return tag("p", "These rules stand by themselves.")
    sentences = exceptions_to(base, rules)
    game = tag("a", base.title, href=render.chapter(base.name))
    fines = [tag("p.rule", each) for each in inherited_fines(rules, ON_THE_PAGE)]
    if not sentences:
        return join(tag("p", "So far, this is just ", game, "."), fines)
    changes = bullets(map(prose, sentences))
    return join(tag("p", "This is ", game, ", except that:"), changes, fines)


def offer(oracle: Oracle, render: Renderer, message: Json) -> Offered:
    """Show the rules that a link carries, without keeping them."""
    rules = own_rules.unpacked(rules_in_link(message["link"]))
    adopt = button("Make these our rules", "adopt")
    html = tag(
        "div.example",
        tag("p.who", "The rules in this link"),
        tag("p.verdict", rules.title),
        _differences(render, rules),
        fold("edge", "Their summary sheet", summary_of(rules), id="offered-sheet"),
        fold("edge", "The rule file, with its formulas", tag("pre", rules.text), id="offered-file"),
        tag("p.actions", adopt, button("No, thanks", "decline", look="quiet")),
    )
    return {"own": own_rules.describe(rules), "html": html}
