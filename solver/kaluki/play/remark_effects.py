"""Carry out what a record's remarks say that the players decided, such as a fine or a redeal."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kaluki.cards import spell, unpinned
from kaluki.errors import InputError
from kaluki.formats.records.actions import Action
from kaluki.formats.remarks import SETTLING, Remark
from kaluki.games.mistake_handler import CORRECT, REDEAL, TAKE_BACK, TAKE_BACK_AND_WAIT
from kaluki.play.faults import AT_ONCE, REDEALT, STOOD, TAKEN_BACK, Fault, Handler, Seen
from kaluki.play.reading_ahead import likeliest
from kaluki.rulesets.mistakes import STAND


class LegalMove(NamedTuple):
    """A legal move that has just been made can still be taken back."""

    seat: int
    before: Handler


def settles(remark: Remark, seen: Seen) -> bool:
    """Tell whether a remark could be the one that says what was done about a mistake."""
    is_about_them = remark.seat in (None, seen.seat) or seen.seat is None
    return remark.meaning == "redeal" or (remark.meaning in SETTLING and is_about_them)


def after_remark(
    handler: Handler,
    remark: Remark,
    faults: Sequence[Fault],
    last: LegalMove | None,
    ahead: Sequence[Action],
) -> Handler:
    """Return how things stand after a remark, and mark those of the hand's faults that it settles.

    If a move can be taken back in several ways, the actions `ahead` tell which was meant.
    """
    if remark.meaning in ("join", "leave"):
        return _come_or_go(handler, remark)
    if remark.meaning == "redeal":
        return _redeal(handler, faults)
    theirs = [fault for fault in faults if settles(remark, fault.seen)]
    unsettled = [fault for fault in theirs if not fault.is_settled]
    fault = (unsettled or theirs)[-1] if theirs else None
    if remark.meaning in ("fined", "bonus"):
        return _fine(handler, remark, fault)
    if remark.cards:
        return _take_back_cards(handler, remark, theirs, last)
    if remark.meaning == "taken-back" and last and not unsettled:
        return _undo(last, remark)
    if not fault:
        who = "" if remark.seat is None else f" of {handler.state.players[remark.seat]}'s"
        raise InputError(f"there is no mistake{who} in this hand to settle")
    return _settle(handler, fault, remark.meaning, faults, ahead)


def _come_or_go(handler: Handler, remark: Remark) -> Handler:
    assert remark.seat is not None
    if not handler.hand_is_over:
        raise InputError("players join and leave between hands, and this hand is not over")
    if remark.meaning == "join":
        return handler.joined(remark.seat, remark.amount)
    return handler.left(remark.seat)


def _redeal(handler: Handler, faults: Sequence[Fault]) -> Handler:
    for fault in faults:
        if not fault.is_settled:
            fault.is_settled, fault.done = True, REDEALT
    return handler.redealt()


def _fine(handler: Handler, remark: Remark, fault: Fault | None) -> Handler:
    assert remark.seat is not None
    amount = remark.amount
    if amount is None and fault:
        amount = fault.prescription().fine or None
    if amount is None:
        name = handler.state.players[remark.seat]
        raise InputError(f"the amount for {name} is missing, and the rules give none")
    if fault:
        fault.is_settled = True
        fault.fined += amount
    return handler.fined(remark.seat, -amount if remark.meaning == "bonus" else amount)


def _take_back_cards(
    handler: Handler, remark: Remark, theirs: Sequence[Fault], last: LegalMove | None
) -> Handler:
    """Take the named cards back, in the way that moves the fewest others."""
    standing = [fault for fault in reversed(theirs) if fault.done == STOOD]
    ways: list[tuple[Fault | LegalMove, Handler]] = [
        (fault, way) for fault in standing for way in _ways_back(handler, fault)
    ]
    if last:
        ways.append((last, last.before))
    named, moved = Counter(map(unpinned, remark.cards)), handler.cards_moved_by
    if not (fitting := [(undone, way) for undone, way in ways if named <= moved(way)]):
        problem = f"{spell(remark.cards)} cannot be taken back here"
        raise InputError(problem, "Only the cards of a mistake can, or of the last move.")
    undone, way = min(fitting, key=lambda each: moved(each[1]).total())
    if isinstance(undone, LegalMove):
        return _undo(undone, remark)
    undone.is_settled = True
    return _go_back(handler, undone, way)


def _undo(last: LegalMove, remark: Remark) -> Handler:
    if remark.seat not in (None, last.seat):
        name = last.before.state.players[remark.seat]
        raise InputError(f"{name} has made no mistake in this hand, nor the last move")
    return last.before


def _settle(
    handler: Handler, fault: Fault, meaning: str, faults: Sequence[Fault], ahead: Sequence[Action]
) -> Handler:
    """Let a fault stand, take it back, or put it right by the remedy that the rules give."""
    prescribed, seat = fault.prescription(), fault.seen.seat
    if meaning == "stands" and fault.done == TAKEN_BACK:
        problem = f"was the move on line {fault.line.number} taken back, or did it stand?"
        raise InputError(problem, "The record says both.")
    fault.is_by_the_rules = meaning == "put-right"
    remedy = {"stands": STAND, "taken-back": TAKE_BACK}.get(meaning, prescribed.remedy)
    if remedy == REDEAL:
        handler = _redeal(handler, faults)
    elif remedy in (TAKE_BACK, TAKE_BACK_AND_WAIT, CORRECT) and fault.done == STOOD:
        if ways := _ways_back(handler, fault):
            handler = _go_back(handler, fault, ways[likeliest(ways, ahead)])
        elif meaning == "taken-back":
            problem = f"the move on line {fault.line.number} can no longer be taken back"
            hint = "Its cards have moved on. Write `let stand`, or `redeal`."
            raise InputError(problem, hint)
    if seat is not None and remedy == STAND:
        handler = handler.excused(seat)
    if seat is not None and meaning == "put-right":
        if remedy == TAKE_BACK_AND_WAIT:
            handler = handler.waiting(seat)
        handler = handler.fined(seat, prescribed.fine)
        fault.fined += prescribed.fine
    fault.is_settled = True
    return handler


def _ways_back(handler: Handler, fault: Fault) -> list[Handler]:
    return handler.taken_back(fault.seen, fault.before, fault.noticed == AT_ONCE)


def _go_back(handler: Handler, fault: Fault, way: Handler) -> Handler:
    """Mark a fault as taken back. Return the way back, with the fines that were charged since."""
    fault.done = TAKEN_BACK
    return way.with_fines(handler.fines[len(way.fines) :])
