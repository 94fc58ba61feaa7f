"""List every set and run that a pack can supply, and count those that meet a formula."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import combinations, product

from kaluki.cards import JOKER, SUITS, Card, Cards, as_natural, card, is_wild, rank_of, unpinned
from kaluki.formulas.evaluate import Record, as_function
from kaluki.formulas.implication import plainly_implies
from kaluki.formulas.nodes import Node, walk
from kaluki.games.rummy.melds.judge import MeldJudge, is_blind_to_suits
from kaluki.games.rummy.melds.shapes import ALL_RANKS, LONGEST_RUN, RUN, Meld, Span, as_set, track
from kaluki.games.rummy.rows import claim_case, meld_case
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.ruleset import RuleSet

_SUITS = range(len(SUITS))


def with_jokers_at(jokers: Sequence[Card], places: Container[int]) -> Cards:
    return tuple(joker if i in places else as_natural(joker) for i, joker in enumerate(jokers))


def _sets(rank: int, copies: int, jokers: int) -> Iterator[Meld]:
    for counts, wild in product(product(range(copies + 1), repeat=len(SUITS)), range(jokers + 1)):
        naturals = [card(rank, suit) for suit, count in enumerate(counts) for _ in range(count)]
        if naturals or wild:
            yield as_set((*naturals, *[JOKER] * wild), rank)


def _spans(longest: int) -> list[Span]:
    every = product(range(1, longest + 1), _SUITS, ALL_RANKS)
    return [Span(suit, start, size) for size, suit, start in every]


def _runs(span: Span, jokers: int) -> Iterator[Meld]:
    places = track(*span)
    for wild in range(min(jokers, span.length) + 1):
        for wild_places in combinations(range(span.length), wild):
            yield Meld(RUN, with_jokers_at(places, wild_places))


def every_shape(rules: RuleSet, longest: int) -> Iterator[Meld]:
    """Yield each set and run that the pack can supply."""
    jokers, copies = rules["pack.jokers"], rules["pack.decks"]
    for rank in ALL_RANKS:
        yield from (each for each in _sets(rank, copies, jokers) if len(each.cards) <= longest)
    for span in _spans(min(longest, LONGEST_RUN)):
        yield from _runs(span, jokers)


def melds_meeting(
    rules: RuleSet, test: Node, progress: Progress = unwatched, measures: Sequence[Node] = ()
) -> dict[Cards, tuple[int, ...]]:
    """Return the cards of each meld that meets a test, once for all the ways to read them.

    The cards map to the highest value that each measure reaches over those readings.
    """
    jokers, spans, meets = rules["pack.jokers"], _spans(LONGEST_RUN), _meeting(test)
    if plainly_implies(test, rules.scope("meld").legal):
        spans = list(filter(rules.part(MeldJudge).may_be_run, spans))
    suits = [_SUITS[0]] if all(map(is_blind_to_suits, (test, *measures))) else _SUITS
    groups = [_sets(rank, rules["pack.decks"], jokers) for rank in ALL_RANKS]
    groups += [_runs(span, jokers) for span in spans if span.suit in suits]
    is_in_the_pack = as_function(rules.shipped_formula("most_copies <= pack.decks", "meld"))
    functions = [*map(as_function, measures)]
    counted: dict[Cards, tuple[int, ...]] = {}
    for done, melds in enumerate(groups):
        progress("melds", done, len(groups))
        for meld in filter(meets, melds):
            if len(meld.cards) < LONGEST_RUN or is_in_the_pack(meld_case(meld)):
                cards, found = tuple(sorted(map(unpinned, meld.cards))), _measured(meld, functions)
                other_suits = _SUITS[1:] if meld.kind == RUN and suits is not _SUITS else ()
                for each in (cards, *(_in_suit(cards, suit) for suit in other_suits)):
                    counted[each] = tuple(map(max, found, counted.get(each, found)))
    return counted


def _measured(meld: Meld, functions: Sequence[Callable[[Record], int]]) -> tuple[int, ...]:
    if not functions:
        return ()
    case = claim_case(meld, 0)
    return tuple([function(case) for function in functions])


def _in_suit(cards: Cards, suit: int) -> Cards:
    return tuple([each if each == JOKER else card(rank_of(each), suit) for each in cards])


def _meeting(test: Node) -> Callable[[Meld], bool]:
    holds = as_function(test)
    read = {part.args[1] for part in walk(test) if part.op == "given"}

    def with_some_joker(meld: Meld) -> bool:
        places = [place for place, each in enumerate(meld.cards) if not is_wild(each)]
        return any(holds(claim_case(meld, place)) for place in places or [0])

    if "jokered" in read:
        return with_some_joker
    if "alone" in read:
        return lambda meld: holds(claim_case(meld, 0))
    return lambda meld: holds(meld_case(meld))
