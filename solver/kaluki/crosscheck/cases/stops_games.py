"""Script a round of Caliente, with wrong moves on the way."""

from collections.abc import Iterator
from random import Random

from kaluki.crosscheck.cases import script
from kaluki.crosscheck.cases.case import GAME
from kaluki.crosscheck.cases.deals import stops_deal
from kaluki.crosscheck.cases.script import move_request
from kaluki.games.moves import Refusal
from kaluki.games.stops.bots import plain
from kaluki.games.stops.engine import apply
from kaluki.games.stops.moves import Bet, Check, Keep, Lead, StopsMove
from kaluki.games.stops.state import State
from kaluki.operations.fields import Json
from kaluki.operations.services.start import SERVICE, started
from kaluki.rulesets.ruleset import RuleSet

# A game has one kind of wrong move or none, so that one bug does not end them all.
_WRONG_MOVES = ("", "", "lead", "out of turn", "bet")


def scripted(rules: RuleSet, chance: Random, players: int, number: int, with_jokers: bool) -> Json:
    start, wrong = stops_deal(rules, chance, players), _WRONG_MOVES[number % len(_WRONG_MOVES)]
    state, moves = started(rules, SERVICE.reader.read(start)), list[Json]()
    for _ in range(script.MOST_MOVES):
        if not isinstance(state, State) or state.hand_is_over:
            break
        if wrong and chance.random() < script.CHANCE_OF_A_WRONG_MOVE:
            tried = _wrong_moves(state, wrong, chance)
            moves += [move_request(*m) for m in tried if isinstance(apply(state, *m), Refusal)][:1]
        seat = state.to_act
        for move in _wanted_moves(state, chance, is_plain=number % 2 == 0):
            if not isinstance(after := apply(state, seat, move), Refusal):
                state, moves = after, [*moves, move_request(seat, move)]
                break
        else:
            break
    return {"op": GAME, "start": start, "moves": moves}


def _wanted_moves(state: State, chance: Random, is_plain: bool) -> Iterator[StopsMove]:
    if is_plain:
        yield from (Keep(), Check())
    yield plain.choose(state, chance)


def _wrong_moves(state: State, wrong: str, chance: Random) -> list[tuple[int, StopsMove]]:
    seat = state.to_act
    hand = chance.sample(state.hands[seat], len(state.hands[seat]))
    if wrong == "out of turn":
        other = script.another_seat(seat, len(state.players), chance)
        return [(other, Check()), *((other, Lead(card)) for card in state.hands[other][:1])]
    if wrong == "lead":
        return [(seat, Lead(card)) for card in script.cards_to_misplay(hand, chance)]
    return [(seat, Bet(sum(state.bank.coins)))]
