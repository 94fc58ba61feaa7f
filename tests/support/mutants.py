"""Make small changes to the shipped formulas, and ask Z3 whether one is still the same rule."""

import ast
from copy import copy, deepcopy
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple
from unittest.mock import patch

from kaluki.errors import InputError
from kaluki.formulas.nodes import const, node
from kaluki.formulas.types import BOOL, INT, WORD
from kaluki.proofs.encoding.bits import at_most, binary_digits, choose, equal, total
from kaluki.proofs.encoding.formulas import SymbolicRecord, alike
from kaluki.proofs.encoding.logic import any_of, both, negation
from kaluki.proofs.encoding.solver import Unknowns
from kaluki.proofs.encoding.symbolic_words import one_of
from kaluki.proofs.questions.inquiry import Encoding
from kaluki.proofs.spaces import space_for
from kaluki.proofs.spaces.base import BeyondBounds
from kaluki.rulesets.definitions import Definitions
from kaluki.rulesets.game import game_named
from kaluki.rulesets.library import load
from kaluki.rulesets.link import Linker
from kaluki.rulesets.scopes import ScopeFile

OPERATORS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
}
AGGREGATES = {"max": "min", "min": "max", "any": "all", "all": "any", "sum": "max"}


def _changed(part):
    """Yield each way to change this one part of a formula."""
    match part:
        case ast.Compare(_, ops, _):
            for i, op in enumerate(ops):
                for other in OPERATORS.get(type(op), ()):
                    yield ast.Compare(
                        part.left, [*ops[:i], other(), *ops[i + 1 :]], part.comparators
                    )
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(other(), values) for other in OPERATORS[type(op)])
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), ()))
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(int(value)):
            yield from (ast.Constant(other) for other in (value + 1, value - 1) if other >= 0)
        case ast.Call(ast.Name(name), arguments, _) if name in AGGREGATES:
            yield ast.Call(ast.Name(AGGREGATES[name]), arguments, [])
        case ast.IfExp(test, then, otherwise):
            yield ast.IfExp(test, otherwise, then)


def mutations(text):
    """Yield the formula with each small change in turn.

    >>> list(mutations("size < 3"))
    ['size <= 3', 'size < 4', 'size < 2']
    """
    tree = ast.parse(text, mode="eval")
    for place, part in enumerate(ast.walk(tree)):
        for other in _changed(part):
            mutant = deepcopy(tree)
            target = list(ast.walk(mutant))[place]
            target.__class__, target.__dict__ = type(other), vars(deepcopy(other))
            yield ast.unparse(mutant)


class Formula(NamedTuple):
    game: str
    scope: str
    path: tuple[str, ...]  # This is its heading in the scope's file.
    text: str

    @property
    def is_clause(self):
        return self.path[0] == "clause"

    @property
    def name(self):
        return self.path[-1] if self.is_clause else self.path[-1].replace("-", "_")

    @property
    def vertex(self):
        return f"{'clause' if self.is_clause else 'fact'}.{self.scope}.{self.name}"

    def mutants(self):
        texts = [*mutations(self.text), *(["true"] if self.is_clause else [])]
        return [Mutant(self, text) for text in dict.fromkeys(texts)]


def formulas(name):
    game = game_named(name)
    for scope in game.scopes + game.items:
        file = game.scope(scope)
        for clause in file.clauses.values():
            yield Formula(name, scope, ("clause", clause.id), clause.text)
        for fact in file.facts.values():
            yield Formula(name, scope, tuple(fact.label.split(".")), fact.text)


class Mutant:
    def __init__(self, formula, text):
        self.formula, self.text = formula, text
        self.rules = cache(lambda rules: replace(rules, definitions=self.definitions))

    def __repr__(self):
        return f"{self.formula.vertex}: {self.text}"

    def is_a_formula(self):
        """Tell whether the mutant loads. A remainder by 0 does not, and would fail every case."""
        formula, file = self.formula, self.definitions.game.scope(self.formula.scope)
        try:
            return bool(file.clauses if formula.is_clause else file.facts[formula.name].typed)
        except InputError:
            return False

    @cached_property
    def definitions(self):
        """Return definitions whose game itself is changed, so fixed clauses see the change too."""
        game, formula = copy(game_named(self.formula.game)), self.formula
        table = data = game.read(f"scopes/{formula.scope}.toml")
        for key in formula.path:
            table = table[key]
        table["requires" if formula.is_clause else "equals"] = self.text
        definitions = Definitions(game)
        game._files = {
            **game._files,
            formula.scope: ScopeFile(formula.scope, data, definitions),
        }
        return definitions


# These rules have a large pack, and a list of each kind. Every other setting is left to Z3.
_LISTS = {
    "value.ranks": ["2-9: 5"],
    "set.sizes": [3, 4],
    "run.sizes": [3, 5],
    "discard.barred": ["A", "K"],
}
LARGEST = {
    "rummy": ("jamaican", {"pack.decks": 3, "pack.jokers": 8, **_LISTS}),
    "stops": ("caliente", {}),
}


class _OpenLinker(Linker):
    def _link_part(self, part, linked, other):
        if part.op == "setting" and part.args[0] in self.settings:
            declared = self._definitions.game.settings[part.args[0]].type
            return node("given", const(self.settings), part.args[0], declared)
        return super()._link_part(part, linked, other)


def _product(left, right):
    """Multiply two terms by long multiplication, since here a setting is unknown too."""
    if isinstance(left, int) or isinstance(right, int):
        return left * right
    narrow, wide = sorted((left, right), key=lambda number: number.high - number.low)
    digits = binary_digits(narrow).items()
    partial_products = (choose(is_one, wide * weight, 0) for weight, is_one in digits)
    return total([wide * narrow.low, *partial_products])


class AllSettings:
    """This holds one scope in Z3, under every value of every setting at once."""

    def __init__(self, game, scope):
        self.scope, self._base = scope, load(*LARGEST[game])
        self.settings, unknowns = SymbolicRecord(), Unknowns()
        for key, setting in self._base.game.settings.items():
            if setting.type.kind in (BOOL, INT, WORD):
                self.settings[key] = _unknown_setting(unknowns, setting)
        self.rules = self.opened(self._base.game)
        if scope in self._base.game.items:
            spaces = [BeyondBounds(scope, [self.rules], "true")]
        else:
            space = space_for(scope, [self.rules])
            spaces = [space, *filter(None, [space.beyond])]
        for each in spaces:
            each.unknowns.require(*unknowns.required)
        self.encodings = [Encoding(each, [self.rules]) for each in spaces]

    def opened(self, game):
        rules = replace(self._base, definitions=Definitions(game))
        rules.linker = _OpenLinker(rules.definitions, rules.values)
        rules.linker.settings = self.settings
        return rules

    def differs(self, mutant, encoding):
        """Return a term that holds where the mutant changes its fact, or a clause's verdict."""
        name = "legal" if mutant.formula.is_clause else mutant.formula.name
        pair = (self.rules, self.opened(mutant.definitions.game))
        values = (encoding.value(rules.linker.fact(self.scope, name)) for rules in pair)
        return negation(alike(*values))

    @patch.dict("kaluki.proofs.encoding.formulas.OPERATORS", {"*": _product})
    def is_same_rule(self, mutant):
        """Tell whether the mutant never differs, except beyond the bounds where both refuse."""
        within, *beyond = self.encodings
        if within.solver.find(self.differs(mutant, within)):
            return False
        pair = (self.rules, self.opened(mutant.definitions.game))
        verdicts = [rules.linker.fact(self.scope, "legal") for rules in pair]
        return not any(
            each.solver.find(self.differs(mutant, each), any_of(map(each.value, verdicts)))
            for each in beyond
        )


def _unknown_setting(unknowns, setting):
    declared = setting.type
    if declared.kind == BOOL:
        return unknowns.flag("setting")
    if declared.kind == WORD:
        return one_of(declared.words, unknowns.number(0, len(declared.words) - 1, "setting"))
    special = [value for value in setting.stands_for.values() if isinstance(value, int)]
    number = unknowns.number(
        min([declared.low, *special]), max([declared.high, *special]), "setting"
    )
    in_range = both(at_most(declared.low, number), at_most(number, declared.high))
    unknowns.require(any_of([in_range, *(equal(number, n) for n in special)]))
    return number
