"""Draw the interview that finds out which rules a table plays."""

import json
from collections.abc import Mapping
from itertools import groupby
from typing import TypedDict

from kaluki.operations.fields import Json
from kaluki.operations.interview import sitting
from kaluki.operations.interview.sitting import AnsweredQuestion, QuestionJson
from kaluki.operations.services.interview import Clash, InterviewReply, InterviewRequest, interview
from kaluki.operations.services.rules import NamedRuleJson
from kaluki.protocol.oracle import Oracle
from kaluki.site.live.controls import button, checkbox, labelled
from kaluki.site.live.markup import Html, bullets, fold, join, prose, tag
from kaluki.site.live.problems import problem
from kaluki.site.live.rulings import Renderer
from kaluki.wording import count


class Interviewed(TypedDict):
    html: Html
    file: str | None


def answer(oracle: Oracle, render: Renderer, message: Json) -> Interviewed:
    """Draw the next step. `again` names a question to repeat; `in_words` has unlisted answers."""
    reply = interview(InterviewRequest(dict(message["answers"]), done=message["done"]))
    asked = reply.reply["asked"] if isinstance(reply, Clash) else reply["asked"]
    in_words = {each["id"]: message.get("in_words", {}).get(each["id"]) for each in asked}
    own = {q["id"]: f"{q['asks']} {words}" for q in asked if (words := in_words[q["id"]])}
    shown = tag("ol", (_answered(each, in_words[each["id"]]) for each in asked))
    so_far = fold("", f"Your answers ({len(asked)})", shown, id="answers") if asked else None
    file = None if isinstance(reply, Clash) else reply["file"] + _as_clauses(own)
    if again := next((each for each in asked if each["id"] == message.get("again")), None):
        was = tag("p.rule", f"You said: {in_words[again['id']] or again['answer']}")
        top = join(_question(again), was)
    elif isinstance(reply, Clash):
        clash = tag("ul", (_answered(each, None) for each in reply.reply["clash"]))
        top = join(problem("These answers cannot all hold. Change one of them."), clash)
    elif "question" not in reply:
        top = _result(render, reply, own, file or "")
    elif "house_rules" in reply["question"]:
        top = _house_rules(reply["question"])
    else:
        top = join(_question(reply["question"]), _progress(render, reply))
    return {"html": join(top, so_far), "file": file}


def _as_clauses(own: Mapping[str, str]) -> str:
    """Write answers that were on no list as clauses with a sentence and no formula."""
    sentences = {id: json.dumps(_one_line(words), ensure_ascii=False) for id, words in own.items()}
    return "".join(f"\n[clause.our-{id}]\nsays = {says}\n" for id, says in sentences.items())


def _one_line(words: str) -> str:
    """Return the words on one line, less what a rule file would refuse or take for a blank."""
    kept = (each if each.isprintable() and each not in "{}" else " " for each in words)
    return " ".join("".join(kept).split())


def _answered(each: AnsweredQuestion, in_words: str | None) -> Html:
    # These two are asked again by the interview itself, with what they need.
    action = "forget" if each["id"] in (sitting.GAME, sitting.HOUSE_RULES) else "again"
    label = f"Change: {each['asks']}"
    change = button("Change", action, each["id"], "small.quiet", aria_label=label)
    said = tag("strong", in_words or each["answer"])
    return tag("li", prose(each["asks"]), " ", said, " ", change)


def _question(question: QuestionJson) -> Html:
    id, options = question["id"], question["options"]
    buttons = (button(each[0].upper() + each[1:], "answer", each, data_id=id) for each in options)
    if "numbers" in question:
        field = tag("input", name="number", inputmode="numeric", maxlength=9, required=True)
    else:
        field = tag("input", name="words", maxlength=200, required=True, autocomplete="off")
    fields = labelled("Something else", field), tag("button.quiet", "Answer")
    sends = {"data_action": "typed", "data_value": sitting.UNKNOWN, "data_id": id}
    form = None if id == sitting.GAME else tag("form.inline", fields, id=f"ask-{id}", **sends)
    return join(tag("p.asked", prose(question["asks"])), tag("p.actions", buttons), form)


def _progress(render: Renderer, reply: InterviewReply) -> Html:
    to_go = f"At most {reply['left']} to go."
    if not reply["asked"]:
        return tag("p.rule", to_go)
    if reply["narrowed"]:
        to_go = f"So far this is nearest to {render.titles([reply['nearest']])}. {to_go}"
    return tag("p.rule", f"{to_go} ", button("Skip the rest", "done", "", "small.quiet"))


def _house_rules(question: QuestionJson) -> Html:
    parts = (
        tag("fieldset", tag("legend", part), map(_tick_box, rules))
        for part, rules in groupby(question["house_rules"], lambda rule: rule["part"])
    )
    fields = parts, tag("p.actions", tag("button", "Finish"))
    form = tag("form.catalogue", fields, id="ticked", data_action="typed", data_id=question["id"])
    return join(tag("p.asked", question["asks"]), form)


def _tick_box(rule: NamedRuleJson) -> Html:
    label = checkbox(rule["says"], "rule", value=rule["name"])
    if rule["takes"] is None:
        return label
    is_number = isinstance(rule["takes"], int)
    mode = "numeric" if is_number else "text"
    field = tag("input", name=rule["name"], value=rule["takes"], inputmode=mode, maxlength=4)
    return join(label, tag("label.field.takes", "Our number" if is_number else "Our rank", field))


def _result(render: Renderer, reply: InterviewReply, own: Mapping[str, str], file: str) -> Html:
    name = reply["nearest"]
    nearest = tag("a", render.titles([name]), href=render.chapter(name))
    unchecked = (f"{words} (In words only, so it is not checked.)" for words in own.values())
    sentences = [*reply["differences"], *unchecked]
    heading = f"You did not say, so we assumed {count(len(reply['assumed']), 'rule')}"
    assumed = [each["says"] for each in reply["assumed"]]
    return tag(
        "div.ruling.yes",
        tag("p.verdict", "You play ", nearest, ", except that:" if sentences else "."),
        bullets(sentences),
        tag("p.actions", button("Use these rules on this site", "keep")),
        fold("", heading, bullets(assumed)) if assumed else None,
        fold("", "The rule file", tag("pre", file)),
    )
