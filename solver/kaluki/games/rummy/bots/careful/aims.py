"""Find the likeliest ways for a hand to open, and how much each card matters to them."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import exp, log, prod
from typing import NamedTuple

from kaluki.cards import ONE, Card, Packed, holds
from kaluki.games.rummy.bots.careful.card_count import CardCount
from kaluki.games.rummy.bots.careful.partials import Partial
from kaluki.games.rummy.melds.shapes import SET
from kaluki.games.rummy.rows import Laid
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.rummy.turns.turn import Turn

_DRAWS_AHEAD = 9
_KEPT_AT_A_STAGE, _KEPT_IN_A_FAMILY = 5, 3
_POINTS_IN_A_STAGE = 8
_NOT_WORTH_A_LOOK = 0.02  # An aim with under this share of the best one's chance is dropped.
_NO_CHANCE = 1e-9


class Aim(NamedTuple):
    """An aim is some melds, whole or begun, with the chance of finishing them all."""

    chance: float
    held: Packed
    jokers: int
    tally: Tally
    sets: int = 0
    runs: int = 0
    value: int = 0


class Aims:
    def __init__(
        self,
        turn: Turn,
        naturals: Packed,
        jokers: int,
        families: Sequence[Sequence[Partial]],
        count: CardCount,
    ) -> None:
        self._requirements, self._contract = turn.requirements, turn.contract
        self._has_contract = bool(self._contract.sets or self._contract.runs)
        self._needs_one_meld = self._requirements.reads_best_meld and not self._has_contract
        self._naturals, self._jokers, self._count = naturals, jokers, count
        self._openings = self._find([[*self._aims_in(family)] for family in families])

    def promise_without(self, card: Card) -> float:
        """Return the logarithm of the chance to open soon, once this card has gone."""
        rest = self._naturals - ONE.get(card, 0)
        comes_back = self._count.chance(self._count.unseen[card], _DRAWS_AHEAD)
        chances = (
            aim.chance if holds(rest, aim.held) else aim.chance * comes_back
            for aim in self._openings
        )
        return log(_NO_CHANCE + 1 - exp(-sum(chances)))

    def _has_room(self, sets: int, runs: int) -> bool:
        if self._has_contract:
            return sets <= self._contract.sets and runs <= self._contract.runs
        return sets + runs <= 1 or not self._needs_one_meld

    def _stage(self, aim: Aim) -> tuple[int, int, int]:
        """Return an aim's jokers and its progress. Only the best aims of each stage are kept."""
        if self._has_contract:
            return aim.jokers, aim.sets, aim.runs
        return aim.jokers, aim.value // _POINTS_IN_A_STAGE, 0

    def _aims_in(self, family: Sequence[Partial]) -> Iterator[Aim]:
        for held, gaps, meld, value, _ in family:
            sets = int(meld.kind == SET)
            if not self._has_room(sets, 1 - sets):
                continue
            tally = self._requirements.tally(Laid((meld,)), None)
            if self._needs_one_meld and not self._requirements.opens(tally):
                continue
            # Each card that comes for a set leaves fewer for its next gap.
            copies = (self._count.copies(each) / (1 + sets * i / 2) for i, each in enumerate(gaps))
            chances = sorted(self._count.chance(each, _DRAWS_AHEAD) for each in copies)
            for jokers in range(min(self._jokers, len(gaps), len(meld.cards) // 2) + 1):
                if chance := prod(chances[jokers:]):
                    yield Aim(chance, held, jokers, tally, sets, 1 - sets, value)

    def _best_by_stage(self, aims: Sequence[Aim], most: int) -> list[Aim]:
        stages: dict[tuple[int, int, int], list[Aim]] = {}
        for aim in aims:
            stages.setdefault(self._stage(aim), []).append(aim)
        return [aim for rivals in stages.values() for aim in nlargest(most, rivals)]

    def _find(self, families: Sequence[Sequence[Aim]]) -> list[Aim]:
        """Return the aims that would open, with at most one meld of each suit or rank."""
        begun, openings, floor = [Aim(1, 0, 0, self._requirements.tallies.nothing)], [], 0.0
        for family in filter(None, families):
            grown = []
            for meld in self._best_by_stage(family, _KEPT_IN_A_FAMILY):
                for aim in begun:
                    if aim.chance * meld.chance > floor and (both := self._joined(aim, meld)):
                        if self._requirements.opens(both.tally):
                            openings.append(both)
                            floor = max(floor, both.chance * _NOT_WORTH_A_LOOK)
                        else:
                            grown.append(both)
            begun = self._best_by_stage(begun + grown, _KEPT_AT_A_STAGE)
        return [aim for aim in openings if aim.chance >= floor]

    def _joined(self, aim: Aim, meld: Aim) -> Aim | None:
        jokers, sets, runs = aim.jokers + meld.jokers, aim.sets + meld.sets, aim.runs + meld.runs
        if jokers > self._jokers or not holds(self._naturals - aim.held, meld.held):
            return None
        if not self._has_room(sets, runs):
            return None
        tally = self._requirements.tallies.plus(aim.tally, meld.tally)
        chance, held = aim.chance * meld.chance, aim.held + meld.held
        return Aim(chance, held, jokers, tally, sets, runs, aim.value + meld.value)
