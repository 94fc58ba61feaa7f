"""Leads, the cards that follow them, and the compartments that they win."""

from collections.abc import Iterator
from typing import NamedTuple

from kaluki.cards import NAMES, RANKS, Card, Cards, card, is_red, rank_of, suit_of
from kaluki.games.moves import Facts, Refusal, clockwise, put
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Compartment, read_compartment


def board(rules: RuleSet) -> list[Compartment]:
    return [read_compartment(entry) for entry in rules["board.compartments"]]


def places(rules: RuleSet) -> dict[int, int]:
    """Each rank's place in the order, from 1."""
    return {RANKS.index(name) + 1: place for place, name in enumerate(rules["cards.order"], 1)}


class Position(NamedTuple):
    rules: RuleSet
    hands: tuple[Cards, ...]
    last: int  # who played last, or has the first lead
    after: Card | None = None  # the card that stopped play
    played: tuple[tuple[int, Card], ...] = ()
    claims: tuple[tuple[str, int], ...] = ()
    out: int | None = None
    stop: Breaches = ()  # why nothing followed the last card
    missed: Breaches = ()  # why combinations that were completed did not pay

    def holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if card in hand), None)

    def with_colour(self) -> list[int]:
        """Going left from who played last, those who hold the other colour."""
        red = self.after is not None and is_red(self.after)
        order = clockwise(self.last, len(self.hands))
        return [seat for seat in order if any(is_red(card) != red for card in self.hands[seat])]

    def lead_breaches(self, seat: int, led: Card, holders: list[int] | None = None) -> Breaches:
        holders = self.with_colour() if holders is None else holders
        place, hand = self.rules.part(places), self.hands[seat]
        after_red = self.after is not None and is_red(self.after)
        suit = [place[rank_of(card)] for card in hand if suit_of(card) == suit_of(led)]
        facts = Facts(
            first=self.after is None,
            holds=led in hand,
            after_red=after_red,
            changes_colour=is_red(led) != after_red,
            lowest=all(place.get(rank_of(led), 0) <= other for other in suit),
            played_last=seat == self.last,
            nearest=holders[:1] == [seat],
            last_has_colour=self.last in holders,
            anyone_has_colour=bool(holders),
            card=NAMES[led],
            after=NAMES[self.after or 0],
        )
        return self.rules.scope("lead").check(facts)

    def leads(self, seat: int) -> Iterator[Card]:
        holders = self.with_colour()
        return (card for card in self.hands[seat] if not self.lead_breaches(seat, card, holders))

    @property
    def leader(self) -> int | None:
        """The first player, going left, whom the clauses let lead."""
        seats = clockwise(self.last, len(self.hands)) if self.out is None else []
        return next((seat for seat in seats if any(self.leads(seat))), None)

    def passers(self, leader: int) -> list[int]:
        order = clockwise(self.last, len(self.hands))
        return order[: order.index(leader)]


def follower(position: Position, last: Card) -> tuple[Card, Breaches]:
    """The card next round the circle of ranks, and whatever keeps it from following."""
    place = position.rules.part(places)
    rank = next(r for r, p in place.items() if p == place[rank_of(last)] % len(RANKS) + 1)
    following = card(rank, suit_of(last))
    facts = Facts(
        rank=RANKS[rank - 1],
        last_rank=RANKS[rank_of(last) - 1],
        place=place[rank],
        last_place=place[rank_of(last)],
        same_suit=True,
        held=position.holder(following) is not None,
        card=NAMES[following],
        after=NAMES[last],
    )
    return following, position.rules.scope("follow").check(facts)[:1]


def lead(position: Position, seat: int, led: Card) -> Position | Refusal:
    """Lead a card, and play all that must follow it."""
    if breaches := position.lead_breaches(seat, led):
        return Refusal(breaches[:1] if breaches[0].clause.fixed else breaches)
    while True:
        position = _play(position, seat, led)
        if not position.hands[seat]:
            return position._replace(out=seat, stop=())
        led, stop = follower(position, led)
        if stop:
            return position._replace(stop=stop)
        seat = position.holder(led) or 0


def _play(position: Position, seat: int, card: Card) -> Position:
    hand = tuple(each for each in position.hands[seat] if each != card)
    played = (*position.played, (seat, card))
    position = position._replace(
        hands=put(position.hands, seat, hand), last=seat, after=card, played=played
    )
    rules = position.rules
    for name, winners in rules.part(board) if rules["claim.by"] == "playing" else ():
        for cards in (cards for cards in winners if card in cards):
            plays = [play for play in played if play[1] in cards]
            if len(plays) < len(cards):
                continue
            facts = Facts(
                size=len(cards),
                one_player=all(player == seat for player, _ in plays),
                unbroken=tuple(plays) == played[-len(plays) :],
                taken=name in dict(position.claims),
                last_card=not hand,
                compartment=name,
            )
            if breaches := rules.scope("claim").check(facts):
                position = position._replace(missed=position.missed + breaches)
            else:
                position = position._replace(claims=(*position.claims, (name, seat)))
    return position


def held_claims(rules: RuleSet, hands: tuple[Cards, ...]) -> dict[str, list[int]]:
    """The compartments won before play, where holding the cards is enough."""
    claims = {
        name: [seat for seat, hand in enumerate(hands) if any(set(w) <= set(hand) for w in winners)]
        for name, winners in rules.part(board)
    }
    return {
        name: seats for name, seats in claims.items() if seats and rules["claim.by"] == "holding"
    }
