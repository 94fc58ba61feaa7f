"""Judge a whole turn from its tally, and tell when a part-played turn is past saving."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from kaluki.cards import JOKER, MOST_CARDS, NAMES, Card, Cards
from kaluki.games.moves import Facts
from kaluki.games.rummy.opening import opening_facts
from kaluki.games.rummy.tally import NOTHING, Tally
from kaluki.rulesets.evaluate import Range, bounds, fold
from kaluki.rulesets.formula import Node, names_in
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Contract
from kaluki.rulesets.vocabulary.rummy import MOST_POINTS

_CACHED = 1 << 15


class Early(NamedTuple):
    """Which moves came before the opening was on the table."""

    added: bool = False
    swapped: bool = False


class Ending(NamedTuple):
    left: int
    only_jokers_left: bool
    discards_taken: bool
    discards_joker: bool


def ending(left: Cards, discard: Card | None, took: Card | None, tally: Tally) -> Ending:
    # Once one copy of the taken card is on the table, the other is the player's to throw.
    thrown_back = bool(took) and discard == took and not (tally.took_melded or tally.took_added)
    return Ending(len(left), left.count(JOKER) == len(left), thrown_back, discard == JOKER)


class Duties:
    """The turn and opening clauses, for one kind of turn."""

    def __init__(self, rules: RuleSet, opened: bool, took: bool, contract: Contract) -> None:
        self.opened, self.took, self.contract = opened, took, contract
        self.turn, self.opening = rules.scope("turn"), rules.scope("opening")
        known: dict[str, int] = {"opened": opened, "took": took}
        known |= {"opens": False} if opened else {}
        self.turn_nodes = [fold(self.turn.nodes[c.id], known) for c in self.turn.active]
        known = {"all_legal": True, "most_copies": 1}
        known |= {"contract_sets": contract.sets, "contract_runs": contract.runs}
        self.opening_nodes = [fold(self.opening.nodes[c.id], known) for c in self.opening.active]
        self._mask = self._fields_that_matter()
        self.opens = lru_cache(_CACHED)(self._opens)
        self.allows = lru_cache(_CACHED)(lambda *turn: not self.breaches(*turn))
        self.hopeless = lru_cache(_CACHED)(self._hopeless)
        self.toward_opening = lru_cache(_CACHED)(self._toward_opening)
        self.counts_points = self._mask.best or self._mask.total
        self.minds_early_swaps = any("swapped_early" in names_in(n) for n in self.turn_nodes)
        self.relevant = lru_cache(_CACHED)(lambda tally: Tally._make(map(mul, tally, self._mask)))
        self.fewest_left = next((n for n in range(MOST_CARDS) if self._may_leave(n)), 0)

    def _fields_that_matter(self) -> Tally:
        """Tallies that differ only in facts that no clause mentions are one to a search."""
        nodes = self.turn_nodes + ([] if self.opened else self.opening_nodes)
        names = set().union(*map(names_in, nodes))
        implied = {
            "jokers": ["jokers_melded"],
            "repeats": ["groups"],
            "added_early": [] if self.opened else ["added"],
            "swapped_early": [] if self.opened else ["freed"],
            "discards_taken": ["took_melded", "took_added"],
        }
        names |= {field for name in names for field in implied.get(name, [])}
        return Tally._make(field in names for field in Tally._fields)

    def _opens(self, tally: Tally) -> bool:
        return not self.opened and not self.opening.check(opening_facts(tally, self.contract))

    def _early(self, tally: Tally, early: Early, opens: bool) -> Early:
        never = not (self.opened or opens)
        return Early(
            early.added or (never and tally.added > 0), early.swapped or (never and tally.freed > 0)
        )

    def breaches(self, tally: Tally, early: Early, end: Ending, took: Card = JOKER) -> Breaches:
        opens = self.opens(tally)
        early = self._early(tally, early, opens)
        facts = Facts(**tally._asdict(), **end._asdict(), opened=self.opened, opens=opens)
        facts.took, facts.taken = self.took, NAMES[took]
        facts.took_melded, facts.took_added = tally.took_melded > 0, tally.took_added > 0
        facts.added_early, facts.swapped_early = early
        return self.turn.check(facts)

    def _hopeless(
        self,
        tally: Tally,
        early: Early,
        opens: bool,
        holds_taken: bool,
        can_swap: bool,
        best_is_final: bool = False,
    ) -> bool:
        """Tallies only grow, so a clause that fails on every larger tally rules the turn out."""
        ranges = _ranges(tally)
        early = self._early(tally, early, opens)
        ranges |= {"added_early": (early.added, 1), "swapped_early": (early.swapped, 1)}
        ranges |= {"opens": (opens, opens), "repeats": (tally.repeats, 1)}
        for name in ("took_melded", "took_added"):
            done = getattr(tally, name) > 0
            ranges[name] = (done, done or holds_taken)
        if not holds_taken:
            ranges["took_value"] = (tally.took_value, tally.took_value)
        if not can_swap:
            ranges["freed"] = (tally.freed, tally.freed)
        if best_is_final:
            ranges["best"] = (tally.best, tally.best)
        return _fails(self.turn_nodes + (self.opening_nodes if opens else []), ranges)

    def _toward_opening(
        self, tally: Tally, meld: Tally, early: Early, holds_taken: bool, can_swap: bool
    ) -> Tally | None:
        """With one more meld, unless no melds of lower value could then make an opening."""
        after = tally.plus(meld)
        return None if self.hopeless(after, early, True, holds_taken, can_swap, True) else after

    def _may_leave(self, cards: int) -> bool:
        flags = dict.fromkeys(("took_melded", "took_added"), (0, 1))
        return not _fails(self.turn_nodes, _ranges(NOTHING) | flags | {"left": (cards, cards)})


def _ranges(tally: Tally) -> dict[str, Range]:
    ranges = {name: (value, MOST_POINTS) for name, value in tally._asdict().items()}
    return ranges | {"jokers": ranges["jokers_melded"], "left": (0, MOST_CARDS)}


def _fails(nodes: list[Node], ranges: dict[str, Range]) -> bool:
    return any(not bounds(node, ranges)[1] for node in nodes)


class DutiesByTurn:
    def __init__(self, rules: RuleSet) -> None:
        self.of = lru_cache(256)(lambda *kind: Duties(rules, *kind))
