"""Which rules do we play?"""

from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.site.live.markup import Html, button, join, prose, tag
from kaluki.site.live.rulings import Painter, problem


def answer(oracle: Oracle, paint: Painter, message: Reply) -> Reply:
    reply = oracle.ask({"op": "interview", **message})
    if "clash" in reply:
        clash = tag("ul", map(_answered, reply["clash"]))
        return {"html": join([problem("These answers cannot all hold"), clash])}
    heading = tag("summary", f"Your answers ({len(reply['asked'])})")
    asked = tag("details", heading, tag("ol", map(_answered, reply["asked"])))
    top = _question(reply) if "question" in reply else _result(paint, reply)
    return {"html": join([top, asked if reply["asked"] else None]), "file": reply["file"]}


def _answered(each: Reply) -> Html:
    change = button("Change", "forget", each["id"], "small.quiet")
    return tag("li", prose(each["asks"]), " ", tag("strong", each["answer"]), " ", change)


def _question(reply: Reply) -> Html:
    id, options = reply["question"]["id"], reply["question"]["options"]
    buttons = (button(o[0].upper() + o[1:], "answer", o, data_id=id) for o in options)
    left = tag("p.rule", f"At most {reply['left']} to go.")
    return join([tag("p.asked", prose(reply["question"]["asks"])), tag("p.actions", buttons), left])


def _result(paint: Painter, reply: Reply) -> Html:
    nearest = tag("a", paint.titles([reply["nearest"]]), href=f"../games/{reply['nearest']}.html")
    verdict = tag(
        "p.verdict", "You play ", nearest, ", except that:" if reply["differences"] else "."
    )
    differences = tag("ul", (tag("li", each) for each in reply["differences"]))
    return tag("div.ruling.yes", verdict, differences, tag("pre", reply["file"]))
