"""Decide which outputs of two rule sets agree. A scope's outputs are its verdict and results.

An output is the same if the two link it to one tree, once earlier outputs are granted to be the
same, or else if Z3 proves it at every size. A setting that Python reads is beyond proof.
"""

from collections.abc import Iterable
from functools import cache

from kaluki.formulas.nodes import Node, node, replaced, simplified
from kaluki.proofs.encoding.logic import Test, both, negation
from kaluki.proofs.questions.inquiry import PROVED, Encoding, Inquiry
from kaluki.proofs.spaces.packs import as_written, players_to_compare
from kaluki.rulesets.asking import require_one_game
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import SETTING, fact_vertex
from kaluki.rulesets.ruleset import RuleSet

Output = tuple[str, str]  # An output is named by its scope and its fact.


def with_setting_from(rules: RuleSet, other: RuleSet, key: str) -> RuleSet:
    return as_written(rules).changed({key: as_written(other).choices[key].value})


def outputs_of(game: GameDefinition) -> list[Output]:
    return [(s, name) for s in game.scopes for name in (LEGAL, *game.scope(s).results)]


def as_seen(ours: RuleSet, theirs: RuleSet, tree: Node, before: Output) -> Node:
    """Return a formula of `theirs`, with the formulas of `ours` for the outputs `before` this one.

    That assumes the earlier outputs agree, so a caller must deal with those that may not.
    """
    outputs = outputs_of(ours.game)
    return with_facts_of(ours, theirs, tree, outputs[: outputs.index(before)])


def with_facts_of(ours: RuleSet, theirs: RuleSet, tree: Node, facts: Iterable[Output]) -> Node:
    """Return a formula of `theirs`, with the formula of `ours` for each of these facts."""
    swaps = {theirs.linker.fact(*each): ours.linker.fact(*each) for each in facts}

    def swapped(part: Node) -> Node | None:
        if part.op == "fact" and part.args[1] in swaps:
            return simplified("fact", part.args[0], swaps[part.args[1]])
        return None

    return replaced(tree, swapped)


def fact_as_seen(ours: RuleSet, theirs: RuleSet, output: Output) -> Node:
    tree = theirs.linker.fact(*output)
    return tree if tree is ours.linker.fact(*output) else as_seen(ours, theirs, tree, output)


def agreements(first: RuleSet, second: RuleSet) -> list["Agreement"]:
    """Return an agreement for each choice of packs, at the tables that both rule sets seat."""
    require_one_game(first, second)
    return [Agreement(first, second, players) for players in players_to_compare(first, second)]


class Agreement:
    """An agreement is between two rule sets, each with its pack for one number of players."""

    def __init__(self, first: RuleSet, second: RuleSet, players: int) -> None:
        self.pair = first.for_players(players), second.for_players(players)
        self.first, self.game, self.players = self.pair[0], first.game, players
        self.changed = [
            key
            for key in self.game.settings
            if first[key] != second[key] and first.choices[key].value != second.choices[key].value
        ]
        self.outputs = outputs_of(self.game)
        self.inquiry = cache(lambda scope: Inquiry(scope, self.pair))
        self.is_same = cache(self._is_same)

    @property
    def unproved(self) -> list[Output]:
        return [output for output in self.outputs if not self.is_same(output)]

    def scopes(self) -> list[str]:
        """List the scopes that allow the same moves, since nothing they rest on is in doubt."""
        unsure = {fact_vertex(*output) for output in self.unproved}
        unsure |= {SETTING + key for key in self.changed if self.is_read_by_python(key)}
        return [
            scope
            for scope in self.game.scopes
            if self.game.scope(scope).takes_clauses
            and any(rules.scope(scope).active for rules in self.pair)
            and not unsure & self.reach(f"scope.{scope}")
        ]

    def reach(self, vertex: str) -> set[str]:
        return {each for rules in self.pair for each in rules.graph.reach([vertex])}

    def is_read_by_python(self, key: str) -> bool:
        return key in self.first.graph.read_by_python() and any(r.matters(key) for r in self.pair)

    def is_changed_by(self, output: Output, key: str) -> bool:
        """Tell whether this setting alone changes the output's own formula, on either side."""
        return any(
            fact_as_seen(
                ours, with_setting_from(ours, theirs, key).for_players(self.players), output
            )
            is not ours.linker.fact(*output)
            for ours, theirs in (self.pair, self.pair[::-1])
        )

    def _is_same(self, output: Output) -> bool:
        scope, name = output
        ours, theirs = self.first.linker.fact(*output), fact_as_seen(*self.pair, output)
        if ours is theirs:
            return True

        def differs(encoding: Encoding) -> Test:
            unlike = negation(encoding.value(node("==", ours, theirs)))
            if scope != "meld" or name == LEGAL:
                return unlike
            # Only a legal meld has a value that a ruling or a later scope can use.
            return both(unlike, encoding.value(self.first.linker.fact(scope, LEGAL)))

        return bool(self.inquiry(scope).search(differs) == PROVED)
