"""Make Caliente questions that lie on or near the edge of what is legal."""

from itertools import islice
from random import Random

from kaluki.cards import ACE, DECK, KING, NAMES, Card, Cards, names, rank_after, rank_of, suit_of
from kaluki.crosscheck.cases.case import Requests
from kaluki.games.moves import Refusal
from kaluki.games.stops.poker import HAND
from kaluki.games.stops.sequences import Position, board, can_be_shared, lead
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import POKER


def _hands(chance: Random, players: int, least: int, most: int) -> tuple[Cards, ...]:
    """Deal from a few ranks or suits, so that ties, straights and long sequences are common."""
    top = chance.randint(ACE, KING)
    span = chance.randint(5, KING)
    suits = chance.sample(range(4), chance.randint(1, 4))
    ranks = [rank_after(top, -step) for step in range(span)]

    def unlikeness(card: Card) -> float:
        return [rank_of(card) in ranks, suit_of(card) in suits].count(False) + chance.random()

    pack = sorted(DECK, key=unlikeness)
    size = min(chance.randint(least, most), len(DECK) // players)
    return tuple(tuple(pack[seat : size * players : players]) for seat in range(players))


def _led(rules: RuleSet, chance: Random, hands: tuple[Cards, ...]) -> Json:
    first = chance.randrange(len(hands))
    position, leads = Position(rules, hands, first), []
    for _ in range(chance.randint(1, 6)):
        if (seat := position.leader) is None:
            break
        is_any_card = chance.random() < 0.15
        card = chance.choice(position.hands[seat] if is_any_card else list(position.leads(seat)))
        leads.append(NAMES[card])
        if isinstance(after := lead(position, seat, card), Refusal):
            break
        position = after
    return {"op": "stops", "hands": list(map(names, hands)), "leader": first, "leads": leads}


def requests(rules: RuleSet, op: str, seed: int, thorough: bool) -> Requests:
    chance = Random(f"{seed}:{op}")
    for _ in range(20_000 if thorough else 1500) if op in ("poker", "stops") else ():
        if op == "stops":
            hands = _hands(chance, chance.randint(2, min(4, rules["players.max"])), 1, 7)
            yield "near the edge", _led(rules, chance, hands)
        else:
            hands = _hands(chance, chance.randint(2, 3), HAND, chance.choice([HAND, 7, 16]))
            yield "near the edge", {"op": op, "hands": list(map(names, hands))}


def _rounds_with_bets(rules: RuleSet, chance: Random) -> Json:
    """Make rounds whose bets are small, or leave the losers with too little for the next ante."""
    players, rounds = chance.randint(2, rules["players.max"]), []
    ante = rules["coins.ante"] * len(board(rules))
    for bet in (chance.choice([0, 2, rules["coins.start"] - ante - chance.randint(0, ante)]), 0):
        winner = chance.randrange(players)
        left = [0 if seat == winner else chance.randint(1, 3) for seat in range(players)]
        poker = {"bets": [bet] * players, "won": {POKER: [winner]}} if rules["poker.played"] else {}
        rounds.append({"winner": winner, "left": left, **poker})
    return {"op": "score", "players": players, "hands": rounds[: chance.randint(1, 2)]}


def _round_the_board(rules: RuleSet, chance: Random) -> Json:
    """Deal a compartment's cards to one player or to several. In two suits, they may be tied."""
    winners = chance.choice([each.winners for each in board(rules) if each.winners])
    groups = chance.sample(winners, min(len(winners), chance.randint(1, 2)))
    hands: list[list[Card]] = [[] for _ in range(chance.randint(2, min(3, rules["players.max"])))]
    for number, group in enumerate(groups):
        for card in group:
            hands[number if chance.random() < 0.85 else chance.randrange(len(hands))].append(card)
    rest = (card for card in chance.sample(DECK, len(DECK)) if all(card not in g for g in groups))
    for hand in hands:
        hand += islice(rest, chance.randint(0 if hand else 1, 3))
    return _led(rules, chance, tuple(map(tuple, hands)))


def _out_of_turn(rules: RuleSet, chance: Random) -> Json:
    """Make a case in which, after a stop, somebody who should have waited leads a low card."""
    hands = _hands(chance, min(chance.randint(3, 4), rules["players.max"]), 2, 4)
    first = chance.randrange(len(hands))
    start = Position(rules, hands, first)
    leads = [chance.choice(list(start.leads(first)) or hands[first])]
    if not isinstance(after := lead(start, first, leads[0]), Refusal):
        waiting = [hand for seat, hand in enumerate(after.hands) if hand and seat != after.leader]
        leads += [min(chance.choice(waiting), key=rank_of)] if waiting else []
    return {"op": "stops", "hands": list(map(names, hands)), "leader": first, "leads": names(leads)}


def _paid_round(rules: RuleSet, chance: Random) -> Json:
    players = chance.randint(2, min(4, rules["players.max"]))
    winner, won = chance.randrange(players), {}
    holder = chance.randrange(players)  # This seat holds every single card, so none is held twice.
    for name, groups, _ in board(rules):
        if name == POKER or (groups and chance.random() < 0.4):
            can_tie = can_be_shared(rules, name)
            won[name] = chance.sample(range(players), chance.randint(1, 2)) if can_tie else [holder]
    left = [0 if seat == winner else chance.randint(1, 9) for seat in range(players)]
    passes = {"passes": chance.choices([0, 1, 2], k=players)} if chance.random() < 0.3 else {}
    hand = {"winner": winner, "left": left, "won": won, **passes}
    return {"op": "score", "players": players, "hands": [hand] * chance.randint(1, 2)}


def house_requests(rules: RuleSet, op: str, seed: int, with_moments: bool) -> Requests:
    chance = Random(f"{seed}:{op}")
    if op == "score":
        yield from (("where tables differ", _rounds_with_bets(rules, chance)) for _ in range(100))
        yield from (("coins paid out", _paid_round(rules, chance)) for _ in range(100))
    if op == "stops" and any(each.winners for each in board(rules)):
        yield from (("round the board", _round_the_board(rules, chance)) for _ in range(400))
    if op == "stops":
        yield from (("out of turn", _out_of_turn(rules, chance)) for _ in range(300))
