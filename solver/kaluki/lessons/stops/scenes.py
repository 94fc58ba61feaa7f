"""Find the positions that Caliente's lessons ask for, in rounds that a bot plays."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.games.moves import Refusal
from kaluki.games.stops import engine, poker
from kaluki.games.stops.bots import plain
from kaluki.games.stops.state import State, start
from kaluki.lessons.coach import Scene, Trap, seat_names
from kaluki.lessons.stops.success import money_cards, paying_groups
from kaluki.rulesets.ruleset import RuleSet

_ROUNDS_TRIED = 400
_SEEDS = 10**9


class Needs(NamedTuple):
    """Needs say what a scene must have. `rules/games/stops/lessons.toml` describes the fields."""

    moment: str
    players: int
    cards: Sequence[int] = (2, 13)
    money_cards: int = 0
    combination: bool = False
    poker: str = poker.CATEGORIES[0]
    trap: Sequence[str] = ()
    clear_of: Sequence[str] = ()


def scenes(
    rules: RuleSet, position: Mapping[str, Any], chance: Random, is_first: bool
) -> Iterator[Scene[State]]:
    needs = Needs(**position)
    names = seat_names(rules, needs.players)
    for _ in range(_ROUNDS_TRIED):
        dealt = engine.just_dealt(start(rules, names, chance.randrange(_SEEDS), 0, frozenset()))
        for state, you in _moments(dealt, needs, chance):
            state = state._replace(players=seat_names(rules, needs.players, you), events=())
            scene = Scene(state, you, _trap(state, needs.trap))
            if _has_the_cards(scene, needs) and bool(scene.trap) == bool(needs.trap):
                yield scene


def _moments(state: State, needs: Needs, chance: Random) -> Iterator[tuple[State, int]]:
    """Yield the moments of a round that are of the kind wanted, with the seat that they suit."""
    if needs.moment == "dealt":
        yield state, state.to_act
        return
    now: State | Refusal = engine.begin_round(state)
    while isinstance(now, State) and not now.hand_is_over:
        if now.phase == "lead" and needs.moment == "last-to-call":
            return
        if now.phase == "bet" and needs.moment == "last-to-call":
            if max(now.stakes) and not now.waiting[1:]:
                yield now, now.to_act
        elif now.phase == needs.moment and _is_clear(now, needs):
            yield now, now.to_act
        now = engine.apply(now, now.to_act, plain.choose(now, chance))


def _is_clear(state: State, needs: Needs) -> bool:
    """Tell whether every hand is short, and no rule of a later lesson refuses a lead."""
    return max(map(len, state.hands)) <= needs.cards[1] and not _trap(state, needs.clear_of)


def _trap(state: State, clauses: Sequence[str]) -> Trap | None:
    seat, position = state.to_act, state.position
    for card in state.hands[seat] if clauses else ():
        breaches = position.lead_breaches(seat, card) if position else ()
        if wanted := tuple(each for each in breaches if each.clause.id in clauses):
            return Trap((card,), wanted)
    return None


def _has_the_cards(scene: Scene[State], needs: Needs) -> bool:
    rules, hand = scene.state.rules, scene.state.hands[scene.you]
    category = poker.strength(hand, poker.ace_in(rules)).category
    return (
        len(hand) >= needs.cards[0]
        and len(money_cards(scene)) >= needs.money_cards
        and (not needs.combination or any(cards[1:] for cards in paying_groups(scene)))
        and category >= poker.CATEGORIES.index(needs.poker)
    )
