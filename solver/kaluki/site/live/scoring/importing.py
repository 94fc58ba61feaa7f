"""Take in a sheet from elsewhere, in a form that hands can be added to."""

from collections.abc import Iterator
from contextlib import suppress

from kaluki.errors import InputError
from kaluki.formats.grids.finding import find_grid
from kaluki.formats.header import MissingHeading, header_text
from kaluki.formats.lines import saved_lines, without_comments
from kaluki.formats.sheets import exports
from kaluki.formats.sheets.entries import Hand, Scores, Sum
from kaluki.formats.sheets.writing import line_of
from kaluki.games.rummy.scores.possible_scores import left_in_a_kaluki
from kaluki.operations.fields import Json
from kaluki.operations.requests import request_from
from kaluki.operations.scores import OUTCOME
from kaluki.operations.services.referee import open_document
from kaluki.operations.services.sheet import Sheet, SheetRequest, add_up
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.revisions import FIRST_REVISION
from kaluki.site.live import own_rules


def imported(oracle: Oracle, text: str, chosen_rules: str | None, answers: Json) -> str:
    """Return the text to keep. A grid, or a sheet that names no rules, is written out afresh.

    `answers` has the reader's replies to any questions about the players or the grid.
    """
    text = _unpacked(text)
    try:
        header, _ = open_document(oracle, text, "scores", None, None, answers.get("players", ()))
    except InputError as error:
        lacks_rules = isinstance(error, MissingHeading) and error.key == "rules"
        if not (chosen_rules and (lacks_rules or error.code == "bad-rules")):
            raise
        if oracle.find(chosen_rules).game.name == "stops" and find_grid(saved_lines(text)):
            hint = "Import the file that Export gives, or a CSV that has not been changed."
            raise InputError("a grid does not say who won each compartment", hint) from None
        return _written_out(
            oracle, request_from(SheetRequest, sheet=text, rules=chosen_rules, **answers)
        )
    # An entry of a sheet in lines need not fit, since the score keeper can show it and correct it.
    return (
        _written_out(oracle, request_from(SheetRequest, sheet=text, **answers))
        if header.grid
        else text
    )


def _unpacked(export: str) -> str:
    """Take in any rules that an export carries, and return the sheet alone."""
    sheet = exports.the_sheet_in(export)
    for name in exports.names_carried(sheet):
        own_rules.remember(exports.rules_carried(sheet, name) or "")
    return exports.without_its_rules(sheet if sheet is export else sheet.lstrip("\n"))


def _written_out(oracle: Oracle, request: SheetRequest) -> str:
    sheet = add_up(oracle, request)
    if sheet.totals.breaches:
        reasons = " ".join(map(sheet.rules.refusal, sheet.totals.breaches))
        raise InputError(f"line {sheet.reply['line']} cannot stand", reasons)
    heading = header_text("scores", sheet.rules.name, sheet.rules, sheet.totals.players)
    with suppress(InputError):
        rewritten = heading + "".join(f"{line}\n" for line in _lines(sheet))
        again = add_up(oracle, SheetRequest(rewritten)).reply
        if all(again.get(field) == sheet.reply.get(field) for field in OUTCOME):
            return rewritten
    problem = "this sheet's hands do not add up the same when they are entered one by one"
    raise InputError(problem, "A hand may have been scored under other rules than these.")


def with_its_revision(oracle: Oracle, text: str) -> str:
    """Add a `revision:` line to a sheet that an earlier release scored by the first revision."""
    header, _ = open_document(oracle, text, "scores", None, None)
    saved = saved_lines(text)
    first = without_comments(saved, "scores")[0]
    if not (header.first_rules and first.text.lower().startswith("kaluki scores ")):
        return text
    return "\n".join(
        [*saved[: first.number], f"revision: {FIRST_REVISION}", *saved[first.number :]]
    )


def _lines(sheet: Sheet) -> Iterator[str]:
    players = sheet.totals.players
    entries = (read.entry for read in sheet.entries if not isinstance(read.entry, Sum))
    for entry, row in zip(entries, sheet.totals.rows, strict=True):
        if not isinstance(entry, Scores):
            yield line_of(players, entry)
        elif not any(row["points"]) and entry.winner is None:
            yield "hand: void"
        else:
            left = [None if s in row.get("away", ()) else n for s, n in enumerate(row["points"])]
            yield line_of(players, _as_a_hand(sheet, entry, left))


def _as_a_hand(sheet: Sheet, row: Scores, points: list[int | None]) -> Hand:
    """Turn a grid's row into a hand. The row has what was scored, so a kaluki's extra comes off."""
    rules = sheet.rules
    if row.kaluki and rules["score.method"] == "losers":
        points = [(each and left_in_a_kaluki(rules, each)) or each for each in points]
    all_fall = all(each is None or each < 0 for each in points)
    if row.winner is None and all_fall and rules["score.method"] == "winner":
        points = [each and -each for each in points]  # Nobody won, so each hand was taken off.
    return Hand(row.winner, points, row.kaluki, has_no_winner=row.has_no_winner)
