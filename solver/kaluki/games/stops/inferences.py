"""Work out what a round so far has shown one seat about the cards that it cannot see."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kaluki.cards import UNSEEN, Card, Cards
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import MadeMove
from kaluki.games.seats import put
from kaluki.games.state import Sight
from kaluki.games.stops import poker
from kaluki.games.stops.events import Awarded, Followed, SpareSold
from kaluki.games.stops.moves import Bid, Lead, StopsMove, Swap
from kaluki.games.stops.sequences import Position, board, follower
from kaluki.games.stops.state import State
from kaluki.rulesets.structures import POKER

StopsSight = Sight[State, StopsMove]
Plays = tuple[tuple[int, Card], ...]


class _Sequence(NamedTuple):
    before: Position  # Its hands hold only the cards that are known to have been in them.
    plays: Plays


class Inferences:
    """Inferences say where each unseen card could be.

    Places are numbered: first the seats, then the spare hand, and then the cards out of play.
    """

    def __init__(self, sight: StopsSight) -> None:
        self._sight, self._state, self._rules = sight, sight.state, sight.state.rules
        self._spare = len(sight.state.players)
        self._played = sight.state.layout.played
        self._awards = list(_awards_before_the_leads(sight.history))
        self._sequences = list(self._sequences_played())
        self.placed, self._without_money = self._after_the_spare_hand()
        for award in (each for each in self._awards if each.compartment == POKER):
            self.placed |= dict.fromkeys(award.shown, award.seats[0])
        self.could_be_in = cache(self._could_be_in)

    def _after_the_spare_hand(self) -> tuple[dict[Card, int], set[int]]:
        """Return where the seat's own first hand went, and the places with no money card."""
        # Each place maps to where its hand was first dealt.
        dealt_to = list(range(self._spare + 1))
        takers = []
        for seat, move, events in self._sight.history:
            takers += [dealt_to[seat]] if isinstance(move, Swap | Bid) else []
            buyers = [event.buyer for event in events if isinstance(event, SpareSold)]
            for taker in [seat] if isinstance(move, Swap) else buyers:
                dealt_to[taker], dealt_to[-1] = dealt_to[-1], dealt_to[taker]
        own = self._sight.seat
        first_hand = self._sight.earlier.hands[own] if self._sight.moves_by_then == 1 else ()
        is_barred = self._rules.scope("spare").check(Record(money_cards=1, player=""))
        without_money = set(map(dealt_to.index, takers)) if is_barred else set()
        return dict.fromkeys(first_hand, dealt_to.index(own)), without_money

    def _sequences_played(self) -> Iterator[_Sequence]:
        done = 0
        for seat, move, events in self._sight.history:
            if isinstance(move, Lead):
                followed = (each.plays for each in events if isinstance(each, Followed))
                plays = sum(followed, ((seat, move.card),))
                last, after = self._played[done - 1] if done else (seat, None)
                yield _Sequence(Position(self._rules, self._hands_after(done), last, after), plays)
                done += len(plays)

    def _hands_after(self, plays: int) -> tuple[Cards, ...]:
        hands = [[card for card in hand if card != UNSEEN] for hand in self._state.hands]
        for seat, card in self._played[plays:]:
            hands[seat].append(card)
        return tuple(map(tuple, hands))

    def _could_be_in(self, card: Card, place: int) -> bool:
        """Tell whether each lead and each stop could have been as it was, with this card there."""
        if self.placed.get(card, place) != place:
            return False
        if place in self._without_money and any((card,) in c.winners for c in board(self._rules)):
            return False
        for before, plays in self._sequences if place < self._spare else ():
            position = with_card(before, place, card)
            is_last_card = plays is self._sequences[-1].plays and self._state.went_out is not None
            if not is_led_by(position, *plays[0]):
                return False
            following, stop = follower(position, plays[-1][1])
            if following == card and not (stop or is_last_card):
                return False
        return True

    def doubts_about(self, hands: Sequence[Cards]) -> int:
        """Count the ways in which these hands contradict the poker and the compartments won."""
        dealt = [
            [*hand, *(c for s, c in self._played if s == seat)] for seat, hand in enumerate(hands)
        ]
        return self._doubts_of_claims(dealt) + self._doubts_of_the_poker(dealt)

    def _doubts_of_claims(self, hands: Sequence[Sequence[Card]]) -> int:
        if self._rules["claim.by"] != "holding" or self._state.phase in ("spare", "bid"):
            return 0
        won, doubts = {each.compartment: each.seats for each in self._awards}, 0
        for name, groups, _ in (each for each in self._rules.part(board) if each.winners):
            for seat, hand in enumerate(hands):
                lacking = min(len(set(group).difference(hand)) for group in groups)
                doubts += lacking if seat in won.get(name, ()) else not lacking
        return doubts

    def _doubts_of_the_poker(self, hands: Sequence[Sequence[Card]]) -> int:
        award = next((each for each in self._awards if each.shown), None)
        if not award:
            return 0
        ace, doubts = poker.ace_in(self._rules), 0
        best = poker.strength(award.shown, ace)
        for seat in set(self._state.seated) - self._state.folded:
            own = poker.strength(tuple(hands[seat]), ace)
            if own != best if seat in award.seats else own >= best:
                lacking = len({*best.heights} - {*own.heights}) if own < best else 0
                doubts += 1 + abs(own.category - best.category) + lacking
        return doubts


def _awards_before_the_leads(history: Sequence[MadeMove[StopsMove]]) -> Iterator[Awarded]:
    for _, move, events in history:
        if isinstance(move, Lead):
            return
        yield from (event for event in events if isinstance(event, Awarded))


def with_card(position: Position, seat: int, card: Card) -> Position:
    return position._replace(hands=put(position.hands, seat, (*position.hands[seat], card)))


def is_led_by(position: Position, seat: int, card: Card) -> bool:
    return not position.lead_breaches(seat, card) and position.leader == seat
