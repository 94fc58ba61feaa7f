"""What the solver sees of a meld of three cards, and what it chooses."""

from kaluki.errors import InputError
from kaluki.formulas.nodes import simplified
from kaluki.proofs.inquiry import Inquiry
from kaluki.proofs.queries import query
from kaluki.proofs.question import Question
from kaluki.proofs.situations.melds import MeldSituation
from kaluki.proofs.solver import Model
from kaluki.rulesets.asking import premise_and_formula, require_askable, usual_premise
from kaluki.site.live.markup import Html, join, table, tag
from kaluki.site.solver.posed import Answered, Posed
from kaluki.wording import count

_CARDS = 3


def constraints(posed: Posed) -> Answered:
    rules, other, formula = posed.rules, posed.other, posed.formula
    if posed.scope != "meld":
        raise InputError("only a meld is small enough to be shown whole")
    require_askable("meld", rules, other)
    given = posed.asked.given or usual_premise(formula, rules, "meld")
    premise, sought = premise_and_formula(given, formula, "meld", rules, other)
    is_whole = rules.shipped_formula(f"size == {_CARDS} and is_new", "meld")
    question = Question("meld", rules, other, simplified("and", is_whole, premise), sought)
    posed.progress("writing the constraints")
    space = MeldSituation("meld", question.rule_sets, _CARDS)
    about = f"A new meld of {_CARDS} cards, where: {given}", f"Sought: {formula}"
    listing = _listing(query(question, space, *about).parts)
    inquiry = Inquiry("meld", question.rule_sets, space)
    if not inquiry.find(test := question.case(inquiry)):
        verdict = posed.verdict(False, "No values of the unknowns meet every constraint.")
        return Answered(join([verdict, listing]), ["none"])
    witness = inquiry.witness(test)
    model = witness.model if witness else inquiry.smallest(test)
    case = posed.case(witness and witness.request, inquiry.facts(model, rules))
    verdict = posed.verdict(True, "These values meet every constraint.", _chosen(space, model))
    return Answered(join([verdict, case.html, listing]), ["found", *case.gist])


def _chosen(space: MeldSituation, model: Model) -> Html:
    meld = space.meld
    rows = [
        [f"slot{number}", *(str(model[each]).lower() for each in (slot.used, slot.wild, slot.face))]
        for number, slot in enumerate(meld.slots, 1)
    ]
    is_run = tag("p", tag("code", "is_run"), f" is {str(model[meld.is_run]).lower()}.")
    return join([is_run, table(["Place", "used", "joker", "card"], rows, "The solver's choice")])


def _listing(parts: list[str]) -> Html:
    def having(command: str) -> list[str]:
        return [
            part for part in parts if any(line.startswith(command) for line in part.split("\n"))
        ]

    unknowns, named, asserted = map(having, ("(declare-const", "(define-fun", "(assert"))
    groups = {
        count(len(unknowns), "unknown"): unknowns,
        f"{count(len(named), 'definition')}, of facts and rules": named,
        "What must hold": asserted,
    }
    return join(
        tag(
            "details.edge",
            tag("summary", heading),
            tag("pre.script", "\n\n".join(texts), tabindex=0),
        )
        for heading, texts in groups.items()
    )
