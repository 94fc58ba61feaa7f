"""Build Kaluki's cards, melds, openings and scores from Z3 terms."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kaluki.games.rummy.melds.shapes import RUN, SET
from kaluki.proofs.encoding.bits import Number, bit, choose, larger, less, span
from kaluki.proofs.encoding.formulas import RowEntry, SymbolicRecord, SymbolicRow, joined
from kaluki.proofs.encoding.logic import Test, any_of, both, choose_test, either, negation
from kaluki.proofs.encoding.rows.items import is_card, printed
from kaluki.proofs.encoding.symbolic_words import one_of

Moment = Mapping[str, Number]


class Slot(NamedTuple):
    """A slot is one place in a meld. `Slot()` is an empty one."""

    used: Test = False
    face: Number = 0  # A joker has the face of the card that it stands for.
    wild: Test = False
    any_suit: Test = False

    @property
    def real(self) -> Test:
        return both(self.used, negation(self.wild))


def choose_slot(test: Test, then: Slot, otherwise: Slot) -> Slot:
    return Slot(
        choose_test(test, then.used, otherwise.used),
        choose(test, then.face, otherwise.face),
        choose_test(test, then.wild, otherwise.wild),
        choose_test(test, then.any_suit, otherwise.any_suit),
    )


def loose_card(face: Number, wild: Test = False) -> SymbolicRecord:
    """Build a card that is in no meld. A joker there stands for nothing, so its face is 0."""
    shown = printed(face, either(wild, is_card(face)), is_card(face), wild)
    return SymbolicRecord(shown, seen=True, wild=wild, place=0, in_run=False, written=0)


def _card(slot: Slot, place: Number, in_run: Test) -> SymbolicRecord:
    shown = printed(slot.face, True, negation(slot.any_suit), slot.wild)
    return SymbolicRecord(shown, seen=True, wild=slot.wild, place=place, in_run=in_run, written=0)


def meld_case(is_run: Test, slots: Sequence[Slot], is_new: Test = True) -> SymbolicRecord:
    cards = [(slot.used, _card(slot, place, is_run)) for place, slot in enumerate(slots)]
    kind, row = one_of((SET, RUN), bit(is_run)), SymbolicRow(lambda: cards)
    case = SymbolicRecord(kind=kind, cards=row, first=cards[0][1], is_new=is_new)

    def last() -> SymbolicRecord:
        found = slots[0]
        for slot in slots[1:]:
            found = choose_slot(slot.used, slot, found)
        return _card(found, larger(row.size - 1, 0), is_run)

    case.later["last"] = last
    return case


def opening_case(melds: SymbolicRow, moment: Moment) -> SymbolicRecord:
    cards = joined([meld["cards"].only_if(there) for there, meld in melds.entries])
    return SymbolicRecord(moment, new_melds=melds, cards=cards)


def change_case(
    before: SymbolicRecord, after: SymbolicRecord, cards: SymbolicRow, own: Test
) -> SymbolicRecord:
    return SymbolicRecord(before=before, after=after, cards=cards, own=own, just_laid=False)


def joker_row(jokers: Number) -> SymbolicRow:
    def entries() -> Iterator[RowEntry]:
        joker = loose_card(0, wild=True)
        return ((less(i, jokers), joker) for i in range(span(jokers)[1]))

    return SymbolicRow(entries, jokers)


def score_cases(holdings: Sequence[RowEntry], kaluki: Test, round: Number) -> list[SymbolicRecord]:
    """Build a case for each player's holding, which has `score`, `hand`, `won` and `opened`."""
    has_winner = any_of(each["won"] for _, each in holdings)
    shared = {"kaluki": kaluki, "round": round, "has_winner": has_winner}
    cases = [(there, SymbolicRecord(each, **shared)) for there, each in holdings]
    for _, case in cases:
        case["others"] = SymbolicRow([entry for entry in cases if entry[1] is not case].copy)
    return [case for _, case in cases]
