"""Turn real cards into the rows and records that formulas look at.

`proofs.encoding.rows` builds the same things in Z3, under the same names. Every fact about them is
a formula in `rules/`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from operator import getitem
from typing import NamedTuple

from kaluki.cards import (
    JOKER,
    MOST_CARDS,
    NAMES,
    SUIT_WORDS,
    UNSEEN,
    Card,
    Cards,
    as_joker,
    has_suit,
    is_wild,
    rank_after,
    rank_of,
    spell,
    suit_of,
    unpinned,
)
from kaluki.formulas.evaluate import Record
from kaluki.games.items import CardRecord, Item, printed
from kaluki.games.rummy.melds.shapes import RUN, SET, Meld

_SHORTEST_SHARED = 6


class Moment(NamedTuple):
    """A moment says where a turn falls in a match. By default it is not in the first round."""

    deal_number: int = 1
    round: int = 2
    highest_opening: int = 0
    players: int = 3


class Early(NamedTuple):
    """The flags of `Early` say which kinds of move came before the opening was on the table."""

    added_first: bool = False
    swapped_first: bool = False


class Laid(NamedTuple):
    """`Laid` holds what some moves put on the table, whatever their order."""

    melds: tuple[Meld, ...] = ()
    added_to_own: Cards = ()
    added_to_others: Cards = ()
    swapped_in: Cards = ()
    swapped_out: Cards = ()
    added_to_new: Cards = ()  # These cards are also in the melds that they joined.

    @property
    def has_earlier_melds(self) -> bool:
        """Tell whether any move changed a meld of an earlier turn."""
        return bool(self.added_to_own or self.added_to_others or self.swapped_in)

    def plus(self, other: "Laid") -> "Laid":
        return Laid._make(
            [tuple(sorted(a + b)) if b else a for a, b in zip(self, other, strict=True)]
        )


def added(cards: Cards, own: bool, just_laid: bool = False) -> Laid:
    cards = tuple(sorted(map(unpinned, cards)))
    if just_laid:
        return Laid(added_to_new=cards)
    return Laid(added_to_own=cards) if own else Laid(added_to_others=cards)


def swapped(cards: Cards, freed: int) -> Laid:
    return Laid(swapped_in=cards, swapped_out=(JOKER,) * freed)


def _card(card: Card | None, shown: Card | None, place: int, in_run: bool) -> CardRecord:
    record = CardRecord(printed(card), place=place, in_run=in_run, written=0)
    record.update(seen=card != UNSEEN, wild=card is not None and is_wild(card))
    record.source = (shown or UNSEEN, place, in_run)
    return record


@cache
def loose_card(card: Card | None) -> CardRecord:
    """Return the record of a card outside any meld, or of no card. A joker here is unpinned."""
    return _card(card and unpinned(card), card, place=0, in_run=False)


def _written_row(points: int) -> list[CardRecord]:
    """Return a hand that a score sheet gives only as points, as one unseen card."""
    record = _card(UNSEEN, UNSEEN, place=0, in_run=False)
    record["written"] = points
    return [record] if points else []


class _CardsAt(dict[Card, CardRecord]):
    """Map each card to its record at one place of a meld. A record is made when first needed."""

    def __init__(self, place: int, in_run: bool) -> None:
        self.place, self.in_run = place, in_run

    def __missing__(self, card: Card) -> CardRecord:
        record = self[card] = _card(card, card, self.place, self.in_run)
        return record


_PLACES = {
    kind: [_CardsAt(place, kind == RUN) for place in range(2 * MOST_CARDS)] for kind in (SET, RUN)
}


class MeldRecord(Item):
    __slots__ = ()
    source: Meld
    is_new = True

    def __str__(self) -> str:
        return spell(self.source.cards)

    # These givens are for sentences only.

    @property
    def odd_cards(self) -> str:
        kind, cards = self.source
        trait = rank_of if kind == SET else suit_of
        usual = Counter(map(trait, cards)).most_common(1)[0][0]
        return spell(card for card in cards if trait(card) != usual)

    @property
    def repeated(self) -> str:
        copies = Counter(card for card in self.source.cards if not is_wild(card))
        return spell(card for card, _ in copies.most_common(1))

    @property
    def repeated_suit(self) -> str:
        suits = [suit_of(card) for card in self.source.cards if has_suit(card)]
        twice = [suit for suit in suits if suits.count(suit) > 1]
        return SUIT_WORDS[twice[0]] if twice else "a suit"

    @property
    def gap(self) -> str:
        pairs = pairwise(self.source.cards)
        gaps = [(a, b) for a, b in pairs if rank_of(b) != rank_after(rank_of(a))]
        return f"from {NAMES[gaps[0][0]]} to {NAMES[gaps[0][1]]}" if gaps else ""


class LyingRecord(MeldRecord):
    """A lying record describes a meld that has been on the table since an earlier turn."""

    __slots__ = ()
    is_new = False


def meld_case(meld: Meld, record: type[MeldRecord] = MeldRecord) -> MeldRecord:
    kind, cards = meld
    row = [*map(getitem, _PLACES[kind], cards)]
    case = record(kind=kind, cards=row, first=row[0], last=row[-1])
    case.source = meld
    return case


_remembered_case = lru_cache(32_768)(meld_case)


def shared_case(meld: Meld) -> MeldRecord:
    """Return a record that keeps the facts worked out for it, for use under other readings.

    Only a long suit makes enough melds for that to matter. The records of short melds are not
    kept, since keeping many makes Python's collector pause for long.
    """
    return _remembered_case(meld) if len(meld.cards) >= _SHORTEST_SHARED else meld_case(meld)


def lying_case(meld: Meld) -> MeldRecord:
    return meld_case(meld, LyingRecord)


def claim_case(meld: Meld, joker_place: int, is_new: bool = True) -> MeldRecord:
    """Return a case with the givens that only claims read. `jokered` has a joker at this place."""
    case_of = meld_case if is_new else lying_case
    case, cards = case_of(meld), list(meld.cards)
    if joker_place < len(cards):
        cards[joker_place] = as_joker(cards[joker_place])
    if meld.kind == SET:
        cards = sorted(cards if len(set(map(rank_of, cards))) == 1 else meld.cards)
    case["jokered"] = case_of(Meld(meld.kind, tuple(cards)))
    case["alone"] = opening_case([case_of(meld)], Moment())
    return case


def opening_case(melds: Sequence[MeldRecord], moment: Moment) -> Record:
    cards = [card for meld in melds for card in meld["cards"]]
    return Record(moment._asdict(), new_melds=list(melds), cards=cards)


def change_case(
    before: MeldRecord, after: MeldRecord, cards: Cards, own: bool, just_laid: bool = False
) -> Record:
    """Return the case of a lay-off or a swap."""
    return Record(before=before, after=after, cards=hand_row(cards), own=own, just_laid=just_laid)


def hand_row(cards: Sequence[Card]) -> list[CardRecord]:
    return [*map(loose_card, cards)]


def laid_rows(laid: Laid, melds: Sequence[MeldRecord], taken: Card | None) -> Record:
    """Return the rows that grow as a turn goes on. `melds` are the records of `laid.melds`."""
    added_cards = laid.added_to_own + laid.added_to_others
    return Record(
        new_melds=list(melds),
        melds_with_taken=[m for m in melds if taken and taken in map(unpinned, m.source.cards)],
        added_cards=hand_row(added_cards),
        added_to_own=hand_row(laid.added_to_own + laid.added_to_new),
        added_to_earlier_own=hand_row(laid.added_to_own),
        added_to_others=hand_row(laid.added_to_others),
        swapped_in=hand_row(laid.swapped_in),
        swapped_out=hand_row(laid.swapped_out),
        taken_to_table=hand_row([c for c in added_cards + laid.swapped_in if c == taken]),
    )


def ending_rows(hand: Cards, discard: Card | None, taken: Card | None, fits: bool) -> Record:
    return Record(
        hand=hand_row(hand),
        discarded=loose_card(discard),
        taken=loose_card(taken),
        discard_fits=fits,
    )


def turn_case(laid: Record, ending: Record, opened: bool, moment: Moment, early: Early) -> Record:
    opening = opening_case(laid["new_melds"], moment)
    return Record(
        laid, **ending, **moment._asdict(), **early._asdict(), opened=opened, laid=opening
    )


class Holding(NamedTuple):
    """A holding is what one player has at the end of a hand."""

    name: str
    score: int
    left: Cards | int  # A score sheet may give only the points of the cards left.
    won: bool = False
    opened: bool = True


def score_cases(holdings: Sequence[Holding], kaluki: bool, round: int) -> list[Record]:
    cases = []
    for name, score, left, won, opened in holdings:
        hand = _written_row(left) if isinstance(left, int) else hand_row(left)
        cases.append(Record(player=name, score=score, hand=hand, won=won, opened=opened))
    has_winner = any(holding.won for holding in holdings)
    for case in cases:
        others = [each for each in cases if each is not case]
        case.update(kaluki=kaluki, round=round, has_winner=has_winner, others=others)
    return cases


def losers_case(loser: Holding, kaluki: bool, round: int, rival_opened: bool = True) -> Record:
    """Return the case of a loser who is asked about alone, beside a winner and one other loser."""
    others = [Holding("", 0, (), won=True), Holding("", 0, 0, opened=rival_opened)]
    return score_cases([loser, *others], kaluki, round)[0]


def standing_row(scores: Sequence[int]) -> list[Record]:
    return [Record(score=score) for score in scores]
