"""The `sheet` operation adds up a score sheet. It can also start one, and add a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

from kaluki.errors import InputError, line_place
from kaluki.formats.grid import POINTS, TOTALS
from kaluki.formats.header import Header, header_text
from kaluki.formats.names import check_names
from kaluki.formats.sheets.entries import Entry, Round
from kaluki.formats.sheets.reading import NumberedEntry, SheetReading, readings
from kaluki.formats.sheets.writing import line_by_name
from kaluki.operations.context import Context
from kaluki.operations.explaining.answers import as_answer, explain
from kaluki.operations.fields import Flag, Json, ListOf, OneOf, Step, Text, require_at_most
from kaluki.operations.operation import Operation, Service
from kaluki.operations.registry import operation_under
from kaluki.operations.replies import Count, Explanation
from kaluki.operations.requests import Changes, RulesName, missing
from kaluki.operations.scores import MOST_ENTRIES, Totals, standing_in_words
from kaluki.operations.services.referee import open_document
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.rulesets import revisions
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet

_TextBySeat = Annotated[list[str] | None, ListOf(Text(), MOST_PLAYERS)]
_GRIDS = {POINTS: "each hand's points", TOTALS: "running totals"}
_GRID = OneOf(lambda: _GRIDS).as_option("What the numbers of a grid are.")


@dataclass
class SheetRequest:
    sheet: Annotated[str | None, Text()] = None
    players: _TextBySeat = None  # They start a new sheet.
    hand: _TextBySeat = None  # It adds a hand, from what was typed for each seat.
    line: Annotated[str | None, Text()] = None  # It adds a whole line instead.
    rules: RulesName = None
    with_: Changes = None
    grid: Annotated[str | None, _GRID] = None
    csv: Annotated[bool, Flag().as_option("Print the sheet as CSV, for a spreadsheet.")] = False


class SheetReply(TypedDict):
    """The reply also has every field of a `score` reply."""

    line: NotRequired[Count]
    rules: str
    revision: Count
    sheet: str
    notes: list[str]  # They say how the sheet was read.
    csv: NotRequired[str]
    corrected: NotRequired[list[revisions.Correction]]  # They come only if the totals now differ.


class Sheet(NamedTuple):
    header: Header
    entries: Sequence[NumberedEntry]
    totals: Totals
    explanation: Explanation
    reply: Json

    @property
    def rules(self) -> RuleSet:
        return self.header.rules


class _Added(NamedTuple):
    reading: SheetReading
    request: Any
    totals: Totals


def _text(context: Context, request: SheetRequest) -> str:
    if request.players is not None:
        rules = context.rules_for(request.rules, request.with_)
        text = header_text("scores", rules.name, rules, check_names(request.players))
    elif request.sheet is not None:
        text = request.sheet
    else:
        raise missing("sheet")
    line = request.line
    if request.hand is not None:
        header, _ = open_document(context, text, "scores", request.rules, request.with_)
        line = line_by_name("hand", header.players, request.hand)
    return text if line is None else f"{text.rstrip()}\n{line}\n"


def _bearing_corrections(rules: RuleSet) -> list[revisions.Correction]:
    bearing = rules.graph.settings("operation.score")
    return [each for each in revisions.corrections(rules) if each["key"] in bearing]


def _since_corrected(
    rules: RuleSet, score: Operation[Any, Any], request: object, totals: Totals
) -> list[str]:
    """Return notes on any other totals that today's rules would give a stored sheet."""
    if not (corrected := _bearing_corrections(rules)):
        return []
    try:
        today = score.rule(revisions.as_corrected(rules), request)
        if score.outcome_in(score.reply(today)) == score.outcome_in(score.reply(totals)):
            return []
        would_be = score.lone_summary(today)
    except InputError as error:
        would_be = f"It could not be added up: {error.message}."
    return [
        f"This sheet is added up under revision {rules.revision} of the rules, since corrected.",
        *map(revisions.correction_in_words, corrected),
        f"With the line `revision: {revisions.latest_revision()}` in its heading: {would_be}",
    ]


def _added(header: Header, reading: SheetReading) -> _Added:
    steps: list[Step[Entry]] = []
    dealer = header.dealer
    for line, entry in reading.entries:
        if isinstance(entry, Round):
            entry, dealer = entry._replace(dealer=dealer), None
        steps.append(Step(line_place(line.number), entry))
    require_at_most("hands", len(steps), MOST_ENTRIES)
    score = operation_under(header.rules, "score")
    request = score.request_type(players=header.players, hands=steps)
    return _Added(reading, request, score.rule(header.rules, request))


def _the_reading_that_fits(header: Header, ways: Sequence[SheetReading]) -> _Added:
    """Add up a grid by the reading that makes the fewest hands impossible, or else ask."""
    fitting, errors = [], []
    for reading in ways:
        try:
            fitting.append(_added(header, reading))
        except InputError as error:
            errors.append(error)
    if not fitting:
        raise max(errors, key=lambda error: error.line)
    fewest = min(len(each.totals.flags) for each in fitting)
    fitting = [each for each in fitting if len(each.totals.flags) == fewest]
    ends = [each.totals.rows[-1]["totals"] if each.totals.rows else [] for each in fitting]
    if ends[1:] and ends[0] != ends[1]:
        hint = " ".join(
            f"With `grid: {each.reading.grid}` above it, or --grid {each.reading.grid}, "
            f"it ends {standing_in_words(each.totals, end)}"
            for each, end in zip(fitting, ends, strict=True)
        )
        problem = f"does this grid hold {_GRIDS[POINTS]}, or {_GRIDS[TOTALS]}?"
        raise InputError(problem, hint, "ambiguous")
    return fitting[0]


def add_up(context: Context, request: SheetRequest) -> Sheet:
    text = _text(context, request)
    header, lines = open_document(context, text, "scores", request.rules, request.with_)
    header = header._replace(grid=request.grid or header.grid)
    reading, to_score, totals = _the_reading_that_fits(header, readings(header, lines))
    score = operation_under(header.rules, "score")
    scored, explanation = as_answer(score, explain(score, header.rules, to_score, totals))
    notes = [*header.notes, *reading.notes]
    if reading.grid and totals.rows[1:]:
        notes.append(f"The grid is read as {_GRIDS[reading.grid]}.")
    own: SheetReply = {
        "rules": header.rules.name,
        "revision": revisions.revision_of(header.rules),
        "sheet": text,
        "notes": notes,
    }
    if request.csv:
        own["csv"] = as_csv(totals)
    if corrected := _since_corrected(header.rules, score, to_score, totals):
        own["corrected"] = _bearing_corrections(header.rules)
    flagged = [(reading.entries[flag.entry].line.number, flag.reason) for flag in totals.flags]
    flags = [f"Line {number} cannot be right. {reason}" for number, reason in flagged]
    # The explanation starts with the same flags, but by entry and not by line.
    others = explanation.details[0 if totals.breaches else len(flags) :]
    summary, details = explanation.summary, [*flags, *others, *corrected, *notes]
    if totals.breaches:
        refused = reading.entries[totals.refused_at].line
        own["line"], summary = refused.number, f"Line {refused.number} is illegal: {refused.text}"
    elif flagged:
        own["line"] = flagged[0][0]
    explanation = explanation._replace(summary=summary, details=details, is_yes=totals.is_sound)
    reply = {**scored, "summary": summary, "details": details, "legal": totals.is_sound, **own}
    return Sheet(header, reading.entries, totals, explanation, reply)


SERVICE = Service(
    SheetRequest, (SheetReply,), lambda context, request: add_up(context, request).reply
)
