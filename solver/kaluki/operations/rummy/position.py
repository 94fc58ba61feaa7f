"""Read and describe the position that `best` and `turn` start from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product, starmap, zip_longest
from math import prod
from typing import Annotated

from kaluki.cards import MOST_CARDS, NAMES, Card, Cards, spell, unpinned
from kaluki.errors import InputError
from kaluki.formats.groups import read_melds
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.pack import require_supply
from kaluki.games.rummy.turns.turn import Turn
from kaluki.operations.fields import CardGroups, CardList, Flag, ListOf, OneCard, Whole, in_range
from kaluki.operations.rummy.meld_changes import KIND, meld_in_words
from kaluki.operations.rummy.moment import MomentFields, moment_in, moment_in_words
from kaluki.rulesets.ruleset import Breaches, RuleSet

LARGEST_HAND = 24
MOST_TABLE_READINGS = 64


class OwnMelds(ListOf):
    """This field gives indexes into `table`. In a form or an option, it takes the melds."""

    def __init__(self, label: str) -> None:
        super().__init__(Whole(), MOST_CARDS, label)


_TABLE = CardGroups(read_melds, MOST_CARDS, "Other players' melds").as_option(
    "Other players' melds, with / between them.", "MELDS"
)
_OWN = OwnMelds("Your own melds").as_option("The player's own melds. Implies --opened.", "MELDS")
_TOOK = OneCard("The card you took from the discards, if any").as_option(
    "The card drawn, if it came from the discards.", "CARD"
)


@dataclass(kw_only=True)
class PositionRequest(MomentFields):
    hand: Annotated[Cards, CardList("Your hand, after drawing")]
    opened: Annotated[
        bool, Flag("I opened in an earlier turn").as_option("The player opened in an earlier turn.")
    ] = False
    table: Annotated[Sequence[Cards], _TABLE] = ()
    own: Annotated[Sequence[int], _OWN] = ()
    kinds: Annotated[Sequence[str], ListOf(KIND, MOST_CARDS)] = ()
    took: Annotated[Card | None, _TOOK] = None


def turns_from(rules: RuleSet, request: PositionRequest) -> list[Turn]:
    """Return the position, once for each way to read the table."""
    hand, table, took = tuple(map(unpinned, request.hand)), request.table, request.took
    if len(hand) > LARGEST_HAND:
        problem = f"a hand of {len(hand)} cards is over the limit of {LARGEST_HAND}"
        raise InputError(problem, code="too-large")
    for index in request.own:
        in_range("own", index, 0, len(table) - 1)
    if took and took not in hand:
        raise InputError(f"the card taken, {NAMES[took]}, is not in the hand", code="impossible")
    require_supply(rules, sum(table, hand))
    if request.kinds and len(request.kinds) != len(table):
        raise InputError("`kinds` needs an entry for each meld of `table`", code="bad-request")
    readings = [*starmap(rules.part(TableJudge).table_readings, zip_longest(table, request.kinds))]
    if prod(map(len, readings)) > MOST_TABLE_READINGS:
        hint = "Pin its jokers, as in JK=7H."
        raise InputError("the table can be read in too many ways", hint, "too-large")
    moment = moment_in(rules, request)
    own = tuple(index in request.own for index in range(len(table)))
    return [
        Turn(rules, hand, request.opened, moment, table=melds, own=own, took=took)
        for melds in product(*readings)
    ]


def deciding_melds(chosen: Turn, worse: Iterable[Turn]) -> tuple[Meld, ...]:
    """Return the fewest table melds that, read in another way, give one of the worse positions."""
    tables = (zip(chosen.table, turn.table, strict=True) for turn in worse)
    differences = (tuple(ours for ours, other in table if ours != other) for table in tables)
    return min(differences, key=len, default=())


def draw_breaches(turn: Turn) -> Breaches:
    return turn.rules.scope("draw").check(Record(from_discards=bool(turn.took), opened=turn.opened))


def position_in_words(request: PositionRequest) -> str:
    opened = "opened" if request.opened else "not opened"
    words = f"{moment_in_words(request)}You have {opened}, and hold {spell(request.hand)}."
    if request.took:
        words += f" You took {NAMES[request.took]} from the discards."
    if request.table:
        melds = (meld_in_words(meld, i in request.own) for i, meld in enumerate(request.table))
        words += f" The table has {' / '.join(melds)}."
    return words
