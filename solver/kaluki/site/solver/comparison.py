"""Draw how two rule sets differ."""

from kaluki.operations.explaining.grouping import grouped
from kaluki.proofs.questions.compare import Compared, Difference, Pair, explanations_of
from kaluki.site.live.figures import Figures
from kaluki.site.live.markup import Html, coded, fold, join, table, tag
from kaluki.site.live.own_rules import carried


def differences_between(figures: Figures, pair: Pair, compared: Compared, are_open: bool) -> Html:
    parts = []
    if proved := [scope for scope in compared["agree"] if scope in ("meld", "opening")]:
        scopes = " and every ".join(proved)
        parts.append(tag("p", f"Z3 proves that the two agree on every {scopes}."))
    found = compared["differences"]
    parts += [_difference(figures, pair, each, are_open) for each in found if each["request"]]
    rows = [
        [coded(each["title"]), *(version["summary"] for version in each["versions"])]
        for each in found
        if not each["request"]
    ]
    if rows:
        headings = ["Also", *(rules.title for rules in pair)]
        parts.append(table(headings, rows, f"Other differences of {pair[1].title}"))
    return join(parts)


def _difference(figures: Figures, pair: Pair, difference: Difference, is_open: bool) -> Html:
    request, title, side = difference["request"], difference["title"], difference["refused_by"]
    assert request
    for rules in pair:
        figures.check(rules, request)
    names = [rules.name for rules in pair]
    groups = grouped(dict(zip(names, explanations_of(difference, pair), strict=True)))
    linked = pair[1] if carried(pair[1]) else pair[0]
    figure = figures.figure(linked, request, figures.render.groups(groups), is_for_all=True)
    heading = title if side is None else f"{pair[side].title}: {title}"
    return fold("edge", coded(heading), figure, open=is_open)
