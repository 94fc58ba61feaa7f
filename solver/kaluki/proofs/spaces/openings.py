"""Encode the new melds of one turn, and define the space of openings made of them."""

from collections.abc import Sequence
from itertools import pairwise

from kaluki.cards import RANKS, names
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.turns.opening import opening_of
from kaluki.operations.fields import Json
from kaluki.operations.rummy.moment import last_deal, moment_json
from kaluki.proofs.encoding.bits import Number, at_most, count, total
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow, alike
from kaluki.proofs.encoding.logic import Test, all_of, implies
from kaluki.proofs.encoding.ordering import usual_first
from kaluki.proofs.encoding.rows.rummy import opening_case
from kaluki.proofs.encoding.slots import Slots
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.proofs.spaces.packs import sizes_using
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

_DEALS = 32
IN_EARLY_DEALS = f"in the first {_DEALS} deals"
_SHORT_MELD, _USUAL_MELDS = 4, 3


def unknown_moment(unknowns: Unknowns, rules: RuleSet) -> dict[str, Number]:
    givens = rules.game.scope("opening").givens
    ranges = {name: (givens[name].type.low, givens[name].type.high) for name in Moment._fields}
    ranges["deal_number"] = (1, _DEALS)
    return {name: unknowns.number(*ends, name) for name, ends in ranges.items()}


class SymbolicMelds:
    """Symbolic melds are one turn's unknown new melds, longest first. Any may be empty."""

    def __init__(
        self, unknowns: Unknowns, rule_sets: Sequence[RuleSet], lengths: Sequence[int]
    ) -> None:
        self.rows = [
            Slots(unknowns, f"new_meld{number}", rule_sets[0], length, is_new=True)
            for number, length in enumerate(lengths, 1)
        ]
        self.moment = unknown_moment(unknowns, rule_sets[0])
        self._rule_sets, self._table_sizes = rule_sets, sizes_using(rule_sets)
        self.opening = self.opening_of([row.exists for row in self.rows])
        unknowns.require(*(row.is_shaped for row in self.rows))
        unknowns.require(*(at_most(b.size, a.size) for a, b in pairwise(self.rows)))

    def among(self, chosen: Sequence[Test]) -> SymbolicRow:
        return SymbolicRow(lambda: zip(chosen, (row.case for row in self.rows), strict=True))

    def opening_of(self, chosen: Sequence[Test]) -> SymbolicRecord:
        return opening_case(self.among(chosen), self.moment)

    def all_legal(self, rules: RuleSet) -> Test:
        return all_of(implies(row.exists, row.is_legal(rules)) for row in self.rows)

    def has_enough_pack(self, rules: RuleSet) -> Test:
        """Test that the players are few enough for this pack."""
        return at_most(self.moment["players"], max(sizes_using([rules]), default=0))

    def has_own_pack(self) -> Test:
        """Test that the players are many enough for this pack, so that a request can show it."""
        return at_most(min(self._table_sizes, default=MOST_PLAYERS + 1), self.moment["players"])

    def order(self) -> list[Number]:
        return [
            self.moment["deal_number"],
            count(row.exists for row in self.rows),
            *(row.size for row in self.rows),
            *(number for row in self.rows for number in row.order()),
        ]

    def details(self) -> list[Number]:
        moment = self.moment
        return [
            *usual_first(moment["round"], Moment().round),
            moment["highest_opening"],
            *usual_first(moment["players"], self._rule_sets[0].usual_players),
        ]

    def read(self, model: Model) -> list[Meld]:
        return [row.read(model) for row in self.rows if model[row.exists]]

    def read_moment(self, model: Model) -> Moment:
        return Moment(**{name: model[number] for name, number in self.moment.items()})

    def at_its_moment(self, request: Json, model: Model) -> Json | None:
        """Add the moment to a request, or return None if that would give it another pack."""
        moment = self.read_moment(model)
        fields = moment_json(moment, min(map(last_deal, self._rule_sets)))
        if any(rules.usual_players != moment.players for rules in self._rule_sets):
            fields["players"] = moment.players
        return {**request, **fields} if moment.players in self._table_sizes else None


def _usual_lengths(rule_sets: Sequence[RuleSet], melds: int) -> list[int]:
    shortest = (rules[key] for rules in rule_sets for key in ("run.min_size", "set.min_size"))
    short = max(_SHORT_MELD, *shortest)
    contracts = [c.sets + c.runs for rules in rule_sets for c in rules["contract.deals"]]
    return [len(RANKS), short + 1, *[short] * (max([melds, *contracts]) - 2)]


class OpeningSpace(ConcreteSpace):
    def __init__(
        self,
        scope: str,
        rule_sets: Sequence[RuleSet],
        melds: int = _USUAL_MELDS,
        lengths: Sequence[int] = (),
    ) -> None:
        """Make room for this number of `melds`, or else for melds of these `lengths`."""
        super().__init__(scope, rule_sets)
        lengths = lengths or _usual_lengths(rule_sets, melds)
        self.melds = SymbolicMelds(self.unknowns, rule_sets, lengths)
        self._case = self.melds.opening
        self.unknowns.require(self.melds.rows[0].exists)
        # With so few cards in all, no meld can be longer than the slots of its place.
        few_cards = min(place * (length + 1) - 1 for place, length in enumerate(lengths, 1))
        self.surely_within = (
            f"all_legal and 1 <= melds <= {len(lengths)} and size <= {few_cards} "
            f"and deal_number <= {_DEALS}"
        )
        sizes = listed(map(str, lengths))
        self.bounds = (
            f"openings of up to {len(lengths)} melds, of at most {sizes} cards, {IN_EARLY_DEALS}"
        )

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        return opening_of(rules, self.melds.read(model), self.melds.read_moment(model))

    def possible(self, rules: RuleSet) -> Test:
        return self.melds.has_enough_pack(rules)

    def showable(self) -> Test:
        return self.melds.has_own_pack()

    def _order(self) -> list[Number]:
        return [total(row.size for row in self.melds.rows), *self.melds.order()]

    def details(self) -> list[Number]:
        return self.melds.details()

    def is_exact(self, model: Model) -> bool:
        are_long = all(len(meld.cards) > 1 for meld in self.melds.read(model))
        return are_long and all(model[self.melds.all_legal(rules)] for rules in self.rule_sets)

    def is_reckoned(self, rules: RuleSet) -> Test:
        """Test that the fixed clauses hold. Melds that fall short are still given points."""
        scope = rules.scope(self.scope)
        return all_of(self._case[scope.nodes[c.id]] for c in scope.active if c.fixed)

    def rests_alike(self, first: RuleSet, second: RuleSet) -> Test:
        values = [rules.linker.fact("meld", "value") for rules in (first, second)]
        same_values = (alike(*(row.case[value] for value in values)) for row in self.melds.rows)
        return all_of([*same_values, self.melds.all_legal(first), self.melds.all_legal(second)])

    def comparable(self, first: RuleSet, second: RuleSet) -> Test:
        return all_of([self.rests_alike(first, second), *map(self.is_reckoned, (first, second))])

    def request(self, model: Model) -> Json | None:
        melds = [names(meld.cards) for meld in self.melds.read(model)]
        return self.melds.at_its_moment({"op": "opening", "melds": melds, "ordered": True}, model)
