"""Deal the cards for scripted games. Kaluki hands are stacked so that each player can open."""

from random import Random

from kaluki.cards import DECK, JOKER, Card, Cards, as_natural, is_wild, names, unpinned
from kaluki.crosscheck.cases.plays import Builder, at_deal, deals_of
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import without
from kaluki.games.seats import clockwise
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_SHORT_STOCK = 2


def rummy_deal(builder: Builder, players: int, with_jokers: bool, is_short: bool) -> Json:
    """Deal hands that can each open, and hold the cards that the last hand's jokers stand for."""
    rules, chance = builder.rules.for_players(players), builder.chance
    deal, dealer = chance.choice(deals_of(rules)), chance.randrange(players)
    pack = tuple(card for card in whole_pack(rules) if with_jokers or card != JOKER)
    pack, hands, wanted = tuple(chance.sample(pack, len(pack))), {}, list[Card]()
    starter = (dealer + (rules["deal.starts"] == "left")) % players
    for seat in clockwise(starter, players):
        melds = builder.opening_of(deal, with_jokers and chance.random() < 0.7)
        pair = builder.meld_of("set", 0)[1:]
        has_one_more = seat == starter and rules["deal.first_turn"] != "draws"
        size = contract_for(rules, deal).cards + has_one_more
        hand: list[Card] = []
        for card in map(unpinned, (*sum(melds, ()), *wanted, *pair, *pack)):
            if len(hand) < size and card in pack:
                hand.append(card)
                pack, _ = without(pack, [card])
        wanted = [_stood_for(card, meld) for meld in melds for card in meld if is_wild(card)]
        hands[seat], wanted = hand, wanted + [builder.beside(meld) for meld in melds]
    stock = _SHORT_STOCK if is_short else len(pack) - rules["deal.upcard"]
    return {
        "op": "start",
        "hands": [names(hands[seat]) for seat in range(players)],
        "dealer": dealer,
        **at_deal(rules, deal),
        "stock": names(pack[:stock]),
        "discards": names(pack[stock:]),
    }


def _stood_for(joker: Card, meld: Cards) -> Card:
    missing = (card for card in DECK if as_natural(joker) <= card and card not in meld)
    return next(missing, as_natural(joker))


def stops_deal(rules: RuleSet, chance: Random, players: int) -> Json:
    pack = chance.sample(DECK, len(DECK))[rules["deal.out_of_play"] :]
    piles = players + (rules["deal.spare"] != "none")
    hands, spare = [names(pack[i::piles]) for i in range(players)], pack[players::piles]
    start = {"op": "start", "hands": hands, "dealer": chance.randrange(players)}
    return {**start, "spare": names(spare)} if piles > players else start
