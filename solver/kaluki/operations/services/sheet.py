"""The `sheet` operation adds up a score sheet. It can also start one, and add a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

from kaluki.errors import InputError, Question
from kaluki.formats.header import POINTS, TOTALS, Header, header_text
from kaluki.formats.lines import Line
from kaluki.formats.names import check_names
from kaluki.formats.sheets.entries import Entry, NewRules, Round, Sum
from kaluki.formats.sheets.reading import NumberedEntry, header_after, read_entries, ways_to_read
from kaluki.formats.sheets.writing import line_by_name
from kaluki.operations.context import Context
from kaluki.operations.explaining.answers import as_answer, explain
from kaluki.operations.explaining.other_revision import other_revision
from kaluki.operations.fields import Flag, Json, ListOf, OneOf, Step, Text, require_at_most
from kaluki.operations.operation import Service
from kaluki.operations.registry import operation_under
from kaluki.operations.replies import Count, Explanation
from kaluki.operations.requests import Changes, RulesName, missing
from kaluki.operations.scores import Totals, standing_in_words
from kaluki.operations.services.referee import open_document
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.rulesets import revisions
from kaluki.rulesets.limits import MOST_ENTRIES, MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet

_TextBySeat = Annotated[list[str] | None, ListOf(Text(), MOST_PLAYERS)]
_GRIDS = {POINTS: "each hand's points", TOTALS: "running totals"}
_GRID = OneOf(lambda: _GRIDS).as_option("What the numbers of a grid are.")


@dataclass
class SheetRequest:
    sheet: Annotated[str | None, Text()] = None
    players: _TextBySeat = None  # They start a new sheet, or say who plays in a given one.
    hand: _TextBySeat = None  # It adds a hand, from what was typed for each seat.
    line: Annotated[str | None, Text()] = None  # It adds a whole line instead.
    rules: RulesName = None
    with_: Changes = None
    grid: Annotated[str | None, _GRID] = None
    csv: Annotated[bool, Flag().as_option("Print the sheet as CSV, for a spreadsheet.")] = False


class SheetReply(TypedDict):
    """A `sheet` reply has these fields, and every field of a `score` reply."""

    line: NotRequired[Count]
    rules: str
    revision: Count
    sheet: str
    notes: list[str]  # They say how the sheet was read.
    csv: NotRequired[str]
    corrected: NotRequired[list[revisions.Correction]]  # They come only if they change the totals.
    other_revision: NotRequired[Count]  # This one gives those other totals.


class Sheet(NamedTuple):
    header: Header
    entries: Sequence[NumberedEntry]
    totals: Totals
    explanation: Explanation
    warnings: list[str]  # They say what is wrong with the sheet, and how it was read.
    reply: Json

    @property
    def rules(self) -> RuleSet:
        return self.header.rules

    @property
    def latest_header(self) -> Header:
        """Return the header with the rules by which the next entry would be scored."""
        return header_after(self.header, (read.entry for read in self.entries))


class _Added(NamedTuple):
    holds: str  # Any grid is taken to hold these: points, or totals.
    entries: list[NumberedEntry]
    request: Any
    totals: Totals


def _text(context: Context, request: SheetRequest) -> str:
    if request.sheet is not None:
        text = request.sheet
    elif request.players is not None:
        rules = context.rules_for(request.rules, request.with_)
        text = header_text("scores", rules.name, rules, check_names(request.players))
    else:
        raise missing("sheet")
    line = request.line
    if request.hand is not None:
        line = line_by_name("hand", _opened(context, request, text)[0].players, request.hand)
    return text if line is None else f"{text.rstrip()}\n{line}\n"


def _opened(context: Context, request: SheetRequest, text: str) -> tuple[Header, Sequence[Line]]:
    players = request.players or ()
    return open_document(
        context, text, "scores", request.rules, request.with_, players, request.grid
    )


def _added(header: Header, lines: Sequence[Line], holds: str) -> _Added:
    """Add up the sheet, and raise its earliest error, whether of reading or of scoring."""
    entries: list[NumberedEntry] = []
    try:
        for entry in read_entries(header, lines, holds):
            entries.append(entry)
    except InputError:
        _scored(header, entries, holds)
        raise
    return _scored(header, entries, holds)


def _scored(header: Header, entries: list[NumberedEntry], holds: str) -> _Added:
    dealer = header.dealer
    require_at_most("hands", len(entries), MOST_ENTRIES)
    steps: list[Step[Entry]] = []
    for line, entry in entries:
        if isinstance(entry, Round):
            entry, dealer = entry._replace(dealer=dealer), None
        steps.append(Step(line.where, entry))
    score = operation_under(header.rules, "score")
    request = score.request_type(players=header.players, hands=steps)
    return _Added(holds, entries, request, score.rule(header.rules, request))


def _misfit(added: _Added) -> tuple[bool, int]:
    """Tell whether a reading makes any hand impossible, and count the written totals it misses."""
    is_of_a_total = [isinstance(added.entries[f.entry].entry, Sum) for f in added.totals.flags]
    return not all(is_of_a_total), sum(is_of_a_total)


def _the_reading_that_fits(header: Header, lines: Sequence[Line]) -> _Added:
    """Add up a grid as points and as totals. Ask which it holds, unless the rules rule one out."""
    fitting, errors = [], {}
    for holds in ways_to_read(header):
        try:
            fitting.append(_added(header, lines, holds))
        except InputError as error:
            errors[holds] = error
    likelier = TOTALS if header.grid and header.grid.mostly_rises else POINTS
    if not fitting or (likelier in errors and _misfit(fitting[0])[0]):
        raise errors.get(likelier) or next(iter(errors.values()))
    fitting = [each for each in fitting if _misfit(each) == min(map(_misfit, fitting))]
    ends = [each.totals.rows[-1]["totals"] if each.totals.rows else [] for each in fitting]
    if ends[1:] and ends[0] != ends[1]:
        hint = " ".join(
            f"With `grid: {each.holds}` above it, or --grid {each.holds}, "
            f"it ends {standing_in_words(each.totals, end)}"
            for each, end in zip(fitting, ends, strict=True)
        )
        problem = f"does this grid hold {_GRIDS[POINTS]}, or {_GRIDS[TOTALS]}?"
        answers = {words.capitalize(): {"grid": holds} for holds, words in _GRIDS.items()}
        raise Question(problem, hint, answers)
    return fitting[0]


def add_up(context: Context, request: SheetRequest) -> Sheet:
    text = _text(context, request)
    header, lines = _opened(context, request, text)
    holds, entries, to_score, totals = _the_reading_that_fits(header, lines)
    score = operation_under(header.rules, "score")
    explained, changes = explain(score, header.rules, to_score, totals), _changes_of_rules(entries)
    if changes:  # The first rules may no longer hold, so they are not cited.
        explained = explained._replace(explanation=explained.explanation._replace(grounds=[]))
    scored, explanation = as_answer(score, explained)
    notes = [*header.notes, *changes]
    if ways_to_read(header)[1:] and totals.rows[1:]:
        notes.append(f"The grid is read as {_GRIDS[holds]}.")
    own: SheetReply = {
        "rules": header.rules.name,
        "revision": revisions.revision_of(header.rules),
        "sheet": text,
        "notes": notes,
    }
    if request.csv:
        own["csv"] = as_csv(totals)
    if other := other_revision(header, score, to_score, totals):
        own["corrected"], own["other_revision"] = other.corrections, other.number
    about_revisions = other.sentences if other else []
    flagged = [(entries[flag.entry].line, flag.reason) for flag in totals.flags]
    flags = [f"{_named(line)} cannot be right. {reason}" for line, reason in flagged]
    warnings = [*flags, *about_revisions, *notes]
    # The explanation starts with the same flags, but by entry and not by line.
    others = explanation.details[0 if totals.breaches else len(flags) :]
    summary, details = explanation.summary, [*flags, *others, *about_revisions, *notes]
    if totals.breaches:
        refused = entries[totals.refused_at].line
        own["line"], summary = refused.number, f"{_named(refused)} is illegal: {refused.text}"
        reasons = map(header.rules.refusal, totals.breaches)
        warnings = [summary, *reasons, "The totals stop there.", *warnings]
    elif flagged:
        own["line"] = flagged[0][0].number
    explanation = explanation._replace(summary=summary, details=details, is_yes=totals.is_sound)
    reply = {**scored, "summary": summary, "details": details, "legal": totals.is_sound, **own}
    return Sheet(header, entries, totals, explanation, warnings, reply)


def _changes_of_rules(entries: Sequence[NumberedEntry]) -> list[str]:
    return [
        f"{_named(line)} changes the rules to {entry.rules.title}, for the entries after it."
        for line, entry in entries
        if isinstance(entry, NewRules)
    ]


def _named(line: Line) -> str:
    return f"L{line.where.words[1:]}{',' if line.column else ''}"


SERVICE = Service(
    SheetRequest, (SheetReply,), lambda context, request: add_up(context, request).reply
)
