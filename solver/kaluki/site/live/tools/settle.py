"""Answer Settle it. A link holds the whole question, so that is all that the page sends."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from kaluki.errors import InputError, Undecided, quote
from kaluki.operations.explaining.grouping import Group
from kaluki.operations.fields import Flag, Json
from kaluki.operations.services.sides import SidesRequest, asking, rule_sets_asked, side_by_side
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.packing import PREFIX
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import own_rules
from kaluki.site.live.changes import change_chips, changes_to, read_switched_reading
from kaluki.site.live.controls import button, chip, chip_list, other_games
from kaluki.site.live.links import Link, read_link, write_link
from kaluki.site.live.markup import Html, join, prose, tag
from kaluki.site.live.problems import in_plain_words, problem
from kaluki.site.live.rule_changes import changes_between
from kaluki.site.live.rulings import Renderer, asked
from kaluki.site.live.settle_form import RAW, Typed, labels, operations, questions, request_of


class Settled(TypedDict):
    html: Html
    gist: str  # This one line is shown while the ruling is out of sight.
    brief: bool  # If this is true, the page must ask again with `in_full` to get the doubts.
    title: str  # This is the title of any rules that the link carries.


def answer(oracle: Oracle, render: Renderer, message: Json) -> Settled:
    """Draw the ruling. Doubts that take many more searches wait for a message with `in_full`.

    `mine` names the reader's own rules as they are now, if the link has an earlier version of them.
    """
    oracle, link, title = _opened(oracle, message["link"])
    operation = operations().get(link.typed["op"])
    brief = bool(operation and operation.is_slow_to_explain and not message.get("in_full"))
    chips = list(_option_chips(link.typed))
    html, gist = _ruled_or_why_not(oracle, render, link, brief, chips)
    notice = None
    if link.house and (mine := own_rules.named_if_readable(message.get("mine"))):
        notice = _rules_have_changed(oracle, render, link, mine, gist)
        gist = gist and f"By your earlier rules: {gist}"
    html = join(notice, chip_list(chips), html)
    return {"html": html, "gist": gist, "brief": brief, "title": title}


def _rules_have_changed(
    oracle: Oracle, render: Renderer, link: Link, mine: RuleSet, earlier_gist: str
) -> Html:
    _, gist = _ruled_or_why_not(oracle, render, link._replace(rules=mine.name), True, [])
    effect = "The ruling is the same by both." if gist == earlier_gist else f"By the new: {gist}"
    earlier = oracle.find(link.rules)
    return tag(
        "div.doubt.new-rules",
        tag("p", tag("strong", "Your house rules have changed."), " This is by the earlier ones."),
        changes_between(earlier, mine) if earlier.game is mine.game else None,
        tag("p", prose(effect)) if gist else None,
        tag("p.actions", button("Go on by the new rules", "useNewRules")),
    )


def others(oracle: Oracle, render: Renderer, message: Json) -> Json:
    """Draw what the book's games say to a link's question, each in a line."""
    oracle, link, _ = _opened(oracle, message["link"])
    request = request_of(link.typed) or {}
    rule_sets = rule_sets_asked(oracle, SidesRequest(request))
    groups = side_by_side(rule_sets, asking(request, explain=False))["groups"]
    href = f"{render.root}tools/settle.html#{write_link(link._replace(rules=''))}"
    in_full = tag("a.try", "See why, side by side", href=href)
    return {"html": join(render.at_a_glance(groups), in_full)}


def _opened(oracle: Oracle, text: str) -> tuple[Oracle, Link, str]:
    """Read a link. If it carries rules, return an oracle that has them, and their title."""
    link = read_link(text)
    if not link.house:
        return oracle, link, ""
    own = own_rules.unpacked(link.house)
    if link.rules.startswith(PREFIX):
        link = link._replace(rules=own.name)
    return Oracle({own.name: own, **oracle.house}, loader=oracle.find), link, own.title


def _option_chips(typed: Typed) -> Iterator[Html]:
    """Draw a chip for each rare option in use, since the form folds them away."""
    for name, declared in questions()[typed["op"]].items():
        if declared.field.is_rare and typed.get(name, "").strip():
            value = "" if isinstance(declared.field, Flag) else f": {typed[name]}"
            yield chip(declared.field.label + value, "unset", name)


def _in_words(oracle: Oracle, link: Link, error: InputError | Undecided) -> str:
    if error.code == "wrong-game" and link.rules:
        title = oracle.find(link.rules).title
        return f"This is not a question for {title}. Choose other rules, or another question."
    return in_plain_words(error, labels(link.typed["op"]))


def _ruled_or_why_not(
    oracle: Oracle, render: Renderer, link: Link, brief: bool, chips: list[Html]
) -> tuple[Html, str]:
    try:
        return _ruled(oracle, render, link, brief, chips)
    except (InputError, Undecided) as error:
        words = _in_words(oracle, link, error)
        return problem(words), words


def _ruled(
    oracle: Oracle, render: Renderer, link: Link, brief: bool, chips: list[Html]
) -> tuple[Html, str]:
    """Return the ruling and its gist. Add to `chips`, which show even if an error follows."""
    request = request_of(link.typed)
    if request is None:
        return tag("p.rule", "Fill in the question, and the ruling shows here."), ""
    rule_sets = rule_sets_asked(oracle, SidesRequest(request, [link.rules] if link.rules else []))
    changes = [read_switched_reading(text) for text in link.changes]
    for change in changes:
        if not (change.rule_sets or any(map(change.is_for, rule_sets))):
            raise InputError(f"this link changes {quote(change.key)}, which is no rule of the game")
    chips += change_chips(rule_sets, changes)
    changed = [rules.changed(changes_to(rules, changes)) for rules in rule_sets]
    groups = side_by_side(changed, asking(request, explain=not brief))["groups"]
    question = None if link.typed["op"] == RAW else asked(changed[0], request, len(changed) == 1)
    more = other_games(data_link=write_link(link)) if link.rules else None
    return join(question, render.groups(groups), more), _gist(groups)


def _gist(groups: Sequence[Group]) -> str:
    summaries = list(dict.fromkeys(group["summary"] for group in groups))
    if len(summaries) == 1:
        return summaries[0]
    return f"It depends on the game: {' / '.join(each.rstrip('.') for each in summaries)}."
