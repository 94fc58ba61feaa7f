"""Play up to a lesson's position through the engine, so that the position can really arise.

A stage is like the record of a real table: every card is unseen until it is played. So it can
choose each card as it goes, and give the learner their hand at the very end.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from kaluki.cards import JOKER, UNSEEN, Card, Cards, naturals_in, unpinned
from kaluki.games.moves import Refusal
from kaluki.games.rummy.deal import deal, start
from kaluki.games.rummy.engine import apply
from kaluki.games.rummy.mistakes.forced_moves import with_cards
from kaluki.games.rummy.moves import Add, Allow, Call, Discard, Draw, Lay, RummyMove, TableMove
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.scores.standings import HandResult
from kaluki.games.rummy.search.best_play import openings
from kaluki.games.rummy.search.look_ahead import advance
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import played, without
from kaluki.games.seats import hidden
from kaluki.lessons.coach import seat_names
from kaluki.lessons.rummy.meld_cards import any_meld, cards_that_fit
from kaluki.rulesets.ruleset import RuleSet

_HANDS_TRIED = 16
_MELDS_IN_A_HAND = 5


class DeadEnd(Exception):
    """The rules, or the cards that are left, do not allow what was planned."""


class Stage:
    def __init__(self, rules: RuleSet, deal_number: int, chance: Random, players: int = 2) -> None:
        names = seat_names(rules, players)
        before = start(rules, names, None, len(names) - 1, frozenset())
        self.rules, self.chance = before.rules, chance
        self.unused = list(whole_pack(self.rules))
        chance.shuffle(self.unused)
        for earlier in range(1, deal_number):
            left = [
                () if seat == 0 else (self.unused[earlier + seat],) for seat in range(len(names))
            ]
            before = before._replace(standings=before.standings.after_hand(HandResult(0, left)))
        if before.over:
            raise DeadEnd
        self.state = deal(before)
        for _ in names:  # Some rules hold only in the first round, and no lesson is about those.
            self._idle_turn()

    def has(self, cards: Iterable[Card]) -> bool:
        return not without(tuple(self.unused), cards)[1]

    def reserve(self, cards: Iterable[Card]) -> Cards:
        """Take these cards out of those that are unused, and return them as they are held."""
        held = tuple(map(unpinned, cards))
        rest, lacking = without(tuple(self.unused), held)
        if lacking:
            raise DeadEnd
        self.unused = list(rest)
        return held

    def make(self, move: RummyMove, seat: int | None = None) -> None:
        after = apply(self.state, self.state.in_turn if seat is None else seat, move)
        if isinstance(after, Refusal):
            raise DeadEnd
        self.state = after

    def _tries(self, move: TableMove | Discard, cards: Cards) -> bool:
        """Make a move with unused cards, if the rules allow it."""
        with suppress(DeadEnd):
            self.make(move)
            return bool(self.reserve(cards))
        return False

    def discard(self) -> None:
        """End the turn, with a card that came by a call if there is one, so that none is known."""
        if known := [card for card in self.state.hands[self.state.in_turn] if card != UNSEEN]:
            self.make(Discard(known[0]))
        elif not any(self._tries(Discard(each), (each,)) for each in naturals_in(self.unused)):
            raise DeadEnd

    def _idle_turn(self) -> None:
        if not self.state.turn:
            self.make(Draw())
        self.discard()

    def wait_for(self, seat: int) -> None:
        while self.state.in_turn != seat:
            self._idle_turn()

    def begin_turn(self, seat: int) -> None:
        self.wait_for(seat)
        self.make(Draw())

    def call_for_more(self, seat: int, cards: int) -> None:
        """Call until a hand has so many cards, as it must if it is to outlast a contract."""
        while len(self.state.hands[seat]) < cards:
            self.wait_for((seat - 1) % len(self.state.players))
            self.make(Call(), seat)
            self.make(Allow())
            self.wait_for(seat)
            self._idle_turn()

    def require_a_place_for(self, meld: Cards, seat: int, opened: bool) -> None:
        """Give up at once if no hand could let this meld be laid, which spares a long search."""
        turn = self.state._replace(in_turn=seat).start_turn((UNSEEN, *self.state.hands[seat]), None)
        if isinstance(advance(turn._replace(opened=opened), Lay(meld)), Refusal):
            raise DeadEnd

    def an_opening(self, seat: int, beside: Cards = ()) -> tuple[TableMove, ...]:
        """Reserve an opening's cards, and return its moves. It may count on the meld `beside`."""
        as_if = self.state._replace(in_turn=seat)
        room = len(self.state.hands[seat]) - len(beside)
        for tried in range(_HANDS_TRIED):
            melds = (any_meld(self.rules, self.chance, tried) for _ in range(_MELDS_IN_A_HAND))
            wanted = tuple(card for meld in melds for card in meld)
            hand, _ = without(wanted, without(tuple(self.unused), wanted)[1])
            turn = as_if.start_turn((*hand, *map(unpinned, beside)), None)
            begun = played(turn, [Lay(beside)] if beside else [])
            for moves, _ in islice(openings(begun), 1) if begun else ():
                cards = [card for move in moves for card in move.cards]
                # The given meld is to be laid later, so nothing may be added to it now.
                if len(cards) <= room and all(isinstance(move, Lay) for move in moves):
                    self.reserve(cards)
                    return moves
        raise DeadEnd

    def shed(self, keeping: range) -> None:
        """Lay and add cards until the hand is of one of these sizes, as far as the rules allow."""
        while (held := len(self.state.hands[self.state.in_turn])) >= keeping.stop:
            if not any(self._tries(move, move.cards) for move in self._plays(held - keeping.start)):
                return

    def _plays(self, most_cards: int) -> Iterator[TableMove]:
        melds = [any_meld(self.rules, self.chance, longer=2) for _ in range(_HANDS_TRIED)]
        for meld in sorted(melds, key=len, reverse=True):
            if len(meld) <= most_cards and self.has(meld):
                yield Lay(meld)
        for index, lying in enumerate(self.state.table):
            for card in cards_that_fit(self.rules, [lying], self.unused):
                yield Add((card,), index)

    def give(self, seat: int, hand: Cards) -> None:
        """Replace a player's unseen cards with this hand, which has been reserved."""
        if self.state.hands[seat] != hidden(hand):
            raise DeadEnd
        self.state = with_cards(self.state, seat, hand)

    def revealed(self) -> State:
        """Give every unseen card a face. Any jokers go to the bottom of the stock."""
        faces = iter(sorted(self.unused, key=lambda card: card == JOKER))

        def turned(cards: Cards) -> Cards:
            return tuple(next(faces) if card == UNSEEN else card for card in cards)

        state = self.state
        for seat, held in enumerate(state.hands):
            state = with_cards(state, seat, turned(held))
        discards, stock = turned(state.discards), turned(state.stock)[::-1]
        return state._replace(seed=0, discards=discards, stock=stock, events=())
