"""Draw where a sheet stands: the totals, the money, and the open questions behind them."""

import re
from collections.abc import Iterator

from kaluki.formats.sheets.entries import NewRules
from kaluki.operations.rummy.score import MatchTotals
from kaluki.operations.scores import Totals, payments_in_words
from kaluki.operations.stops.score import NightTotals
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.changes import change_text
from kaluki.site.live.controls import button, chip, chip_list
from kaluki.site.live.markup import Html, bullets, fold, join, tag
from kaluki.site.live.problems import problem
from kaluki.site.live.rule_changes import marked_title
from kaluki.site.live.rulings import Renderer
from kaluki.site.live.scoring.chart import chart
from kaluki.site.live.scoring.forms import on_a_line
from kaluki.site.live.scoring.working_sheet import STANDS, WorkingSheet
from kaluki.wording import count, listed, sentence


def _tile(totals: Totals, seat: int, figure: int) -> Html:
    marks = {"wins": totals.winners, "left": totals.away, "out": totals.out}
    mark = next((word for word, seats in marks.items() if seat in seats), "")
    name = tag("span.name", totals.players[seat], tag("span.visually-hidden", ":"))
    return tag(
        f"li.seat-{seat}.{mark}",
        name,
        " ",
        tag("strong", str(figure)),
        mark and tag("small", f" ({mark})"),
    )


def _offers(working: WorkingSheet) -> Iterator[Html]:
    totals = working.sheet.totals
    for seat in sorted(set(totals.may_buy_in) - working.have_chosen()):
        name = totals.players[seat]
        buy_in = button(f"{name} buys in", "enter", "buy-in", data_seat=seat)
        stay_out = button(f"{name} stays out", "enter", "retire", "quiet", data_seat=seat)
        yield tag("p.actions", buy_in, stay_out)


def _stuck_entry(working: WorkingSheet) -> list[Html]:
    line = working.stuck
    return [
        problem(f"The next entry does not fit, so the totals stop here. {working.why}"),
        tag("p.rule", "It reads: ", working.lines[line - 1]),
        tag("p", "All that comes after it is kept, and counts again once it fits."),
        tag(
            "p.actions",
            button("Correct that entry", "correct", str(line), "small"),
            on_a_line("Don't count it", "aside", line),
        ),
    ]


def _questions(working: WorkingSheet) -> Iterator[Html]:
    """Ask about each doubtful entry that nobody has ruled on, as after an import or a change."""
    labels = working.labels
    for line, reasons in working.doubts.items():
        if not working.lines[line - 1].endswith(STANDS):
            counted = f"The totals count {labels.get(line, 'a total')}, which cannot be right."
            yield problem(" ".join([counted, *reasons]))
            correct = button("Correct it", "correct", str(line), "small")
            stands = on_a_line("Count it anyway", "stands", line)
            yield tag("p.actions", correct, stands, on_a_line("Don't count it", "aside", line))


def _settling_up(totals: Totals) -> Html:
    winners = listed(totals.players[seat] for seat in totals.winners)
    if isinstance(totals, NightTotals):
        over, payments = "The night is over.", totals.payments
        heading = "If the coins were tokens, settle up like this:"
    else:
        assert isinstance(totals, MatchTotals)
        over, payments, heading = "The match is over.", totals.accounts["debts"], "To settle up:"
    lines = (f"{each}." for each in payments_in_words(totals.players, payments))
    owed = [tag("p", heading), bullets(lines)] if payments else tag("p", "Nobody owes anything.")
    return tag("div.settling", tag("p.verdict", f"{over} Won by {winners}."), owed)


def standing(working: WorkingSheet) -> Html:
    totals = working.sheet.totals
    aside = sum(map(working.is_put_aside, working.entry_lines))
    return join(
        tag("ul.totals", (_tile(totals, *each) for each in enumerate(totals.figures))),
        chart(working.sheet),
        tag("p.rule", f"The totals leave out {count(aside, 'line')} of the sheet.")
        if aside
        else None,
        _settling_up(totals) if totals.winners else None,
        _questions(working),
        _stuck_entry(working) if working.stuck else None,
        _offers(working),
    )


def heading(render: Renderer, working: WorkingSheet, mine: RuleSet | None) -> Html:
    first, latest = working.sheet.rules, working.sheet.latest_header.rules
    changed = first.changes.keys() - render.find(first.name).changes.keys()
    until = "" if latest is first else ", before the new rules"
    chips = [chip(f"Changed{until}: {first.sentence(k)}", "unchange", k) for k in sorted(changed)]
    title = tag("a", marked_title(latest, mine), href=render.chapter(latest.name))
    begun = None
    if latest is not first:
        link = tag("a", marked_title(first, latest), href=render.chapter(first.name))
        begun = tag("p.rule", "The evening began under ", link, ".")
    return join(tag("p.who", title), begun, chip_list(chips))


def _details(working: WorkingSheet) -> Iterator[str]:
    """Yield the sheet's notes, with labels for line numbers and no advice on writing its text."""
    labels = {
        line: "one entry" if isinstance(entry, NewRules) else words
        for (line, entry), words in zip(working.rows, working.sheet.totals.entries, strict=True)
    }
    for detail in working.sheet.explanation.details:
        about = re.match(r"Line (\d+)", detail)
        if about and int(about[1]) in labels:
            yield sentence(labels[int(about[1])] + detail[about.end() :].replace("`", ""))
        elif not about and "`" not in detail:
            yield detail


def _open_question(rules: RuleSet, key: str) -> Iterator[Html]:
    setting = rules.game.settings[key]
    yield tag("p", tag("strong", setting.asks), " ", rules.sentence(key))
    for other in rules.choices[key].others:
        switch = button("Read it that way", "change", change_text((), key, other), "small.quiet")
        yield tag("p", f"Read another way: {setting.sentence(other)} ", switch)


def _open_questions(rules: RuleSet) -> Html | None:
    items = [
        tag("div.setting", _open_question(rules, key))
        for key in rules.graph.settings("operation.score")
        if rules.choices[key].status == "open" and rules.matters(key)
    ]
    heading = f"Open questions that bear on the score ({len(items)})"
    return fold("edge", heading, items, id="open-questions") if items else None


def accounts(render: Renderer, working: WorkingSheet) -> Html:
    sheet, parts = working.sheet, []
    told = sheet.explanation._replace(details=list(_details(working)), grounds=())
    if told.details or told.otherwise or told.assumptions:
        told = told._replace(summary="The accounts", is_yes=None)
        parts.append(render.among(sheet.totals.players).explanation(sheet.rules.name, told))
    if revision := sheet.reply.get("other_revision"):
        label = "Use the corrected rules" if sheet.header.names_revision else "Keep the old totals"
        parts.append(tag("p.actions", button(label, "revise", str(revision), "quiet")))
    return join(parts, _open_questions(sheet.rules))
