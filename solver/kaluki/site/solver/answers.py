"""Answer each kind of question that a page puts to the solver."""

from collections.abc import Callable, Sequence
from itertools import groupby

from kaluki.errors import InputError, quote
from kaluki.formats.lines import read_number
from kaluki.progress import Progress, unwatched
from kaluki.proofs.atlas.goals import charts
from kaluki.proofs.atlas.rows import (
    completeness_in_words,
    number_rows,
    point_rows,
    settings_not_searched,
)
from kaluki.proofs.questions import sentences
from kaluki.proofs.questions.compare import comparison_goal
from kaluki.proofs.questions.counting import count
from kaluki.proofs.questions.find import MOST_CASES, find_cases
from kaluki.proofs.questions.find_request import USUAL_CASES, FindRequest
from kaluki.proofs.questions.lint import lint
from kaluki.proofs.store.goals import Solve, afresh
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import own_claim
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.library import main_names, shipped_base
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import question_form as form
from kaluki.site.live.figures import Figures
from kaluki.site.live.markup import Html, bullets, coded, join, prose, tag
from kaluki.site.live.question_form import TypedQuestion
from kaluki.site.solver.atlas_table import points_table, settings_table
from kaluki.site.solver.comparison import differences_between
from kaluki.site.solver.constraints import constraints
from kaluki.site.solver.faults import fault_in_words
from kaluki.site.solver.loaded_question import LoadedQuestion, SolverAnswer
from kaluki.site.solver.marking import mark
from kaluki.wording import count as counted

_MOST_DIFFERENCES_OPEN = 3
_WHAT_LINT_CHECKS = (
    "The check looks for steps of the game that can never be made, and for added rules that decide "
    "nothing."
)
_PROOF_VERDICTS: dict[str, tuple[bool | None, str]] = {
    "proved": (True, "Proved. No case goes against it."),
    "false": (False, "False. Here is the smallest case that goes against it."),
    "vacuous": (None, "No case meets the premise, so this says nothing."),
    "bounded": (None, "True as far as was searched, but not proved."),
    "undecided": (None, "Undecided."),
}


def why(rules: RuleSet, because: Sequence[str]) -> Html:
    if not because:
        return tag("p", sentences.NO_CLAUSE_NEEDED)
    clauses = bullets(map(prose, sentences.clause_sentences(rules, because).values()))
    needs = "this rule" if len(because) == 1 else "these rules"
    return join(tag("p", f"The proof needs only {needs}:"), clauses)


def _restated(verb: str, formula: str, given: str) -> Html | None:
    if formula == "true" and given == LEGAL:
        return None
    among = "" if given == "true" else " Among legal cases."
    if given not in ("true", LEGAL):
        among = f" Among cases where `{given}`."
    return tag("p.rule", coded(f"{verb}: `{' '.join(formula.split())}`.{among}"))


def _find(loaded: LoadedQuestion) -> SolverAnswer:
    asked = loaded.asked
    limit = read_number(asked.limit, MOST_CASES) if asked.limit else USUAL_CASES
    search = FindRequest(loaded.formula, loaded.scope, asked.given, asked.least, asked.most, limit)
    found = loaded.solved(lambda: find_cases(search, loaded.rules, loaded.other, loaded.progress))
    cases = [loaded.case(case) for case in found["cases"]]
    is_yes = None if found["status"] == "bounded" else bool(cases)
    restated = _restated("Sought", loaded.formula, found["given"])
    verdict = loaded.verdict(is_yes, *sentences.search_outcome(found), restated)
    gist = [found["status"], *(line for case in cases for line in case.gist)]
    if "extreme" in found:
        gist.append(str(found["extreme"]["value"]))
    return SolverAnswer(join(verdict, (case.html for case in cases)), gist)


def _prove(loaded: LoadedQuestion) -> SolverAnswer:
    theorem = own_claim(loaded.formula, loaded.asked.given or LEGAL, loaded.scope)
    loaded.progress("proving")
    proof = Prover(with_reasons=True, solve=loaded.solve).prove(theorem, loaded.rules, loaded.other)
    status, example = proof["status"], proof.get("example")
    case = loaded.case(example) if example else None
    verdict = loaded.verdict(
        *_PROOF_VERDICTS[status],
        why(loaded.rules, proof["because"]) if status == "proved" else None,
        f"That covers {proof['covers']}." if status == "proved" else None,
        f"Searched: {proof['bounds']}." if status == "bounded" else None,
        proof.get("why"),
        _restated("The claim", loaded.formula, proof["given"]),
    )
    gist = [status, *proof["because"], *(case.gist if case else ())]
    return SolverAnswer(join(verdict, case and case.html), gist)


def _count(loaded: LoadedQuestion) -> SolverAnswer:
    if loaded.scope != "meld":
        raise InputError("only melds can be counted")
    found = count(loaded.formula, loaded.rules, loaded.other, loaded.asked.given, loaded.progress)
    restated = _restated("Counted", loaded.formula, found["given"])
    verdict = loaded.verdict(None, *sentences.count_outcome(found), restated)
    return SolverAnswer(verdict, [str(found["count"])])


def _lint(loaded: LoadedQuestion) -> SolverAnswer:
    faults, rules = lint(loaded.rules, loaded.progress), loaded.rules
    told = (fault_in_words(rules, fault) for fault in faults)
    answer = f"{counted(len(faults), 'fault')} found." if faults else "No fault found."
    checked = None if faults else _WHAT_LINT_CHECKS
    unchecked = (f"In words only, and not checked: {words}" for words in rules.unchecked)
    verdict = loaded.verdict(not faults, answer, checked, *told, *unchecked)
    return SolverAnswer(verdict, [fault["message"] for fault in faults])


def _compare(loaded: LoadedQuestion) -> SolverAnswer:
    if not loaded.other or loaded.other.name == loaded.rules.name:
        raise InputError("choose two different games to compare")
    pair = loaded.other, loaded.rules
    compared = loaded.solve(comparison_goal(pair, loaded.progress))
    found = compared["differences"]
    verdict = loaded.verdict(None, f"{counted(len(found), 'difference')} from {pair[0].title}.")
    are_open = len(found) <= _MOST_DIFFERENCES_OPEN
    listed = differences_between(loaded.figures, pair, compared, are_open)
    return SolverAnswer(join(verdict, listed), [str(len(found)), *(d["title"] for d in found)])


def _atlas(loaded: LoadedQuestion) -> SolverAnswer:
    oracle, added = loaded.figures.oracle, loaded.rules
    chosen = [name for name in oracle.names(added.game.name) if name in loaded.asked.beside.split()]
    first = oracle.find(main_names(added.game.name)[0])
    others = [*map(oracle.find, chosen)] or [(added.parent and shipped_base(added.parent)) or first]
    rule_sets = [*(rules for rules in others if rules.name != added.name), added]
    found = charts(rule_sets, loaded.solve, progress=loaded.progress)
    rows, drawn = point_rows(rule_sets, found), list[Html]()
    under_headings = [
        (heading, [*each]) for heading, each in groupby(rows, lambda row: row.heading)
    ]
    for heading, under_it in (*under_headings, ("The numbers", [*number_rows(rule_sets)])):
        if under_it:
            drawn += tag("h3", heading), points_table(loaded.figures, rule_sets, under_it, heading)
    answer = f"These games have {counted(len(rows), 'point')} of difference."
    said = completeness_in_words(rule_sets, found)
    if keys := settings_not_searched(rule_sets, found):
        said.append("They also differ on the deal, the scoring or the order of play: see the end.")
        drawn += tag("h3", "Their other differences"), settings_table(rule_sets, keys)
    verdict = loaded.verdict(None, answer, *said)
    return SolverAnswer(join(verdict, drawn), [row.title for row in rows])


_KINDS: dict[str, Callable[[LoadedQuestion], SolverAnswer]] = {
    form.FIND: _find,
    form.PROVE: _prove,
    form.COUNT: _count,
    form.CONSTRAINTS: constraints,
    form.LINT: _lint,
    form.COMPARE: _compare,
    form.MARK: mark,
    form.ATLAS: _atlas,
}


def answer(
    asked: TypedQuestion, figures: Figures, progress: Progress = unwatched, solve: Solve = afresh
) -> SolverAnswer:
    if asked.kind not in _KINDS:
        raise InputError(f"{quote(asked.kind)} is not a kind of question")
    return _KINDS[asked.kind](LoadedQuestion(asked, figures, progress, solve))
