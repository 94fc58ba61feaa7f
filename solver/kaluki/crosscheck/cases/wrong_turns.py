"""Kaluki turns in which every meld is sound, and the turn is not. Each ends its game."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from kaluki.cards import JOKER
from kaluki.crosscheck.cases.case import TURN_SCOPES
from kaluki.games.moves import Move, Refusal
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.state import State
from kaluki.operations.services.whole_game import made

KINDS = ("early add", "early swap", "short opening")


def _first_moves(state: State, kind: str) -> Iterator[Move]:
    hand, seat = sorted({*state.hands[state.seat]} - {JOKER}), state.seat
    if kind in ("early add", "early swap"):
        verb, melds = kind.removeprefix("early "), range(len(state.table))
        yield from (Move(verb, (card,), at, seat=seat) for at in melds for card in hand)
    if kind == "short opening":
        judge = state.rules.part(MeldJudge)
        for cards in combinations(hand, state.rules["set.min_size"]):
            if len(judge.judge(cards).readings) == 1:
                yield Move("meld", cards, seat=seat)


def wrong_turn(state: State, kind: str) -> list[Move]:
    """For a player who has just drawn. Empty if these cards give no chance of one."""
    turns = (up_to_a_refusal(state, [move]) for move in _first_moves(state, kind))
    return next((turn for turn, is_wrong in turns if is_wrong), [])


def up_to_a_refusal(state: State, moves: Iterable[Move]) -> tuple[list[Move], bool]:
    """And then a discard, at which a program may refuse the turn. True if the turn is to blame."""
    played: list[Move] = []
    after: object = state
    for move in moves:
        played.append(move)
        if not isinstance(after := made(state, move), State):
            break
        state = after
    laid = played[-1].cards if isinstance(after, Refusal) else ()
    spare = (card for card in reversed(state.hands[state.seat]) if card not in (*laid, JOKER))
    if state.turn and (card := next(spare, None)) is not None:
        played.append(Move("discard", (card,), seat=state.seat))
        after = after if isinstance(after, Refusal) else made(state, played[-1])
    is_wrong = isinstance(after, Refusal) and all(
        b.clause.scope in TURN_SCOPES for b in after.breaches
    )
    return played, is_wrong
