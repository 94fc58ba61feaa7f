"""Make seeded positions for a best play."""

from kaluki.cards import DECK, JOKER, unpinned
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.turns.turn import Turn

USUAL_MOMENT = Moment()


def position(rules, chance, size, melds, moment=USUAL_MOMENT):
    """Return a turn that is rich in jokers, doubled cards and cards that fit the table."""
    dealer, table, hand = Dealer(rules, chance), [], []
    while len(table) < melds:
        if not shortage(rules, [*(cards := dealer.legal(4)), *sum(table, ())]):
            table.append(cards)
    while len(hand) < size:
        wanted = [
            dealer.legal(5),
            [dealer.beside(m) for m in table],
            [JOKER],
            hand[-2:],
            [chance.choice(DECK)],
        ]
        for card in map(unpinned, chance.choice(wanted)):
            if not shortage(rules, [card, *hand, *sum(table, ())]):
                hand.append(card)
    hand = tuple(hand[:size])
    took = chance.choice([None, None, min(hand)]) if min(hand) != JOKER else None
    lying = tuple(rules.part(TableJudge).table_readings(cards)[0] for cards in table)
    own = tuple(chance.random() < 0.3 for _ in table)
    return Turn(rules, hand, chance.random() < 0.5, moment, lying, own, took)
