"""Choose cards for a lesson's hand: a meld, a trap beside it, and cards that are of no use."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from random import Random

from kaluki.cards import (
    JOKER,
    ONE,
    SUITS,
    Card,
    Cards,
    among,
    as_joker,
    card,
    naturals_in,
    pack,
    rank_joker,
    rank_of,
)
from kaluki.games.rummy.melds.changes import fits_the_table
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import ALL_RANKS, Meld, natural_run
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.table_changes import fitting_cards
from kaluki.games.rummy.turns.opening import judge_opening
from kaluki.games.rummy.turns.turn import without
from kaluki.games.seats import put
from kaluki.lessons.coach import Trap
from kaluki.rulesets.ruleset import RuleSet

_SUITS = range(len(SUITS))
_MOST_CARDS_FOR_A_TRAP = 2


def _set(suits: Sequence[int], rank: int, size: int) -> Cards:
    return tuple(card(rank, suits[place % len(suits)]) for place in range(size))


def any_meld(rules: RuleSet, chance: Random, longer: int) -> Cards:
    """Return cards in the shape of a set or a run, at most so much longer than the shortest."""
    rank, suits = chance.choice(ALL_RANKS), chance.sample(_SUITS, len(SUITS))
    if chance.random() < 0.5:
        return _set(suits, rank, rules["set.min_size"] + chance.randint(0, min(longer, 1)))
    size = min(rules["run.min_size"] + chance.randint(0, longer), len(ALL_RANKS))
    return natural_run(suits[0], rank, size)


def _shapes(rules: RuleSet, chance: Random, longer: int) -> Iterator[Cards]:
    """Yield a run and two sets from each rank, each also with a joker for its second card."""
    set_size, run_size = rules["set.min_size"] + longer, rules["run.min_size"] + longer
    for rank in chance.sample(ALL_RANKS, len(ALL_RANKS)):
        suits = chance.sample(_SUITS, len(SUITS))
        run = natural_run(suits[0], rank, run_size)
        shapes = [run, put(run, 1, as_joker(run[1]))]
        for each in (_set(suits, rank, set_size), _set(suits[: set_size - 1], rank, set_size)):
            shapes += [each, (*each[1:], rank_joker(rank_of(each[0])))]
        yield from chance.sample(shapes, len(shapes))


def melds_that(rules: RuleSet, formulas: Iterable[str], chance: Random) -> Iterator[Cards]:
    """Yield legal melds of which a formula holds: those of the first formula, then of the next."""
    judge = rules.part(MeldJudge)
    for formula, longer in product(formulas, chance.choice([(0, 1), (0, 1), (1, 0)])):
        test = rules.shipped_formula(formula, "meld")
        for cards in _shapes(rules, chance, longer):
            readings = judge.as_written(cards).readings
            if readings and judge.case(readings[0].meld)[test]:
                yield cards


def trap_beside(rules: RuleSet, held: Cards, clauses: Sequence[str], moment: Moment) -> Trap | None:
    """Return cards near to those held that just one clause refuses, trying the clauses in order."""
    set_suits = list(combinations_with_replacement(_SUITS, rules["set.min_size"]))
    shapes = [_set(suits, rank, len(suits)) for rank in ALL_RANKS for suits in set_suits]
    run_size = rules["run.min_size"]
    shapes += [natural_run(suit, rank, run_size) for rank in ALL_RANKS for suit in _SUITS]
    lacking = {cards: len(without(held, cards)[1]) for cards in shapes if {*cards} & {*held}}
    near = sorted(
        (c for c in lacking if lacking[c] <= _MOST_CARDS_FOR_A_TRAP), key=lacking.__getitem__
    )
    for clause, cards in product(filter(rules.clauses.__contains__, clauses), near):
        breaches = rules.part(MeldJudge).as_written(cards).breaches
        breaches = breaches or judge_opening(rules, [cards], True, moment).breaches
        if [breach.clause.id for breach in breaches] == [clause]:
            return Trap(cards, breaches)
    return None


def cards_that_fit(rules: RuleSet, table: Sequence[Meld], cards: Iterable[Card]) -> Iterator[Card]:
    near = (each for each in dict.fromkeys(naturals_in(cards)) if _is_near(each, table))
    return (each for each in near if fits_the_table(rules, table, each))


def _is_near(natural: Card, table: Sequence[Meld]) -> bool:
    """Rule out most cards cheaply, before the clauses are asked whether one fits a meld."""
    return any(among(ONE[natural], fitting_cards(meld)) for meld in table)


def useless_cards(
    rules: RuleSet, held: Cards, table: Sequence[Meld], cards: Iterable[Card]
) -> Iterator[Card]:
    """Yield cards that fit nothing on the table, and make no meld with the hand or each other."""

    def melds_in(hand: Cards) -> int:
        return len(rules.part(NewMelds).pieces(pack(hand), hand.count(JOKER)))

    melds = melds_in(held)
    for each in naturals_in(cards):
        is_new = each not in held and not any(cards_that_fit(rules, table, [each]))
        if is_new and melds_in((*held, each)) == melds:
            held += (each,)
            yield each
