"""Chart the totals over the evening, against the limit, the target or the starting coins."""

from collections.abc import Iterator, Sequence

from kaluki.operations.scores import Totals
from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score import NightTotals
from kaluki.site.live.markup import Html, tag
from kaluki.wording import listed

_WIDTH, _HEIGHT, _MARGIN, _LABELS = 340, 84, 7, 30


def _line_that_matters(sheet: Sheet) -> tuple[int | None, str]:
    rules = sheet.latest_header.rules
    if isinstance(sheet.totals, NightTotals):
        return sheet.rules["coins.start"], "Each began with {}."
    if rules.matters("match.limit"):
        return rules["match.limit"], "Over {} is out."
    if rules.matters("match.target"):
        return rules["match.target"], "The match ends at {}."
    return None, ""


def _who_leads(sheet: Sheet) -> str:
    totals, rules = sheet.totals, sheet.rules
    is_low_best = not isinstance(totals, NightTotals) and rules["score.method"] == "losers"
    gone = {*totals.out, *totals.away}
    playing = {seat: figure for seat, figure in enumerate(totals.figures) if seat not in gone}
    if totals.winners or len(set(playing.values())) < 2:
        return ""
    best = (min if is_low_best else max)(playing.values())
    leaders = [totals.players[seat] for seat in playing if playing[seat] == best]
    return f"{listed(leaders)} {'lead' if leaders[1:] else 'leads'}."


def _course(totals: Totals, seat: int) -> Iterator[tuple[int, int]]:
    """Yield a player's total at the start and after each entry, while they are at the table."""
    first = totals.rows[0]
    if seat not in first.get("away", ()):
        yield 0, first["totals"][seat] - first["points"][seat]
    for number, row in enumerate(totals.rows, 1):
        if seat not in row.get("away", ()):
            yield number, row["totals"][seat]


def chart(sheet: Sheet) -> Html | None:
    totals, (line, about_the_line) = sheet.totals, _line_that_matters(sheet)
    courses = [[*_course(totals, seat)] for seat in range(len(totals.players)) if totals.rows]
    figures = [figure for course in courses for _, figure in course]
    if not figures:
        return None
    figures += [] if line is None else [line]
    low, high = min(figures), max(*figures, min(figures) + 1)

    def height(figure: int) -> int:
        return round(_HEIGHT - _MARGIN - (figure - low) / (high - low) * (_HEIGHT - 2 * _MARGIN))

    def across(number: int) -> int:
        return round(_LABELS + number / len(totals.rows) * (_WIDTH - _LABELS - _MARGIN))

    def drawn(seat: int, course: Sequence[tuple[int, int]]) -> Html:
        points = [(across(number), height(figure)) for number, figure in course]
        path = tag("polyline", points=" ".join(f"{x},{y}" for x, y in points))
        end = (tag("circle", cx=x, cy=y, r=3) for x, y in points[-1:])
        return tag(f"g.seat-{seat}", path, end)

    level = high if line is None else line
    dashes = tag("line", x1=_LABELS, x2=_WIDTH, y1=height(level), y2=height(level))
    marks = [level, low] if height(low) - height(level) > 2 * _MARGIN else [level]
    numbers = (tag("text", str(each), x=_LABELS - 4, y=height(each) + 3) for each in marks)
    lines = (drawn(seat, course) for seat, course in enumerate(courses))
    picture = tag(
        "svg",
        None if line is None else dashes,
        numbers,
        lines,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label="The totals over the evening. The sheet below has the numbers.",
    )
    caption = f"{_who_leads(sheet)} {about_the_line.format(line)}".strip()
    return tag("figure.evening", picture, tag("figcaption", caption))
