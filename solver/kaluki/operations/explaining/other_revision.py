"""Say what a score sheet would come to under another revision of the rules."""

from typing import Any

from kaluki.errors import InputError
from kaluki.formats.header import Header
from kaluki.operations.operation import Operation
from kaluki.operations.scores import Totals
from kaluki.rulesets import revisions
from kaluki.rulesets.revisions import FIRST_REVISION, Correction


def other_revision(
    header: Header, score: Operation[Any, Any], request: object, totals: Totals
) -> tuple[list[Correction], list[str]]:
    """Return the corrections that change a sheet's totals, and sentences that give the others.

    A sheet that names an old revision is compared with the latest. One that names none is scored
    by the latest, and is compared with the first, since that wrote no `revision:` line.
    """
    rules = header.rules
    earlier = rules if header.names_revision else revisions.as_of(rules, FIRST_REVISION)
    bearing = rules.graph.settings("operation.score")
    if not (corrections := [c for c in revisions.corrections(earlier) if c["key"] in bearing]):
        return [], []
    other = revisions.as_corrected(rules) if header.names_revision else earlier
    try:
        result = score.rule(other, request)
        if score.outcome_in(score.reply(result)) == score.outcome_in(score.reply(totals)):
            return [], []
        would_be = score.lone_summary(result)
    except InputError as error:
        if not header.names_revision:
            return [], []
        would_be = f"It could not be added up: {error.message}."
    if header.names_revision:
        first = (
            f"This sheet is added up under revision {rules.revision} of the rules, since corrected."
        )
        last = f"With the line `revision: {revisions.latest_revision()}` in its heading:"
    else:
        first = "This sheet is added up under today's rules, which have been corrected since 1.0.0."
        last = f"To keep its old totals, put the line `revision: {FIRST_REVISION}` in its heading:"
    return corrections, [
        first,
        *map(revisions.correction_in_words, corrections),
        f"{last} {would_be}",
    ]
