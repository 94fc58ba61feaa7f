"""Build cases whose givens vary freely within what each scope's file declares."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kaluki.cards import RANKS
from kaluki.formulas.evaluate import Record
from kaluki.formulas.types import BOOL, INT, RECORD, TEXT, WORD
from kaluki.games.rummy.rows import Moment
from kaluki.proofs.encoding.bits import Number, bit, equal, less
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow, alike
from kaluki.proofs.encoding.logic import Test, any_of, iff
from kaluki.proofs.encoding.ordering import nearest_zero
from kaluki.proofs.encoding.rows import stops
from kaluki.proofs.encoding.rows.items import is_card, printed, unknown_face
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.proofs.encoding.symbolic_words import one_of
from kaluki.proofs.encoding.unbounded_rows import UnboundedRow
from kaluki.rulesets.ruleset import RuleSet

_LONGEST_LISTED = len(RANKS)


class FreeCases:
    """Free cases build each given when it is read. Short rows are listed, long ones unbounded."""

    def __init__(self, unknowns: Unknowns, rule_sets: Sequence[RuleSet]) -> None:
        self._unknowns, self._rule_sets, self._game = unknowns, rule_sets, rule_sets[0].game
        self.choices: list[Number] = []  # Z3 picks these, and an example keeps each near 0.

    def case(self, scope: str, is_inner: bool = False) -> SymbolicRecord:
        if scope == "card":
            return self._card(exists=self._flag("card.exists"))
        case = SymbolicRecord()
        for name, given in self._game.scope(scope).givens.items():
            if given.type.kind != TEXT:
                case.later[name] = partial(self._given, scope, name, is_inner)
        if scope == "meld":
            self._tie_meld(case)
        if scope == "turn":
            case.later["laid"] = partial(self._laid, case)
        if is_inner:
            self._require_possible(scope, case)
        return case

    def _require_possible(self, scope: str, case: SymbolicRecord) -> None:
        """Require that the case meets its scope's `possible` under at least one rule set."""
        tests = dict.fromkeys(rules.possible(scope) for rules in self._rule_sets)
        self._unknowns.require(any_of(case[test] for test in tests))

    def _flag(self, name: str, means: str = "") -> Test:
        flag = self._unknowns.flag(name, means)
        self.choices.append(bit(flag))
        return flag

    def _number(self, low: int, high: int, name: str, means: str) -> Number:
        number = self._unknowns.number(low, high, name, means)
        self.choices += nearest_zero(number)
        return number

    def _given(self, scope: str, name: str, is_inner: bool) -> Any:
        given, label = self._game.scope(scope).givens[name], f"{scope}.{name}"
        declared = given.type
        if declared.kind == BOOL:
            return self._flag(label, given.means)
        if declared.kind == INT:
            return self._number(declared.low, declared.high, label, given.means)
        if declared.kind == WORD:
            means = f"which of {', '.join(declared.words)}"
            return one_of(declared.words, self._number(0, len(declared.words) - 1, label, means))
        if declared.kind == RECORD:
            return self.case(declared.of, is_inner=True)
        size = self._number(declared.low, declared.high, f"{label}.length", "how many")
        if declared.high > _LONGEST_LISTED:
            new_item = partial(self._item, declared.of)
            return UnboundedRow(self._unknowns, size, new_item, is_thorough=not is_inner)
        items = [(less(i, size), self._item(declared.of)) for i in range(declared.high)]
        return SymbolicRow(lambda: items, size)

    def _item(self, scope: str) -> SymbolicRecord:
        return self._card(exists=True) if scope == "card" else self.case(scope, is_inner=True)

    def _card(self, exists: Test) -> SymbolicRecord:
        self.choices.append(face := unknown_face(self._unknowns, "card"))
        build = {"rummy": self._rummy_card, "stops": self._stops_card}[self._game.name]
        return build(face, exists)

    def _stops_card(self, face: Number, exists: Test) -> SymbolicRecord:
        self._unknowns.require(iff(exists, is_card(face)))
        return stops.loose_card(face)

    def _rummy_card(self, face: Number, exists: Test) -> SymbolicRecord:
        wild, seen, has_suit = map(self._flag, ("card.wild", "card.seen", "card.has_suit"))
        card = SymbolicRecord(printed(face, exists, has_suit, wild), wild=wild, seen=seen)
        for name in self._game.scope("card").givens.keys() - card.keys():
            card.later[name] = partial(self._given, "card", name, is_inner=True)
        self._require_possible("card", card)
        return card

    def _tie_meld(self, meld: SymbolicRecord) -> None:
        def card_at(place: Number) -> SymbolicRecord:
            card: SymbolicRecord = meld["cards"].sample()
            self._unknowns.require(equal(card["place"], place))
            return card

        def jokered() -> SymbolicRecord:
            twin = self.case("meld", is_inner=True)
            self._unknowns.require(alike(twin["kind"], meld["kind"]))
            self._unknowns.require(equal(twin["cards"].size, meld["cards"].size))
            return twin

        alone = SymbolicRow(lambda: [(True, meld)])
        meld.later |= {
            "first": lambda: card_at(0),
            "last": lambda: card_at(meld["cards"].size - 1),
            "alone": lambda: SymbolicRecord(
                Moment()._asdict(), new_melds=alone, cards=meld["cards"]
            ),
            "jokered": jokered,
        }

    def _laid(self, turn: SymbolicRecord) -> SymbolicRecord:
        laid = self.case("opening")
        laid.update({name: turn[name] for name in ("new_melds", *Moment._fields)})
        self._require_possible("opening", laid)
        return laid


def build_all(case: SymbolicRecord) -> None:
    """Build every given now, so that `FreeCases.choices` settles the case."""
    for name in list(case.later):
        value = case[name]
        assert not isinstance(value, UnboundedRow), f"`{name}` is too long to write out"
        parts = [item for _, item in value.entries] if isinstance(value, SymbolicRow) else [value]
        for inner in parts:
            if isinstance(inner, SymbolicRecord):
                build_all(inner)


def read(case: SymbolicRecord, model: Model) -> Record:
    """Return a record of the givens that have been built, as Z3 chose them."""

    def value(built: Any) -> Any:
        if isinstance(built, SymbolicRow):
            return [read(item, model) for there, item in built.entries if model[there]]
        return read(built, model) if isinstance(built, SymbolicRecord) else model[built]

    return Record({name: value(built) for name, built in case.items() if isinstance(name, str)})
