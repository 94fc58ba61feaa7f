"""Formulas name givens, which the engine supplies, and facts, which are formulas themselves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kaluki.cards import DECK, JOKER, NAMES, RANKS, SUITS
from kaluki.errors import InputError, Place, quote, suggest
from kaluki.formulas.nodes import node
from kaluki.formulas.parse import Names, Typed, parse
from kaluki.formulas.types import BOOL, INT, RECORD, ROW, SET, WORD, Type

LEGAL = "legal"  # Every scope has this fact, which holds if no clause is broken.
NONE = "none"  # This is the rank, suit or face of a card that has none.
FACT_KEYS = ("equals", "means")
FORMULA_KEYS = ("equals", "says", "means", "scope", "topic")
_WORD_LISTS = {"ranks": RANKS, "suits": SUITS, "faces": tuple(NAMES[c] for c in (*DECK, JOKER))}


class Given(NamedTuple):
    type: Type
    means: str
    claims_only: bool = False
    fixed: bool = False  # The engine also acts on it by itself, so no rule file can replace it.
    if_replaced: str = ""  # This hint is given to a rule file that tries to replace the given.


def read_given(table: Mapping[str, Any]) -> Given:
    if "row" in table:
        low, high = table["length"]
        kind = Type(ROW, of=table["row"], low=low, high=high, slots=table.get("slots", high))
    elif "record" in table:
        kind = Type(RECORD, of=table["record"])
    elif "range" in table:
        kind = Type(INT, low=table["range"][0], high=table["range"][1])
    elif "words" in table:
        listed = table["words"]
        words = _WORD_LISTS[listed] if isinstance(listed, str) else tuple(listed)
        kind = Type(WORD, (*words, NONE) if table.get("or_none") else words)
    else:
        kind = Type(table["type"])
    return Given(kind, **{key: table[key] for key in Given._fields[1:] if key in table})


class FaultyFact(InputError):
    """This error names the faulty fact's place, so the facts that use that one add none."""


class Fact:
    """A fact is a named formula. One with an `id` is a `[formula.ID]`, which the engine reads."""

    def __init__(
        self,
        scope: str,
        name: str,
        table: Mapping[str, Any],
        names: Names,
        id: str = "",
        place: Place | None = None,
        replaces: Type | None = None,
    ) -> None:
        self.scope, self.name, self.table, self.id, self.place = scope, name, table, id, place
        self.means: str = table.get("means") or table.get("says", "")
        self.says: str = table.get("says", "")  # These are a rule file's own words for the fact.
        self.text = " ".join(table["equals"].split())
        self.claims_only: bool = table.get("claims_only", False)
        self.fixed: bool = table.get("fixed", False)  # No rule file can replace a fixed fact.
        # A fixed clause reads such a fact only to bound what can exist, so it can be replaced.
        self.is_only_bounded: bool = table.get("only_bounded", False)
        # The engine can work only with values in this range.
        self.range: list[int] | None = table.get("range")
        self._names, self._replaces = names, replaces
        self._typed: Typed | None = None
        self._is_being_read = False

    def __repr__(self) -> str:
        return f"<{self.label} = {self.text}>"

    @property
    def is_house(self) -> bool:
        return bool(self.place)

    @property
    def label(self) -> str:
        """Return the fact's heading in a rule file."""
        return f"formula.{self.id}" if self.id else f"fact.{self.scope}.{self.name}"

    @property
    def type(self) -> Type:
        """Return the type. A replacement keeps the one that other formulas were checked against."""
        return self._replaces or self.typed.type

    @property
    def typed(self) -> Typed:
        """Return the formula, parsed on first use so that facts may come in any order."""
        if self._typed is None:
            if self._is_being_read:
                raise InputError(f"{quote(self.name)} is needed to work out itself, in a cycle")
            self._is_being_read = True
            try:
                self._typed = self._read()
            except FaultyFact:
                raise
            except InputError as error:
                raise self.fault(f"equals: {error.message}", error.hint) from None
            finally:
                self._is_being_read = False
        return self._typed

    def fault(self, problem: str, hint: str = "") -> FaultyFact:
        return FaultyFact(problem, hint).put_at(self.place or Place(self.label))

    def _read(self) -> Typed:
        kinds = (self._replaces.kind,) if self._replaces else (BOOL, INT, WORD, SET)
        found = parse(self.text, self._names, self.scope, *kinds, is_claim=self.claims_only)
        for word in found.type.words:
            if self._replaces and word not in (*self._replaces.words, NONE):
                problem = f"{quote(self.name)} is never {quote(word)}"
                raise InputError(problem, suggest(word, self._replaces.words))
        if exception := self.table.get("except"):
            test = parse(exception["when"], self._names, self.scope, BOOL)
            instead = parse(exception["equals"], self._names, self.scope, found.type.kind)
            return found._replace(node=node("if", test.node, instead.node, found.node))
        return found
