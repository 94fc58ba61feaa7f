"""Make seeded `best` requests with long suits, doubled cards, many jokers and crowded tables."""

from kaluki.cards import DECK, JOKER, has_joker, names, rank_of, suit_of, unpinned
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.turns.opening import contract_for


def _likeness(chance):
    """Return a measure of how well a card fits the kind of hand wanted. Lower is better."""
    suits, ranks = chance.sample(range(4), 4), chance.sample(range(1, 14), 13)
    middle = chance.randint(2, 13)

    def suit(card, wanted=1):
        return 0 if suit_of(card) in suits[:wanted] else 1

    return chance.choice(
        [
            suit,
            suit,
            lambda card: suit(card) + abs(rank_of(card) - middle) / 6,
            lambda card: suit(card, wanted=2) + abs(rank_of(card) - middle) / 4,
            lambda card: abs(rank_of(card) - middle) / 2,
            lambda card: ranks.index(rank_of(card)) / 3,
            lambda card: 0,
        ]
    )


def _table(dealer, likeness, naturals, jokers):
    """Return melds near the hand's own cards, with just so many jokers if they can be placed."""
    table, size = [], dealer.chance.choice([0, 2, 4, 8, 12, 20])
    melds = [dealer.legal(dealer.chance.choice([3, 4, 5])) for _ in range(10 * size)]
    melds.sort(key=lambda meld: (not has_joker(meld), likeness(meld[0]) + dealer.chance.random()))
    for meld in melds:
        cards = [*naturals, *(JOKER for _ in range(jokers)), *sum(table, ()), *meld]
        is_legal = dealer.judge.as_laid(meld).readings
        if len(table) < size and is_legal and not shortage(dealer.rules, cards):
            table.append(meld)
    return table


def hard_request(rules, chance):
    deal = chance.randint(1, len(rules["contract.deals"]) or 1)
    most_called = rules["call.limit"] * (1 + rules["call.extra_cards"])
    size = contract_for(rules, deal).cards + 1 + chance.choice([0, most_called])
    jokers = chance.choice([rules["pack.jokers"], chance.randint(0, rules["pack.jokers"])])
    likeness, strays = _likeness(chance), chance.choice([0, 0, 1, 2, 4])
    pack = list(DECK * rules["pack.decks"])
    second_copy = chance.choice([0, 0.9])
    weights = [likeness(c) + chance.random() + second_copy * (i // 52) for i, c in enumerate(pack)]
    pack = [card for _, card in sorted(zip(weights, pack, strict=True))]
    wanted = size - jokers - strays
    naturals = pack[:wanted] + chance.sample(pack[wanted:], strays)
    table = _table(Dealer(rules, chance), likeness, naturals, jokers)
    opened = chance.random() < 0.4
    return {
        "op": "best",
        "hand": names([*naturals, *(JOKER for _ in range(jokers))]),
        "opened": opened,
        "table": [names(map(unpinned, meld)) for meld in table],
        "own": [i for i in range(len(table)) if opened and chance.random() < 0.3],
        "took": chance.choice([None, None, *names(naturals[-1:])]),
        "deal": deal,
    }
