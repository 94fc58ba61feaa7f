"""Play leads and the cards that follow them, and find the compartments that they win."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kaluki.cards import NAMES, RANKS, Card, Cards, card, is_wild, rank_of, suit_of
from kaluki.errors import InputError
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.seats import clockwise, put
from kaluki.games.stops.rows import follow_case, lead_case, play_row, player_row
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import KITTY, POKER, Compartment, read_compartment


def board(rules: RuleSet) -> list[Compartment]:
    compartments = map(read_compartment, rules["board.compartments"])
    is_used = {POKER: rules["poker.played"], KITTY: rules["round.kitty"]}
    return [each for each in compartments if is_used.get(each.name, True)]


def label_of(rules: RuleSet, name: str) -> str:
    return next(each.label for each in rules.part(board) if each.name == name)


def can_be_shared(rules: RuleSet, name: str) -> bool:
    """Tell whether two can win a compartment, by a tie at poker or with different cards."""
    winners = next(each.winners for each in rules.part(board) if each.name == name)
    return name == POKER or (len(winners) > 1 and rules["claim.by"] == "holding")


def won_with(rules: RuleSet, won: Collection[str]) -> list[str]:
    """Return the other compartments that the winner of these ones must also have won."""
    if any(clause.scope == "claim" for clause in rules.house_clauses.values()):
        return []  # Such a clause could refuse any of them.
    compartments = rules.part(board)
    known = (
        each.winners[0] for each in compartments if each.name in won and len(each.winners) == 1
    )
    cards = {card for group in known for card in group}
    # To play a combination's cards is not always to win it, as it is to hold them.
    is_held = rules["claim.by"] == "holding"
    return [
        each.name
        for each in compartments
        if each.name not in won
        and any(cards.issuperset(group) and (is_held or not group[1:]) for group in each.winners)
    ]


def places(rules: RuleSet) -> dict[int, int]:
    """Return each rank's place in the order, from 1."""
    return {RANKS.index(name) + 1: place for place, name in enumerate(rules["cards.order"], 1)}


class Position(NamedTuple):
    rules: RuleSet
    hands: tuple[Cards, ...]
    last: int  # This seat played last, or has the first lead.
    after: Card | None = None  # This card stopped play.
    played: tuple[tuple[int, Card], ...] = ()
    claims: tuple[tuple[str, int], ...] = ()
    out: int | None = None
    stop: Breaches = ()  # The breaches say why nothing followed the last card.
    missed: Breaches = ()  # The breaches say why completed combinations did not pay.

    def holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if card in hand), None)

    def players(self) -> list[Record]:
        hands = (self.hands[seat] for seat in clockwise(self.last, len(self.hands)))
        return player_row(hands, self.after)

    def lead_breaches(self, seat: int, led: Card, players: list[Record] | None = None) -> Breaches:
        case = lead_case(players or self.players(), (seat - self.last) % len(self.hands), led)
        return self.rules.scope("lead").check(case)

    def leads(self, seat: int) -> Iterator[Card]:
        players = self.players()
        return (card for card in self.hands[seat] if not self.lead_breaches(seat, card, players))

    @property
    def leader(self) -> int | None:
        """Return the first player, going left, whom the clauses let lead."""
        seats = clockwise(self.last, len(self.hands)) if self.out is None else []
        return next((seat for seat in seats if any(self.leads(seat))), None)

    def passers(self, leader: int) -> list[int]:
        order = clockwise(self.last, len(self.hands))
        return [seat for seat in order[: order.index(leader)] if self.hands[seat]]


def next_in_suit(rules: RuleSet, last: Card) -> Card:
    """Return the next card round the circle of ranks."""
    place = rules.part(places)
    rank = next(r for r, p in place.items() if p == place[rank_of(last)] % len(RANKS) + 1)
    return card(rank, suit_of(last))


def follower(position: Position, last: Card) -> tuple[Card, Breaches]:
    """Return the next card in the suit, and whatever keeps it from following."""
    following = next_in_suit(position.rules, last)
    case = follow_case(following, last, held=position.holder(following) is not None)
    return following, position.rules.scope("follow").check(case)[:1]


def check_deck(cards: Sequence[int]) -> None:
    for each in cards:
        if is_wild(each):
            raise InputError("this game has no jokers", code="impossible")
        if cards.count(each) > 1:
            problem = f"{NAMES[each]} is there twice, and the deck has one"
            raise InputError(problem, code="impossible")


def require_a_stop(position: Position) -> None:
    """Refuse a position that a user gives if play could not have stopped there."""
    if position.after:
        following, stop = follower(position, position.after)
        if not stop:
            problem = f"play cannot have stopped at {NAMES[position.after]}"
            raise InputError(problem, f"{NAMES[following]} must follow it.", "impossible")


def lead(position: Position, seat: int, led: Card) -> Position | Refusal:
    """Lead a card, and play all that must follow it."""
    if breaches := position.lead_breaches(seat, led):
        return Refusal(breaches[:1] if breaches[0].clause.fixed else breaches)
    return play_out(position, seat, led)


def play_out(position: Position, seat: int, led: Card, last: Card | None = None) -> Position:
    """Play a lead and its sequence, breaking off at `last` as when somebody fails to follow."""
    while True:
        position = _play(position, seat, led)
        if not position.hands[seat]:
            return position._replace(out=seat, stop=())
        if led == last:
            return position._replace(stop=())
        led, stop = follower(position, led)
        if stop:
            return position._replace(stop=stop)
        seat = position.holder(led) or 0


def _play(position: Position, seat: int, card: Card) -> Position:
    place = position.hands[seat].index(card)
    hand = position.hands[seat][:place] + position.hands[seat][place + 1 :]
    played = (*position.played, (seat, card))
    hands = put(position.hands, seat, hand)
    position = position._replace(hands=hands, last=seat, after=card, played=played)
    rules = position.rules
    for name, winners, label in rules.part(board) if rules["claim.by"] == "playing" else ():
        for cards in (cards for cards in winners if card in cards):
            plays = play_row(played, cards)
            if len(plays) < len(cards):
                continue
            taken = name in dict(position.claims)
            case = Record(plays=plays, taken=taken, cards_left=len(hand), compartment=label)
            if breaches := rules.scope("claim").check(case):
                position = position._replace(missed=position.missed + breaches)
            else:
                position = position._replace(claims=(*position.claims, (name, seat)))
    return position


def held_claims(rules: RuleSet, hands: tuple[Cards, ...]) -> dict[str, list[int]]:
    """Return the seats that win each compartment before play, where holding cards is enough."""
    claims: dict[str, list[int]] = {}
    for name, winners, _ in rules.part(board) if rules["claim.by"] == "holding" else ():
        for seat, hand in enumerate(hands):
            if any(set(cards) <= set(hand) for cards in winners):
                claims.setdefault(name, []).append(seat)
    return claims
