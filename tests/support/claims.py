"""Generate simple claims, and look among real cases for one against each that Z3 proves."""

from collections import Counter
from unittest.mock import patch

from kaluki.formulas.types import BOOL, INT, RECORD, ROW
from kaluki.proofs.questions.inquiry import Inquiry
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import own_claim


def _terms(rules, scope, prefix=""):
    """Yield the text and the kind of each number and flag of a scope, and of its records."""
    names = rules.definitions
    for name in names.field_names(scope):
        declared = names.field_type(scope, name)
        if names.is_for_claims(scope, name):
            continue
        if declared.kind in (INT, BOOL):
            yield prefix + name, declared.kind
        elif declared.kind == RECORD and not prefix:
            yield from _terms(rules, declared.of, f"{name}.")
        elif declared.kind == ROW and not prefix:
            yield f"count(true for x in {name})", INT
            for inner, given in rules.game.scope(declared.of).givens.items():
                if given.type.kind == INT:
                    yield from (
                        (f"{end}(x.{inner} for x in {name})", INT) for end in ("min", "max")
                    )
                elif given.type.kind == ROW and not given.claims_only:
                    yield f"min(count(true for y in x.{inner}) for x in {name})", INT


def _values(text, scope, cases, kind):
    formulas = {rules: rules.formula(text, scope, kind) for rules in {rules for rules, _ in cases}}
    return [case[formulas[rules]] for rules, case in cases]


def _meeting(text, scope, cases):
    return [each for each, met in zip(cases, _values(text, scope, cases, BOOL), strict=True) if met]


def _near(number):
    return max(-1_000_000, min(number, 1_000_000))  # A formula takes no larger number.


def claims(rules, scope, cases, number, chance):
    """Yield premises and claims. Their numbers are at the ends of what the real cases have."""
    terms = list(_terms(rules, scope))
    numbers = [text for text, kind in terms if kind == INT]
    flags = [text for text, kind in terms if kind == BOOL]

    def test(among):
        term, kind = chance.choice(terms)
        if kind == BOOL:
            return chance.choice([term, f"not {term}", f"not {term} or {chance.choice(flags)}"])
        values = _values(term, scope, among, INT)
        low, high = _near(min(values)), _near(max(values))
        bounds = [f"> {low}", f">= {low}", f"< {high}", f"<= {high}", ">= 0"]
        others = [f"{sign} {chance.choice(numbers)}" for sign in ("<=", "!=")]
        return f"{term} {chance.choice(bounds + others)}"

    for _ in range(number):
        given = chance.choice(["legal", "true", f"legal and ({test(cases)})"])
        if among := _meeting(given, scope, cases):
            yield given, test(among)


def bounds_just_passed(rules, scope, cases):
    """Yield, for each number of a scope, two claims that only its extreme legal cases refute."""
    legal = _meeting("legal", scope, cases)
    for term in (text for text, kind in _terms(rules, scope) if kind == INT and legal):
        values = _values(term, scope, legal, INT)
        yield from (
            ("legal", f"{term} {end}")
            for end in (f"> {_near(min(values))}", f"< {_near(max(values))}")
        )


# Making a counterexample plain takes most of the time, and is tested elsewhere.
@patch.object(Inquiry, "example", lambda *_, **__: {"facts": {"shown": False}})
def wrongly_proved(rules, scope, cases, asked):
    """Return the claims that are proved or vacuous against a real case, and a tally of statuses."""
    prover, wrong, statuses = Prover(), [], Counter()
    for given, claim in asked:
        status = prover.prove(own_claim(claim, given, scope), rules)["status"]
        statuses[status] += 1
        against = {"proved": f"({given}) and not ({claim})", "vacuous": given}.get(status)
        if against and _meeting(against, scope, cases):
            wrong.append(f"{claim}, given {given}")
    return wrong, statuses
