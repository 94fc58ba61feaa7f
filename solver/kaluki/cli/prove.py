"""`kaluki prove` proves the shipped theorems, or a user's claim."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kaluki.cli.formula_options import other_option, scope_option
from kaluki.cli.options import FOLDER, Changes, chosen, json_option, rules_options
from kaluki.cli.output import finish, print_json, say, show_explanation
from kaluki.cli.progress import solver_progress
from kaluki.errors import InputError, quote, suggest
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.sentences import NO_CLAUSE_NEEDED, clause_sentences
from kaluki.proofs.theorems.theorem import Theorem, own_claim, theorems_for
from kaluki.protocol.examples import example_answer, question
from kaluki.rulesets.library import load, main_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed
from kaluki.wording import listed

if TYPE_CHECKING:
    from kaluki.proofs.theorems.prover import ProofJson

_STATUS_COLOURS = {"proved": "green", "undecided": "yellow", "bounded": "yellow"}
_READINGS = {"defaults": " (only under our defaults)", "every-reading": " (under every reading)"}
_GIVEN_HELP = "The cases that the claim is about."
_SMTLIB_HELP = "Also write each query there, as a standard .smt2 file."


@click.command("prove")
@click.argument("claim", required=False)
@rules_options("every shipped one; for a CLAIM, the first")
@click.option("--given", default="legal", show_default=True, metavar="FORMULA", help=_GIVEN_HELP)
@scope_option
@other_option
@click.option("--theorem", "ids", multiple=True, metavar="ID", help="Only this shipped theorem.")
@click.option("--why", is_flag=True, help="Name the clauses that each proof needs.")
@click.option("--smtlib", "folder", type=FOLDER, metavar="DIR", help=_SMTLIB_HELP)
@json_option
def prove_command(
    claim: str | None,
    source: str | None,
    changes: Changes,
    given: str,
    scope: str | None,
    other: str | None,
    ids: Sequence[str],
    why: bool,
    folder: Path | None,
    as_json: bool,
) -> None:
    """Prove the shipped theorems, or a claim of your own.

    A false claim gets its smallest counterexample.

    \b
    kaluki prove
    kaluki prove --rules bicycle "size >= 4" --given "legal and opens"
    kaluki prove "size <= 4" --given "legal and kind == 'set'" --why
    kaluki prove --rules bicycle --other classic other.legal
    """
    if claim is not None:
        rules = chosen(source, changes)
        work = [(own_claim(claim, given, scope or rules.game.scopes[0]), rules)]
    elif scope or other or given != "legal":
        raise InputError("--given, --scope and --other go with a CLAIM")
    else:
        work = _shipped_theorems(source, changes, ids)
    second, proofs = chosen(other, {}) if other else None, []
    with solver_progress("Proving") as step:
        from kaluki.proofs.theorems.prover import Prover
        from kaluki.proofs.theorems.smtlib_files import files_for, write_files

        prover = Prover(with_reasons=why)
        for done, (theorem, rules) in enumerate(work):
            step(rules.name, done, len(work))
            proofs.append(prover.prove(theorem, rules, second))
            if folder:
                write_files(folder, files_for(theorem, rules, second))
    statuses = [proof["status"] for proof in proofs]
    if as_json:
        print_json({"theorems": proofs})
    else:
        for proof, (theorem, rules) in zip(proofs, work, strict=True):
            _show_status(proof)
            if claim is not None:
                _show_terms(proof, rules)
            if why and proof["status"] == "proved":
                _show_reasons(rules.changed(theorem.changes), proof["because"])
            _show_example(proof, rules, load(theorem.other) if theorem.other else second)
        say(f"{statuses.count('proved')} of {len(proofs)} proved.", bold=True)
    unproved = set(statuses) - {"proved"}
    finish(not unproved, is_undecided=bool(unproved) and unproved <= {"undecided", "bounded"})


def _shipped_theorems(
    source: str | None, changes: Changes, ids: Sequence[str]
) -> list[tuple[Theorem, RuleSet]]:
    rule_sets = [chosen(source, changes)] if source or changes else map(load, main_names())
    work = [(theorem, rules) for rules in rule_sets for theorem in theorems_for(rules)]
    known = dict.fromkeys(theorem.id for theorem, _ in work)
    for id in ids:
        if id not in known:
            raise InputError(f"{quote(id)} is not a theorem of these rules", suggest(id, known))
    return [(theorem, rules) for theorem, rules in work if theorem.id in (ids or known)]


def _show_status(proof: "ProofJson") -> None:
    status, readings = proof["status"], _READINGS.get(proof.get("holds_under", ""), "")
    line = f"{status:9} {proof['rules']}: {proof['says']}{readings}"
    say(line, fg=_STATUS_COLOURS.get(status, "red"))
    if reading := proof.get("fails_under"):
        changes = (f"{c['key']}={as_typed(c['value'])} in {c['rules']}" for c in reading)
        say(f"It is false with {listed(changes)}.", 2)
    if status == "bounded":
        say(f"Not proved, though no counterexample is among {proof['bounds']}.", 2)
    if status == "vacuous":
        say("No case meets the premise, so this proves nothing.", 2)
    if why := proof.get("why"):
        say(why, 2)


def _show_terms(proof: "ProofJson", rules: RuleSet) -> None:
    say(f"Given: {proof['given']}", 2)
    if proof["status"] == "proved":
        say(f"Covers: {proof['covers']}.", 2)
    for key in rules.changes:
        say(f"Changed: {rules.sentence(key)}", 2)


def _show_reasons(rules: RuleSet, because: Sequence[str]) -> None:
    for id, sentence in clause_sentences(rules, because).items():
        say(f"Because: {sentence} ({id})", 2)
    if not because:
        say(NO_CLAUSE_NEEDED, 2)


def _show_example(proof: "ProofJson", rules: RuleSet, other: RuleSet | None) -> None:
    example, changes = proof.get("example", {}), proof["with"]
    if example and changes:
        say(f"With {', '.join(f'{key}={value}' for key, value in changes.items())}:", 2)
    if facts := example.get("facts"):
        say(facts_in_words(facts), 2)
    if request := example.get("request"):
        heading = "Counterexample" if proof["status"] == "false" else "Smallest"
        say(f"{heading}: {question(rules, request)}", 2)
        for each in filter(None, (rules.changed(changes), other)):
            show_explanation(each.name, example_answer(each, request).explanation, 2)
