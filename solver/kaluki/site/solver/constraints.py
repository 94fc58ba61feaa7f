"""Show what the solver sees of a meld of three cards, and what it chooses."""

from typing import TypedDict

from kaluki.errors import InputError
from kaluki.formulas.nodes import simplified
from kaluki.operations.fields import Json
from kaluki.proofs.questions.inquiry import Inquiry
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces.melds import MeldSpace
from kaluki.proofs.theorems.smtlib_files import script_of
from kaluki.rulesets.asking import premise_and_formula, require_askable, usual_premise
from kaluki.site.live.markup import Html, fold, join, table, tag
from kaluki.site.solver.loaded_question import LoadedQuestion, SolverAnswer
from kaluki.wording import count

_CARDS = 3


class _Choice(TypedDict):
    is_run: bool
    slots: list[list[int]]  # Each slot has three values: is it used, is it a joker, and its card.
    request: Json | None
    facts: Json | None


def constraints(loaded: LoadedQuestion) -> SolverAnswer:
    rules, other, formula = loaded.rules, loaded.other, loaded.formula
    if loaded.scope != "meld":
        raise InputError("only a meld is small enough to be shown whole")
    require_askable("meld", rules, other)
    given = loaded.asked.given or usual_premise(formula, rules, "meld")
    premise, sought = premise_and_formula(given, formula, "meld", rules, other)
    is_whole = rules.shipped_formula(f"size == {_CARDS} and is_new", "meld")
    query = Query("meld", rules, other, simplified("and", is_whole, premise), sought)
    loaded.progress("writing the constraints")
    space = MeldSpace("meld", query.rule_sets, _CARDS)
    about = f"A new meld of {_CARDS} cards, where: {given}", f"Sought: {formula}"
    listing = _listing(script_of(query, space, *about))
    if not (choice := loaded.solved(lambda: _choice_in(space, query))):
        verdict = loaded.verdict(False, "No values of the unknowns meet every constraint.")
        return SolverAnswer(join(verdict, listing), ["none"])
    case = loaded.case(choice)
    verdict = loaded.verdict(True, "These values meet every constraint.", _table_of(choice))
    return SolverAnswer(join(verdict, case.html, listing), ["found", *case.gist])


def _choice_in(space: MeldSpace, query: Query) -> _Choice | None:
    inquiry, meld = Inquiry("meld", query.rule_sets, space), space.meld
    if not inquiry.find(test := query.is_met(inquiry)):
        return None
    witness = inquiry.witness(test)
    model = witness.model if witness else inquiry.smallest(test)
    return {
        "is_run": model[meld.is_run],
        "slots": [[model[slot.used], model[slot.wild], model[slot.face]] for slot in meld.slots],
        "request": witness.request if witness else None,
        "facts": None if witness else inquiry.facts(model, query.rules),
    }


def _table_of(choice: _Choice) -> Html:
    rows = [
        [f"slot{number}", *(str(each).lower() for each in values)]
        for number, values in enumerate(choice["slots"], 1)
    ]
    is_run = tag("p", tag("code", "is_run"), f" is {str(choice['is_run']).lower()}.")
    return join(is_run, table(["Place", "used", "joker", "card"], rows, "The solver's choice"))


def _listing(parts: list[str]) -> Html:
    def having(command: str) -> list[str]:
        """Return the parts with a line that starts with this command."""
        return [part for part in parts if f"\n{command}" in f"\n{part}"]

    unknowns, named, asserted = map(having, ("(declare-const", "(define-fun", "(assert"))
    groups = {
        count(len(unknowns), "unknown"): unknowns,
        f"{count(len(named), 'definition')}, of facts and rules": named,
        "What must hold": asserted,
    }
    return join(
        fold("edge", heading, tag("pre.script", "\n\n".join(texts), tabindex=0))
        for heading, texts in groups.items()
    )
