"""Draw the interview that finds out which rules a table plays."""

import json
from collections.abc import Mapping
from itertools import groupby
from typing import TypedDict

from kaluki.operations.fields import Json
from kaluki.operations.interview import sitting
from kaluki.operations.interview.changing import that_still_apply
from kaluki.operations.interview.sitting import AnsweredQuestion, QuestionJson
from kaluki.operations.services.interview import Clash, InterviewReply, InterviewRequest, interview
from kaluki.operations.services.rules import NamedRuleJson
from kaluki.protocol.oracle import Oracle
from kaluki.site.live.controls import button, checkbox, labelled
from kaluki.site.live.markup import Html, bullets, fold, join, prose, tag
from kaluki.site.live.problems import problem
from kaluki.site.live.rule_changes import marked_as_unchecked
from kaluki.site.live.rulings import Renderer
from kaluki.wording import count


class Interviewed(TypedDict):
    html: Html
    file: str | None
    answers: list[tuple[str, str]]


def answer(oracle: Oracle, render: Renderer, message: Json) -> Interviewed:
    """Draw the next step.

    `again` names a question to repeat, and `changed` one that has just been answered. `in_words`
    has answers that were on no list. `goes_on` asks for more than the short interview.
    """
    answers = that_still_apply(dict(message["answers"]), message.get("changed"))
    request = InterviewRequest(answers, done=message["done"], short=not message.get("goes_on"))
    reply = interview(request)
    asked = reply.reply["asked"] if isinstance(reply, Clash) else reply["asked"]
    in_words = {each["id"]: message.get("in_words", {}).get(each["id"]) for each in asked}
    own = {q["id"]: f"{q['asks']} {words}" for q in asked if (words := in_words[q["id"]])}
    shown = tag("ol", (_answered(each, in_words[each["id"]]) for each in asked))
    so_far = fold("", f"Your answers ({len(asked)})", shown, id="answers") if asked else None
    file = None if isinstance(reply, Clash) else reply["file"] + _as_clauses(own)
    if again := next((each for each in asked if each["id"] == message.get("again")), None):
        top = _once_more(answers, again, in_words[again["id"]])
    elif isinstance(reply, Clash):
        top = _clash(reply)
    elif "question" not in reply:
        top = _result(render, reply, own, file or "")
    elif "house_rules" in reply["question"]:
        top = _house_rules(reply["question"], {})
    else:
        top = join(_question(reply["question"]), _progress(render, reply))
    return {"html": join(top, so_far), "file": file, "answers": [*answers.items()]}


def _once_more(answers: Mapping[str, str], again: AnsweredQuestion, in_words: str | None) -> Html:
    keep = tag("p.actions", button("Leave it as it is", "again", "", "small.quiet"))
    if again["id"] != sitting.HOUSE_RULES:
        was = tag("p.rule", f"You said: {in_words or again['answer']}")
        return join(_question(again), was, keep)
    others = {id: given for id, given in answers.items() if id != sitting.HOUSE_RULES}
    reply = interview(InterviewRequest(others, done=True))
    if isinstance(reply, Clash):
        return _clash(reply)
    ticked = (each.partition("=") for each in again["answer"].split(", "))
    return join(_house_rules(reply["question"], {name: given for name, _, given in ticked}), keep)


def _clash(reply: Clash) -> Html:
    answers = tag("ul", (_answered(each, None) for each in reply.reply["clash"]))
    return join(problem("These answers cannot all hold. Change one of them."), answers)


def _as_clauses(own: Mapping[str, str]) -> str:
    """Write answers that were on no list as clauses with a sentence and no formula."""
    sentences = {id: json.dumps(_one_line(words), ensure_ascii=False) for id, words in own.items()}
    return "".join(f"\n[clause.our-{id}]\nsays = {says}\n" for id, says in sentences.items())


def _one_line(words: str) -> str:
    """Return the words on one line, less what a rule file would refuse or take for a blank."""
    kept = (each if each.isprintable() and each not in "{}" else " " for each in words)
    return " ".join("".join(kept).split())


def _answered(each: AnsweredQuestion, in_words: str | None) -> Html:
    label = f"Change: {each['asks']}"
    change = button("Change", "again", each["id"], "small.quiet", aria_label=label)
    said = tag("strong", in_words or _in_brief(each))
    return tag("li", prose(each["asks"]), " ", said, " ", change)


def _in_brief(answered: AnsweredQuestion) -> str:
    """Return an answer, but only the number of any ticked rules, whose names mean little."""
    if answered["id"] != sitting.HOUSE_RULES or answered["answer"] in answered["options"]:
        return answered["answer"]
    return f"{count(len(answered['answer'].split(', ')), 'rule')} ticked"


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


def _house_rules(question: QuestionJson, ticked: Mapping[str, str]) -> Html:
    parts = (
        tag("fieldset", tag("legend", part), [_tick_box(rule, ticked) for rule in rules])
        for part, rules in groupby(question["house_rules"], lambda rule: rule["part"])
    )
    fields = parts, tag("p.actions", tag("button", "Finish"))
    form = tag("form.catalogue", fields, id="ticked", data_action="typed", data_id=question["id"])
    return join(tag("p.asked", question["asks"]), form)


def _tick_box(rule: NamedRuleJson, ticked: Mapping[str, str]) -> Html:
    label = checkbox(rule["says"], "rule", value=rule["name"], checked=rule["name"] in ticked)
    if rule["takes"] is None:
        return label
    is_number = isinstance(rule["takes"], int)
    mode = "numeric" if is_number else "text"
    given = ticked.get(rule["name"]) or rule["takes"]
    field = tag("input", name=rule["name"], value=given, inputmode=mode, maxlength=4)
    return join(label, tag("label.field.takes", "Our number" if is_number else "Our rank", field))


def _result(render: Renderer, reply: InterviewReply, own: Mapping[str, str], file: str) -> Html:
    name = reply["nearest"]
    nearest = tag("a", render.titles([name]), href=render.chapter(name))
    unchecked = map(marked_as_unchecked, own.values())
    sentences = [*reply["differences"], *unchecked]
    heading = f"You did not say, so we assumed {count(len(reply['assumed']), 'rule')}"
    assumed = [each["says"] for each in reply["assumed"]]
    more = count(reply["skipped"], "more question")
    finer = f"The rest is taken to be as in that game. Up to {more} would check it. "
    go_on = tag("p.rule", finer, button("Go on", "goOn", "", "small.quiet"))
    return tag(
        "div.ruling.yes",
        tag("p.verdict", "You play ", nearest, ", except that:" if sentences else "."),
        bullets(sentences),
        tag("p.actions", button("Use these rules on this site", "keep")),
        go_on if reply["skipped"] else None,
        fold("", heading, bullets(assumed)) if assumed else None,
        fold("", "The rule file", tag("pre", file)),
    )
