"""Which rules do we play?"""

from itertools import groupby
from typing import TypedDict

from kaluki.oracle import Oracle
from kaluki.oracle.fields import Json
from kaluki.oracle.interview.sitting import Answered, QuestionJson
from kaluki.oracle.services.interview import Clash, InterviewReply, InterviewRequest, interview
from kaluki.oracle.services.rules import NamedRuleJson
from kaluki.site.live.markup import Html, button, join, prose, tag
from kaluki.site.live.rulings import Renderer, problem
from kaluki.wording import count


class Interviewed(TypedDict):
    html: Html
    file: str | None


def answer(oracle: Oracle, render: Renderer, message: Json) -> Interviewed:
    reply = interview(InterviewRequest(message["answers"], done=message["done"]))
    if isinstance(reply, Clash):
        clash = tag("ul", map(_answered, reply.reply["clash"]))
        return {"html": join([problem("These answers cannot all hold"), clash]), "file": None}
    heading = tag("summary", f"Your answers ({len(reply['asked'])})")
    asked = tag("details", heading, tag("ol", map(_answered, reply["asked"])))
    if "question" not in reply:
        top = _result(render, reply)
    elif "house_rules" in reply["question"]:
        top = _house_rules(reply["question"])
    else:
        top = join([_question(reply["question"]), _progress(render, reply)])
    return {"html": join([top, asked if reply["asked"] else None]), "file": reply["file"]}


def _answered(each: Answered) -> Html:
    change = button("Change", "forget", each["id"], "small.quiet")
    return tag("li", prose(each["asks"]), " ", tag("strong", each["answer"]), " ", change)


def _question(question: QuestionJson) -> Html:
    buttons = (
        button(option[0].upper() + option[1:], "answer", option, data_id=question["id"])
        for option in question["options"]
    )
    parts = [tag("p.asked", prose(question["asks"])), tag("p.actions", buttons)]
    if "numbers" in question:
        field = tag("input", name="number", inputmode="numeric", maxlength=9, required=True)
        label = tag("label.field", "Something else", field)
        parts.append(tag("form.inline", label, tag("button", "Answer"), data_id=question["id"]))
    return join(parts)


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
    finish = tag("p.actions", tag("button", "Finish"))
    form = tag("form.catalogue", parts, finish, data_id=question["id"])
    return join([tag("p.asked", question["asks"]), form])


def _tick_box(rule: NamedRuleJson) -> Html:
    box = tag("input", type="checkbox", name="rule", value=rule["name"])
    label = tag("label.flag", box, rule["says"])
    if rule["takes"] is None:
        return label
    is_number = isinstance(rule["takes"], int)
    mode = "numeric" if is_number else "text"
    field = tag("input", name=rule["name"], value=rule["takes"], inputmode=mode, maxlength=4)
    return join([label, tag("label.field.takes", "Our number" if is_number else "Our rank", field)])


def _result(render: Renderer, reply: InterviewReply) -> Html:
    name = reply["nearest"]
    nearest = tag("a", render.titles([name]), href=render.chapter(name))
    verdict = tag(
        "p.verdict", "You play ", nearest, ", except that:" if reply["differences"] else "."
    )
    differences = tag("ul", (tag("li", each) for each in reply["differences"]))
    heading = f"You did not say, so we assumed {count(len(reply['assumed']), 'rule')}"
    assumed = tag("ul", (tag("li", each["says"]) for each in reply["assumed"]))
    return tag(
        "div.ruling.yes",
        verdict,
        differences,
        tag("p.actions", button("Use these rules on this site", "keep")),
        tag("details", tag("summary", heading), assumed) if reply["assumed"] else None,
        tag("details", tag("summary", "The rule file"), tag("pre", reply["file"])),
    )
