"""Settle it."""

from kaluki.cards import names, read_cards
from kaluki.errors import InputError, Undecided
from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.site.live import links
from kaluki.site.live.markup import Html, button, join, tag
from kaluki.site.live.rulings import Painter, problem

_CARD_FIELDS = ("cards", "meld", "hand", "took", "leads", "after", "melds", "table", "hands")


def open_link(oracle: Oracle, paint: Painter, message: Reply) -> Reply:
    form = links.read_link(message["link"])
    if form.get("rules"):
        form["rules"] = oracle.find(form["rules"]).name
    return {"form": form}


def answer(oracle: Oracle, paint: Painter, form: Reply) -> Reply:
    """A best play's doubts take many more searches, so its verdicts go out ahead of them."""
    brief = form["op"] == "best" and not form.get("in_full")
    chips = [button(f"{change} ✕", "unchange", change, "small") for change in form.get("with", ())]
    changed = tag("p.changes", "Changed rules: ", chips) if chips else None
    try:
        ruled = _ruled(oracle, paint, form, brief)
    except (InputError, Undecided) as error:
        ruled = problem(str(error))
    return {"html": join([changed, ruled]), "link": links.write_link(form), "brief": brief}


def _ruled(oracle: Oracle, paint: Painter, form: Reply, brief: bool) -> Html:
    request = links.request_of(form)
    if request is None:
        return tag("p.rule", "Tap or type the cards, and the ruling shows here.")
    groups = oracle.ask({**request, "explain": not brief})["groups"]
    asked = None if form["op"] == "raw" else paint.asked(_spelled(request["request"]))
    return join([asked, paint.groups(groups)])


def _spelled(request: Reply) -> Reply:
    """With the cards in their standard spelling, so that they can be drawn."""

    def spelled(text: str) -> str:
        groups = map(read_cards, text.replace("|", "/").split("/"))
        return " / ".join(" ".join(names(cards)) for cards in groups if cards)

    return {**request, **{key: spelled(request[key]) for key in _CARD_FIELDS if request.get(key)}}
