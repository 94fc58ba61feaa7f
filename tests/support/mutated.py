"""Make faulty programs by the hundred, to measure what a default `crosscheck` catches.

python tests/support/mutated.py RULES...

A program is the oracle under one mutated formula or one changed number, or the example adapter with
one mutation. One that passes is put to a far wider test, to see whether it differs from the rules.
Cases were added wherever a mutant was missed, so this is not a test on unseen faults.
"""

import ast
import sys
from collections import Counter
from functools import cache, partial

from helpers import ROOT
from kaluki.crosscheck.adapter.verdicts import judge
from kaluki.crosscheck.cases.build import every_case
from kaluki.crosscheck.cases.case import GAME, case_for
from kaluki.crosscheck.cases.fairness import fair_case
from kaluki.crosscheck.cases.style import Style
from kaluki.errors import Undecided
from kaluki.operations.registry import CHECKABLE, GAME_OPS
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.encoding.logic import negation
from kaluki.proofs.questions.inquiry import Inquiry
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.graph import SETTING
from kaluki.rulesets.library import load
from mutants import formulas, mutations

EVERYTHING = Style((*CHECKABLE, *GAME_OPS), own=True, moment=True, players=True)
_FAILURES = (IndexError, KeyError, ValueError, AssertionError, TypeError, AttributeError)
_SEARCHED = ("meld", "opening", "layoff", "swap", "turn", "lead", "follow", "claim")


@cache
def cases(rules, style, seed=0, thorough=False):
    return every_case(rules, style, seed, thorough)


def _reaches(rules, op, vertex):
    return vertex in rules.graph.reach([f"operation.{'referee' if op == GAME else op}"])


def first_failure(rules, other, vertex, asked):
    """Return the first case on which the oracle under the other rules would fail the run."""
    reaches = cache(partial(_reaches, rules, vertex=vertex))
    for case in (case for case in asked if reaches(case.op)):
        try:
            answer = case_for(other, case.request)
        except _FAILURES:
            return case
        if answer is None or (
            answer.truth != case.truth and judge(rules, case, answer.truth).fails
        ):
            return case
    return None


def mutated_rules(rules):
    """Yield a name, the changed vertex and the rules, for each mutant whose formulas differ."""
    reached = set(rules.graph.whole_game())
    for formula in (each for each in formulas(rules.game.name) if each.vertex in reached):
        for mutant in formula.mutants():
            if _outputs(other := mutant.rules(rules)) != _outputs(rules):
                yield repr(mutant), formula.vertex, other
    for key, setting in rules.game.settings.items():
        value = rules.choices[key].value
        is_of_the_play = not key.startswith(("mistake.", "pack.", "players.", "deal."))
        if setting.range and type(value) is int and rules.is_worth_showing(key) and is_of_the_play:
            for other in (
                n for n in (value - 1, value + 1) if setting.range[0] <= n <= setting.range[1]
            ):
                yield f"{key}={other}", SETTING + key, rules.changed({key: other})


def _outputs(rules):
    game = rules.game
    return [
        rules.linker.fact(s, name) for s in game.scopes for name in (LEGAL, *game.scope(s).results)
    ]


def z3_witnesses(rules, other):
    """Yield cases on which some verdict or result differs, as far as Z3 finds any."""
    for scope in (scope for scope in _SEARCHED if scope in rules.game.scopes):
        for name in (LEGAL, *rules.game.scope(scope).results):
            trees = [each.linker.fact(scope, name) for each in (rules, other)]
            if trees[0] is not trees[1]:
                inquiry = Inquiry(scope, [rules])
                inquiry.solver.limit_effort(20_000_000)
                try:
                    witness = inquiry.try_witness(negation(alike(*map(inquiry.value, trees))))
                except Undecided:
                    continue
                if witness and (request := EVERYTHING.arrange(witness.request)):
                    yield from filter(None, [fair_case(rules, EVERYTHING, request)])


def outcome_of(rules, vertex, other, style=EVERYTHING):
    if first_failure(rules, other, vertex, cases(rules, style)):
        return "caught", None
    wider = [*z3_witnesses(rules, other), *cases(rules, style, 1), *cases(rules, style, 2)]
    found = first_failure(rules, other, vertex, wider)
    return ("missed", found) if found else ("the same", None)


def mutated_adapters():
    """Yield the example adapter with each mutation of each expression in its `is_meld`."""
    source = (ROOT / "docs/programs/adapter.py").read_text()
    module = ast.parse(source[: source.index("for line in")])
    for statement in ast.walk(module.body[-1]):
        field = "test" if isinstance(statement, ast.If) else "value"
        if isinstance(statement, ast.If | ast.Assign | ast.Return):
            original = getattr(statement, field)
            for text in mutations(ast.unparse(original)):
                setattr(statement, field, ast.parse(text, mode="eval").body)
                names = {}
                exec(ast.unparse(module), names)
                yield text, names["is_meld"]
            setattr(statement, field, original)


def adapter_fails(is_meld, asked):
    try:
        return any(is_meld(case.request["cards"]) != case.truth["legal"] for case in asked)
    except _FAILURES:
        return True


def outcome_of_adapter(is_meld):
    rules, style = load("classic"), Style(("meld",))
    if adapter_fails(is_meld, cases(rules, style)):
        return "caught"
    return "missed" if adapter_fails(is_meld, cases(rules, style, 1, True)) else "the same"


if __name__ == "__main__":
    print(
        "the example adapter:", dict(Counter(outcome_of_adapter(f) for _, f in mutated_adapters()))
    )
    for rules in map(load, sys.argv[1:]):
        tally = Counter()
        for name, vertex, other in mutated_rules(rules):
            outcome, case = outcome_of(rules, vertex, other)
            tally[outcome] += 1
            if case:
                print("  missed", name, str(case.request)[:300], flush=True)
        print(f"{rules.name}:", dict(tally), flush=True)
