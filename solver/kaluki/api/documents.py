"""Rule on mistakes, score sheets and records."""

from kaluki import api
from kaluki.api import Rules, rule_on
from kaluki.api.results import Fault, Refereed, Remedy, Totals, ruling_of
from kaluki.operations.context import Context
from kaluki.operations.mistake import MistakeOperation
from kaluki.operations.requests import request_from
from kaluki.operations.services import referee as refereeing
from kaluki.operations.services.sheet import SheetRequest, add_up


def _context(rules: Rules | None) -> tuple[Context, str | None]:
    """Return a context that knows these rules, and the name that it knows them by."""
    if rules is None:
        return Context(), None
    loaded = api.rules(rules)
    return Context({loaded.name: loaded}), loaded.name


def mistake(what: str, rules: Rules, *, noticed: str | None = None) -> Remedy:
    """Say what is to be done after a mistake. `kaluki mistake` lists them.

    >>> mistake("misdeal", "classic").remedy
    'redeal'
    """
    found, explanation = rule_on(MistakeOperation(), rules, what=what, noticed=noticed)
    ruling = ruling_of(explanation)
    return Remedy(**vars(ruling), remedy=found.remedy, fine=found.fine, in_time=found.in_time)


def score(sheet: str, rules: Rules | None = None) -> Totals:
    """Add up the text of a score sheet. `rules` stands in for its own.

    >>> score("players: Ann, Bo\\nhand: Ann out, Bo KH 5S", "classic").scores
    (0, 15)
    """
    context, name = _context(rules)
    added = add_up(context, request_from(SheetRequest, sheet=sheet, rules=name))
    totals = added.totals
    return Totals(
        **vars(ruling_of(added.explanation, totals.breaches, legal=totals.is_sound)),
        players=totals.players,
        scores=tuple(totals.figures),
        rows=tuple(tuple(row["totals"]) for row in totals.rows),
        money=tuple(totals.money),
        winners=tuple(totals.winners),
    )


def referee(record: str, rules: Rules | None = None, *, go_on: bool = False) -> Refereed:
    """Check the text of a record. With `go_on`, it does not stop at a fault.

    >>> referee("players: Ann, Bo\\nturn: Ann\\nBo: draw", "classic").line
    3
    """
    context, name = _context(rules)
    request = request_from(refereeing.RefereeRequest, record=record, rules=name, go_on=go_on)
    ruling = refereeing.referee(context, request)
    first, summary = ruling.first_fault, ruling.explanation.summary
    verdict = ruling.verdict._replace(summary=summary, provisos=ruling.replayed.notes)
    faults = tuple(
        Fault(f.line.number, f.seen.mistake, f.seen.seat, f.prescription().remedy, f.is_settled)
        for f in ruling.replayed.faults
    )
    return Refereed(
        **vars(
            ruling_of(verdict, first.seen.breaches if first else (), legal=bool(verdict.is_yes))
        ),
        line=first.line.number if first else None,
        faults=faults,
        scores=ruling.replayed.state.totals,
    )
