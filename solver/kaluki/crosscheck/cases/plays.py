"""Build Kaluki hands round a play that exists, and near misses of them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random

from kaluki.card_reading import as_printed
from kaluki.cards import (
    ACE,
    DECK,
    JOKER,
    KING,
    SUITS,
    Card,
    Cards,
    as_natural,
    card,
    is_wild,
    names,
    other_suit,
    rank_after,
    rank_of,
    suit_of,
    unpinned,
)
from kaluki.crosscheck.cases.case import Requests, case_for, discard_move
from kaluki.crosscheck.cases.rummy import Dealer, neighbours
from kaluki.games.rummy.melds.census import with_jokers_at
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.melds.shapes import RUN, SET, as_set, track
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.turns.opening import contract_for, judge_opening
from kaluki.operations.fields import Json
from kaluki.operations.rummy.moment import last_deal
from kaluki.rulesets.ruleset import RuleSet

_TRIES = 200
_HANDS = 36  # These are shared among the deals.
_FEWEST_FOR_A_DEAL = 6
_RANKS_TRIED = (KING, 7, ACE)
_MOST_JOKERS = 2


def deals_of(rules: RuleSet) -> list[int]:
    return list(range(1, last_deal(rules) + 1)) if rules["opening.count"] == "contract" else [1]


def at_deal(rules: RuleSet, deal: int) -> Json:
    return {"deal": deal} if deals_of(rules)[1:] else {}


class Builder(Dealer):
    def meld_of(self, kind: str, jokers: int, extra: int = 0) -> Cards:
        chance, size = self.chance, self.rules[f"{kind}.min_size"] + extra
        rank = chance.randint(ACE, KING)
        if kind == RUN:
            places = track(chance.randrange(len(SUITS)), rank, size)
            return with_jokers_at(places, chance.sample(range(size), min(jokers, size)))
        suits = chance.sample(range(len(SUITS)), len(SUITS)) * 2
        if self.rules["set.repeat_suits"] and chance.random() < 0.4:
            suits[1] = suits[0]
        naturals = (card(rank, suit) for suit in suits[: size - jokers])
        return as_set((*naturals, *[JOKER] * jokers), rank).cards

    def opening_of(self, deal: int, with_jokers: bool) -> list[Cards]:
        """Return the melds of a legal opening, or no melds if chance finds none."""
        chance, contract = self.chance, contract_for(self.rules, deal)
        for _ in range(_TRIES):
            kinds = [SET] * contract.sets + [RUN] * contract.runs
            extra = 0 if kinds else chance.randint(0, 2)
            kinds = kinds or chance.choices([SET, RUN], k=chance.randint(1, 3))
            jokered = chance.randrange(len(kinds)) if with_jokers else -1
            melds = [self.meld_of(kind, int(i == jokered), extra) for i, kind in enumerate(kinds)]
            fits_a_hand = sum(map(len, melds)) <= contract.cards
            if fits_a_hand and not judge_opening(self.rules, melds, True, Moment(deal)).breaches:
                return melds
        return []

    def filled(self, cards: Sequence[Card], size: int) -> Cards:
        hand = list(map(unpinned, cards))
        for extra in self.chance.sample(DECK, len(DECK)):
            if len(hand) < size and not shortage(self.rules, [*hand, extra]):
                hand.append(extra)
        return tuple(hand)

    def near_miss(self, melds: Sequence[Cards]) -> list[Cards]:
        at = self.chance.randrange(len(melds))
        slips = [each for each in neighbours(melds[at]) if len(each) <= len(melds[at])]
        return [*melds[:at], self.chance.choice(slips), *melds[at + 1 :]]


def _with_a_wrong_suit_last(melds: Sequence[Cards]) -> list[Cards]:
    *most, (*kept, last) = melds
    return [*most, (*kept, card(rank_of(last), other_suit(suit_of(last))))]


def around_openings(rules: RuleSet, seed: int) -> Requests:
    builder, deals = Builder(rules, Random(f"{seed}:plays")), deals_of(rules)
    for deal, number in product(deals, range(max(_HANDS // len(deals), _FEWEST_FOR_A_DEAL))):
        if not (melds := builder.opening_of(deal, with_jokers=number % 3 == 2)):
            continue
        size = contract_for(rules, deal).cards + 1
        ways = [("a play that exists", melds), ("a near miss", builder.near_miss(melds))]
        ways.append(("a near miss", _with_a_wrong_suit_last(melds) if number % 2 else melds[1:]))
        for name, laid in ((name, laid) for name, laid in ways if laid):
            opening = {"op": "opening", "melds": list(map(names, laid)), **at_deal(rules, deal)}
            yield from ((name, each) for each in (opening, *in_other_operations(rules, opening)))
            twins = [each for each in laid[0][:2] if not is_wild(each)] if number % 2 else []
            hand = builder.filled([*sum(laid, ()), *twins][:size], size)
            yield name, {"op": "best", "hand": names(hand), "opened": False, **at_deal(rules, deal)}


def rare_openings(rules: RuleSet, seed: int, with_moments: bool) -> Requests:
    """Yield openings that Z3 may give up on: a whole suit, and a tie with an earlier opening."""
    builder = Builder(rules, Random(f"{seed}:rare"))
    for deal in deals_of(rules):
        opening = {"op": "opening", **at_deal(rules, deal)}
        yield "a whole suit", {**opening, "melds": [names(with_jokers_at(track(2, 2, KING), []))]}
        if with_moments and (melds := builder.opening_of(deal, with_jokers=False)):
            points = judge_opening(rules, melds, True, Moment(deal)).points or 0
            opening["melds"] = list(map(names, melds))
            for highest in range(max(points - 1, 0), points + 2):
                yield "after another opening", {**opening, "highest_opening": highest}


def around_table_melds(rules: RuleSet) -> Requests:
    """Yield every short meld with up to two jokers, with each offer that could free one or fit."""
    for meld in _short_melds(rules):
        first, last = as_natural(meld[0]), as_natural(meld[-1])
        if rank_of(first) == rank_of(last):
            near = [card(rank_of(first), suit) for suit in range(len(SUITS))]
        else:
            near = [as_natural(each) for each in meld if is_wild(each)]
            near.append(card(rank_after(rank_of(first), -1), suit_of(first)))
            near.append(card(rank_after(rank_of(last)), suit_of(last)))
        for cards in (*combinations(near, 1), *combinations(near, 2)):
            for op in ("layoff", "swap") if any(map(is_wild, meld)) else ("layoff",):
                yield "a short meld", {"op": op, "meld": names(meld), "cards": names(cards)}


def _short_melds(rules: RuleSet) -> Iterator[Cards]:
    judge = rules.part(TableJudge)
    for rank, extra, jokers in product(_RANKS_TRIED, (0, 1), range(_MOST_JOKERS + 1)):
        size = rules["set.min_size"] + extra
        naturals = (card(rank, suit % len(SUITS)) for suit in range(2, 2 + size - jokers))
        melds = [as_set((*naturals, *[JOKER] * jokers), rank).cards]
        size = rules["run.min_size"] + extra
        places = track(2, rank_after(rank, 1 - size), size)
        melds += [with_jokers_at(places, wild) for wild in combinations(range(size), jokers)]
        yield from (meld for meld in melds if judge.judge(meld, ordered=True).readings)


def in_other_operations(rules: RuleSet, request: Json) -> Iterator[Json]:
    """Yield the same cards as a request for each other operation in which their rule applies."""
    op = request["op"]
    moment = {key: request[key] for key in (*Moment._fields, "deal") if key in request}
    if op == "meld":
        yield from _of_a_meld(rules, request["cards"])
        yield from _played(rules, [{"move": "meld", "cards": request["cards"]}], {"opened": True})
    elif op == "opening":
        moves = [{"move": "meld", "cards": cards} for cards in request["melds"]]
        yield from _played(rules, moves, {"opened": False, **moment})
    elif op in ("layoff", "swap"):
        position = {"opened": True, "table": [request["meld"]]}
        move = {"move": "add" if op == "layoff" else "swap", "cards": request["cards"], "meld": 0}
        case = case_for(rules, request)
        freed = _homes_for_jokers(case.truth.get("freed", 0) if case else 0)
        position |= {"own": [0]} if request.get("own") else {}
        yield from _played(rules, [move, *freed], position)
    elif op == "turn":
        kept = {k: v for k, v in request.items() if k not in ("op", "moves", "took", "own")}
        yield {"op": "best", **kept}


def _of_a_meld(rules: RuleSet, cards: list[str]) -> Iterator[Json]:
    yield {"op": "opening", "melds": [cards]}
    beside = Builder(rules, Random(repr(cards))).opening_of(1, with_jokers=False)
    yield {"op": "opening", "melds": [cards, *map(names, beside[bool(deals_of(rules)[1:]) :])]}
    for meld, added in ((cards[1:], cards[:1]), (cards[:-1], cards[-1:])) if cards[1:] else ():
        yield {"op": "layoff", "meld": meld, "cards": added}


def _homes_for_jokers(freed: int) -> list[Json]:
    """Return moves that lay each freed joker in a new meld."""
    runs = (track(suit, 3, 4) for suit in range(freed))
    return [{"move": "meld", "cards": names(with_jokers_at(run, [1]))} for run in runs]


def _played(rules: RuleSet, moves: Sequence[Json], position: Json) -> Iterator[Json]:
    laid = [unpinned(each) for move in moves for each in as_printed(move["cards"])]
    if moves[0]["move"] == "swap":
        laid = [each for each in laid if each != JOKER]
    taken = {rank_after(rank_of(each), step) for each in laid for step in (-1, 0, 1)}
    taken |= {rank_of(each) for meld in position.get("table", ()) for each in as_printed(meld)}
    spare = sorted(DECK[::5], key=lambda each: (rank_of(each) in taken, each in laid))[:2]
    position = {"hand": names([*laid, *spare]), **position}
    yield {"op": "turn", **position, "moves": [*moves, discard_move(names(spare)[0])]}
    yield from in_other_operations(rules, {"op": "turn", **position})
