"""Make Kaluki questions on each side of every size of table at which the pack changes."""

from collections.abc import Iterator, Sequence
from random import Random

from kaluki.cards import JOKER, KING, SUITS, card, names
from kaluki.crosscheck.cases import plays, rummy_games
from kaluki.crosscheck.cases.case import GAME, Requests
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.games.rummy.melds.shapes import as_set
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_NAME = "where the pack changes"
_SEEDED_CASES, _GAMES = 20, 3


def requests(rules: RuleSet, ops: Sequence[str], seed: int, with_jokers: bool) -> Requests:
    for players in _sizes_around_a_change(rules):
        seated, chance = rules.for_players(players), Random(f"{seed}:{players}:pack")
        dealer = Dealer(seated, chance)
        makers = dealer.meld, dealer.opening, dealer.layoff, dealer.swap, dealer.best, dealer.turn
        seeded = (make() for make in makers if make.__name__ in ops for _ in range(_SEEDED_CASES))
        for request in (*_with_all_of_a_kind(seated), *seeded):
            yield _NAME, {**request, "players": players}
        for number in range(_GAMES if GAME in ops else 0):
            yield _NAME, rummy_games.scripted(rules, chance, players, number, with_jokers)


def _sizes_around_a_change(rules: RuleSet) -> list[int]:
    firsts = [n for n in rules.table_sizes[1:] if rules.table_pack(n) != rules.table_pack(n - 1)]
    return sorted({size for first in firsts for size in (first - 1, first)})


def _with_all_of_a_kind(rules: RuleSet) -> Iterator[Json]:
    """Yield sets with up to one more copy of a card, or one more joker, than the pack has."""
    kings = [card(KING, suit) for suit in range(len(SUITS))]
    sets = [[*kings[:2], *[kings[-1]] * copies] for copies in range(1, rules["pack.decks"] + 2)]
    sets += [[*kings[:2], *[JOKER] * jokers] for jokers in range(1, rules["pack.jokers"] + 2)]
    for cards in sets:
        yield (meld := {"op": "meld", "cards": names(as_set(tuple(cards), KING).cards)})
        yield from plays.in_other_operations(rules, meld)
