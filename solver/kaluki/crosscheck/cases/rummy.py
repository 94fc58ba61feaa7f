"""Make Kaluki questions that lie on or near the edge of what is legal."""

from collections.abc import Callable, Iterator
from random import Random

from kaluki.cards import (
    ACE,
    DECK,
    JOKER,
    KING,
    NAMES,
    SUITS,
    Cards,
    as_joker,
    card,
    has_joker,
    names,
    other_suit,
    rank_after,
    rank_joker,
    rank_of,
    suit_of,
    unpinned,
)
from kaluki.crosscheck.cases.case import Requests, discard_move
from kaluki.errors import InputError
from kaluki.games.rummy.melds.census import every_shape, with_jokers_at
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import LONGEST_RUN, as_set, nearest_shape, shapes, track
from kaluki.games.rummy.pack import shortage
from kaluki.operations.explaining.answers import bare_reply
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet


def row(cards: Cards) -> Cards:
    """Arrange cards low to high with jokers pinned, as nearly as they allow."""
    return (shapes(cards, ordered=False) or [nearest_shape(cards, ordered=False)])[0].cards


def neighbours(cards: Cards) -> Iterator[Cards]:
    return map(row, _slips(cards))


def _slips(cards: Cards) -> Iterator[Cards]:
    """Yield the cards with one slip in them: at either end, or in the middle."""
    for i in dict.fromkeys((0, len(cards) // 2, len(cards) - 1)):
        rank, suit, rest = rank_of(cards[i]), suit_of(cards[i]), cards[:i] + cards[i + 1 :]
        step = card(rank_after(rank, 1 if i else -1), suit)
        twin = card(rank_of(cards[i - 1]), suit_of(cards[i - 1]))
        replacements = [(), (step,), (twin,), (card(rank, other_suit(suit)),)]
        additions = [(cards[i], step), (cards[i], card(rank, other_suit(suit, 2)))]
        yield from filter(None, (rest + changed for changed in (*replacements, *additions)))


def _meld_request(cards: Cards) -> Json:
    return {"op": "meld", "cards": names(cards)}


class Dealer:
    def __init__(self, rules: RuleSet, chance: Random) -> None:
        self.rules, self.chance, self.judge = rules, chance, rules.part(MeldJudge)

    def shape(self, longest: int = LONGEST_RUN) -> Cards:
        chance = self.chance
        sizes = [3, 3, 3, 4, 4, 5, 5, chance.randint(2, LONGEST_RUN), LONGEST_RUN]
        size = min(longest, chance.choice(sizes))
        rank = chance.choice([ACE, KING, chance.randint(ACE, KING), chance.randint(ACE, KING)])
        if chance.random() < 0.4:
            if chance.random() < 0.7:
                suits = chance.sample(range(len(SUITS)), len(SUITS)) * 2
            else:
                suits = chance.sample([0, 1, 2, 3] * 2, 8)
            cards = [card(rank, suit) for suit in suits[:size]]
            wild = min(len(cards), self.jokers())
            return as_set((*cards[wild:], *[JOKER] * wild), rank).cards
        start = rank if chance.random() < 0.5 else rank_after(rank, 1 - size)
        wild_places = chance.sample(range(size), min(size, self.jokers()))
        return with_jokers_at(track(chance.randrange(len(SUITS)), start, size), wild_places)

    def jokers(self) -> int:
        return self.chance.choice([0, 0, 1, 1, self.chance.randint(0, self.rules["pack.jokers"])])

    def legal(self, longest: int = LONGEST_RUN) -> Cards:
        """Return a legal meld, or an illegal one if the rules allow hardly any."""
        for _ in range(50):
            if self.judge.judge(cards := self.shape(longest), ordered=True).readings:
                break
        return cards

    def near(self) -> Cards:
        cards = self.shape()
        return cards if self.chance.random() < 0.35 else row(self.chance.choice([*_slips(cards)]))

    def beside(self, meld: Cards) -> int:
        """Return a card that somebody might try on this meld."""
        anchor = self.chance.choice([meld[0], meld[-1], max(meld)])
        rank = rank_after(rank_of(anchor), self.chance.choice([0, 0, 0, -1, 1, -2, 2]))
        suit = suit_of(anchor) if self.chance.random() < 0.6 else self.chance.randrange(len(SUITS))
        return card(rank, suit)

    def meld(self) -> Json:
        return _meld_request(self.near())

    def opening(self) -> Json:
        chance, number = self.chance, self.chance.choice([1, 1, 2, 2, 3])
        melds = [self.legal(7) if chance.random() < 0.9 else self.near()[:9] for _ in range(number)]
        return {"op": "opening", "melds": list(map(names, melds))}

    def penalty(self) -> Json:
        return {"op": "penalty", "cards": names(unpinned(c) for c in self.near())}

    def layoff(self) -> Json:
        meld = self.legal()
        cards = [self.beside(meld) for _ in range(self.chance.choice([1, 1, 1, 2]))]
        if self.chance.random() < 0.2:
            is_set = rank_of(meld[0]) == rank_of(meld[1])
            cards[0] = rank_joker(rank_of(meld[0])) if is_set else as_joker(cards[0])
        return self._change("layoff", meld, cards)

    def swap(self) -> Json:
        meld = max((self.legal(6) for _ in range(3)), key=has_joker)
        cards = [self.beside((max(meld),)) for _ in range(self.chance.choice([1, 1, 2]))]
        return self._change("swap", meld, cards)

    def _change(self, op: str, meld: Cards, cards: list[int]) -> Json:
        is_own = self.chance.random() < 0.1
        return {"op": op, "meld": names(meld), "cards": names(cards), "own": is_own}

    def best(self) -> Json:
        chance = self.chance
        table = [self.legal(5) for _ in range(self.chance.choice([0, 0, 1, 2]))]
        first = self.legal(5)
        second = first if chance.random() < 0.3 else self.shape(5)
        hand = [*first, *second, *map(self.beside, [first, *table])]
        held: list[int] = []
        for each in map(unpinned, [*hand, *chance.sample(DECK, chance.randint(0, 3))]):
            if not shortage(self.rules, [*held, each, *sum(table, ())]):
                held.append(each)
        chance.shuffle(held)
        position = {"hand": names(held[:14]), "opened": chance.random() < 0.6}
        return {"op": "best", **position, "table": list(map(names, table))}

    def turn(self) -> Json:
        request = self.best()
        try:
            plan = bare_reply(self.rules, {**request, "opened": True})
        except InputError:
            return self.turn() if self.chance.random() < 0.9 else request
        moves = [*plan["moves"], *map(discard_move, plan.get("left", [])[:1])]
        took = {"took": self.chance.choice(request["hand"])} if self.chance.random() < 0.4 else {}
        return {**request, "op": "turn", **took, "moves": moves}

    def score(self) -> Json:
        players = self.chance.randint(self.rules["players.min"], self.rules["players.max"])
        hands, half = [], self.rules["match.limit"] // 2
        for _ in range(self.chance.randint(1, 3)):
            winner, points = self.chance.randrange(players), [10, 25, half, half + 1]
            left = [0 if seat == winner else self.chance.choice(points) for seat in range(players)]
            hands.append({"winner": winner, "left": left, "kaluki": self.chance.random() < 0.3})
        return {"op": "score", "players": players, "hands": hands}


_SEEDED: dict[str, tuple[Callable[[Dealer], Json], int]] = {
    "meld": (Dealer.meld, 3000),
    "opening": (Dealer.opening, 1000),
    "penalty": (Dealer.penalty, 100),
    "layoff": (Dealer.layoff, 800),
    "swap": (Dealer.swap, 800),
    "best": (Dealer.best, 200),
    "turn": (Dealer.turn, 200),
    "score": (Dealer.score, 100),
}


def requests(rules: RuleSet, op: str, seed: int, thorough: bool) -> Requests:
    if op == "meld":
        small = (meld.cards for meld in every_shape(rules, 4) if len(meld.cards) > 1)
        yield from (("a small meld", _meld_request(cards)) for cards in small)
    if op == "penalty":
        yield from (("one card", {"op": op, "cards": [NAMES[card]]}) for card in (*DECK, JOKER))
    make, number = _SEEDED.get(op, (Dealer.meld, 0))
    dealer = Dealer(rules, Random(f"{seed}:{op}"))
    yield from (("near the edge", make(dealer)) for _ in range(number * (5 if thorough else 1)))
    if op == "meld" and thorough:
        for meld in every_shape(rules, 2 * LONGEST_RUN):
            if not dealer.judge.breaches(meld):
                yield "a legal meld", _meld_request(meld.cards)
                yield from (("a neighbour", _meld_request(each)) for each in neighbours(meld.cards))
