"""Estimate how well a hand stands after each discard that it could make."""

from collections.abc import Iterable
from functools import cached_property
from math import prod
from typing import NamedTuple

from kaluki.cards import JOKER, ONE, Card, Packed, among, every_copy, holds, pack, unpack
from kaluki.games.rummy.bots.careful.aims import Aims
from kaluki.games.rummy.bots.careful.card_count import CardCount
from kaluki.games.rummy.bots.careful.partials import NearlyLaid, Partials
from kaluki.games.rummy.rows import Early, Laid
from kaluki.games.rummy.search.bound import NO_WAY
from kaluki.games.rummy.search.pieces import Piece
from kaluki.games.rummy.search.supply import Supply
from kaluki.games.rummy.turns.turn import Turn

# Worth is counted in cards that can be laid. These weights were chosen by self-play.
_DRAWS_AHEAD = 3.0
_GOING_OUT = 5.0
_OPENING = 2.0
_DISTANT_MELDS = 1.5
_WORTH_A_CLOSE_LOOK = 2.5  # A discard that is further behind the best at a glance is dropped.
_JOKERS_IN_A_MELD = 2
_MOST_MADE_LOOSE = 2


class HandValue(NamedTuple):
    worth: float
    loose: int  # This many cards could not be laid.
    helpers: dict[Card, int]  # Each of these cards would let so many more be laid.


class Outlook:
    """An outlook weighs a hand before its discard, on the table as it will be next turn."""

    def __init__(self, turn: Turn, count: CardCount) -> None:
        own = turn.own + (True,) * len(turn.new_melds)
        self._turn = turn._replace(own=own, took=None, changes=Laid(), early=Early())
        self._is_open, self._count = turn.is_open, count
        self._partials = turn.rules.part(Partials)
        self._naturals, self._jokers = pack(turn.hand), turn.hand.count(JOKER)
        later = self._turn._replace(opened=True)
        self._must_discard = later.requirements.fewest_left > 0
        rows = later.requirements.possible_moves(later.tally, Early(), opens=False)
        self.may_meld = rows.new_melds or not self._is_open
        self._families = self._partials.families(self._naturals) if self.may_meld else []
        # Until a contract is down, other melds only distract from it.
        self._only_opens = not self._is_open and bool(turn.contract.sets or turn.contract.runs)
        supply, pieces = Supply(later, _JOKERS_IN_A_MELD), list[Piece]()
        if not self._only_opens:
            pieces = (supply.new_melds() if self.may_meld else []) + supply.table_pieces(rows)
        self._least_left = supply.choices(pieces, lambda steps: None).least_left
        self._in_a_piece = every_copy(piece.naturals for piece in pieces)
        self.loose = self._least_left(self._naturals, self._jokers, NO_WAY)

    def best(self) -> float:
        """Return the hand's worth after the best discard."""
        cards = set(self._turn.hand) - {JOKER} or {JOKER}
        return max(estimate.worth for estimate in self.after_discards(cards).values())

    def after_discards(self, cards: Iterable[Card]) -> dict[Card, HandValue]:
        """Weigh the hand after each of these discards that is worth a close look."""
        rough = {card: self._at_a_glance(card) for card in cards}
        least = max(estimate.worth for estimate in rough.values()) - _WORTH_A_CLOSE_LOOK
        return {c: self._with_draws(c, each) for c, each in rough.items() if each.worth >= least}

    def without(self, card: Card) -> HandValue:
        return self._with_draws(card, self._at_a_glance(card))

    def _rest(self, card: Card) -> tuple[Packed, int]:
        return self._naturals - ONE.get(card, 0), self._jokers - (card == JOKER)

    def _at_a_glance(self, card: Card) -> HandValue:
        naturals, jokers = self._rest(card)
        loose = self._least_left(naturals, jokers, NO_WAY)
        worth = 0.0 if self._is_open else _OPENING * self._aims.promise_without(card)
        if card != JOKER and not holds(naturals, ONE[card]):
            worth -= _DISTANT_MELDS * self._distant_melds.get(card, 0)
        return HandValue(worth - loose, loose, {})

    def _with_draws(self, card: Card, estimate: HandValue) -> HandValue:
        worth, loose, _ = estimate
        if not loose:  # Any card that is drawn can then be the discard.
            return estimate._replace(worth=worth + _DRAWS_AHEAD * (1 + _GOING_OUT))
        helpers = {} if self._only_opens else self._helpers(card, loose)
        gains = (
            self._count.unseen[each] * (gain + _GOING_OUT * (gain == loose))
            for each, gain in helpers.items()
        )
        return HandValue(worth + _DRAWS_AHEAD * sum(gains) / self._count.total, loose, helpers)

    @cached_property
    def _aims(self) -> Aims:
        return Aims(self._turn, self._naturals, self._jokers, self._families, self._count)

    @cached_property
    def _needs(self) -> dict[NearlyLaid, int]:
        """Map each useful play that lacks one card to the number of cards that it would leave."""
        partials, turn, jokers = self._partials, self._turn, min(self._jokers, _JOKERS_IN_A_MELD)
        needs = [*partials.needs_of_melds(self._families, jokers)]
        for meld, own in zip(turn.table, turn.own, strict=True):
            needs += partials.needs_of_additions(meld, own, self._naturals)
        limit = self.loose + _MOST_MADE_LOOSE
        left = {
            need: self._least_left(self._naturals - need.held, self._jokers - need.jokers, limit)
            for need in needs
        }
        return {need: cards for need, cards in left.items() if cards < limit}

    @cached_property
    def _as_good_as_a_joker(self) -> list[Card]:
        melds = zip(self._turn.table, self._turn.own, strict=True)
        return [JOKER, *(card for meld, own in melds for card in self._partials.freeing(meld, own))]

    def _helpers(self, discard: Card, loose: int) -> dict[Card, int]:
        (naturals, jokers), helpers = self._rest(discard), dict[Card, int]()
        is_idle = discard != JOKER and not among(self._in_a_piece, ONE[discard])
        for (held, used, wanted, can_spare), left_before in self._needs.items():
            if left_before - 1 > loose or used > jokers or not holds(naturals, held):
                continue
            left = left_before - 1
            if not is_idle:
                left = self._least_left(naturals - held, jokers - used, loose + 1)
            if left > loose:
                continue
            if not (left or can_spare or self._has_a_discard(naturals - held, jokers - used)):
                continue
            gain = loose - max(0, left - 1)  # One of those left is the discard.
            for card in wanted:
                if gain > helpers.get(card, 0):
                    helpers[card] = gain
        if helpers:
            helpers |= dict.fromkeys(self._as_good_as_a_joker, max(helpers.values()))
        return helpers

    def _has_a_discard(self, naturals: Packed, jokers: int) -> bool:
        """Tell whether a hand that can all be laid can spare a discard, where one is needed."""
        rests = (naturals - ONE[card] for card in set(unpack(naturals)))
        return not self._must_discard or any(not self._least_left(r, jokers, 1) for r in rests)

    @cached_property
    def _distant_melds(self) -> dict[Card, float]:
        """Return, for each card, the chance of its melds that still lack two cards or more."""
        chances: dict[Card, float] = {}
        count = self._count
        for family in self._families:
            for held, gaps, _, _, is_shortest in family:
                if is_shortest and len(gaps) > 1:
                    chance = prod(count.chance(count.copies(each), _DRAWS_AHEAD) for each in gaps)
                    for card in unpack(held):
                        chances[card] = chances.get(card, 0) + chance
        return chances
