"""Draw the sheet entry by entry, and show plainly which entries count."""

from collections.abc import Iterator

from kaluki.formats.sheets.entries import Leave, NewRules, RetireEntry
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, join, table_of, tag
from kaluki.site.live.scoring.fields import short_name
from kaluki.site.live.scoring.working_sheet import NOT_COUNTED, WorkingSheet

_SHOWN_AS = {"retire": "stays out", "buy-in": "buys in"}


def history(working: WorkingSheet) -> Html | None:
    rows = sorted([*_counted(working), *_not_counted(working)], key=lambda row: row[0])
    if not rows:
        return None
    players = working.sheet.totals.players
    names = (tag("th", short_name(each, players), scope="col", abbr=each) for each in players)
    headings = [tag("th", "After", scope="col"), *names]
    label = "Each hand's points, and the running totals"
    return join(
        tag("h2", "The sheet"),
        tag("p.rule", "Tap an entry to correct, move or remove it, or to put a hand before it."),
        table_of(headings, (row for _, row in rows), label),
    )


def _opener(label: str, name: str, line: int) -> Html:
    label = _SHOWN_AS.get(label, label)
    spoken = f"Correct {name}" if label in name else f"Correct {label}, {name}"
    opens = button(label, "correct", str(line), "small.quiet", aria_label=spoken)
    return tag("th", opens, scope="row")


def _note(working: WorkingSheet, *words: Html | str) -> Html:
    return tag("td.note", words, colspan=len(working.sheet.totals.players))


def _counted(working: WorkingSheet) -> Iterator[tuple[int, Html]]:
    totals, doubts = working.sheet.totals, working.doubts
    for row, words, (line, entry) in zip(totals.rows, totals.entries, working.rows, strict=True):
        cells = [totals.cell(row, seat) for seat in range(len(totals.players))]
        if isinstance(entry, Leave | RetireEntry):
            cells[entry.seat] = "left" if isinstance(entry, Leave) else "out", cells[entry.seat][1]
        figures = (tag("td", tag("small.points", points), " ", total) for points, total in cells)
        name = row["label"] if isinstance(entry, NewRules) else words
        yield line, tag("tr", _opener(row["label"], name, line), figures)
        if reasons := doubts.get(line):
            badge = tag("span.badge", "counted, though in doubt")
            yield line, tag("tr", tag("td"), _note(working, badge, f" {' '.join(reasons)}"))


def _not_counted(working: WorkingSheet) -> Iterator[tuple[int, Html]]:
    for line in working.entry_lines:
        text = working.lines[line - 1].removeprefix(NOT_COUNTED)
        if working.is_put_aside(line) or 0 < working.stuck <= line:
            is_aside = working.is_put_aside(line)
            label, why = ("aside", "not counted") if is_aside else ("waits", "not counted yet")
            note = _note(working, tag("span.badge", why), " ", tag("s", text))
            yield line, tag("tr", _opener(label, text, line), note)
