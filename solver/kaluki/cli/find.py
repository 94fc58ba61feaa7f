"""`kaluki find` and `kaluki count` look for the cases that meet a formula."""

from typing import TYPE_CHECKING

import click

from kaluki.cli.formula_options import other_option
from kaluki.cli.options import Changes, chosen, json_option, rules_options
from kaluki.cli.output import finish, print_json, say, say_each, show_explanation
from kaluki.cli.progress import progress, solver_progress
from kaluki.cli.request_options import request_options
from kaluki.operations.requests import request_from
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.counting import count
from kaluki.proofs.questions.find_request import FindRequest
from kaluki.proofs.questions.sentences import count_outcome, search_outcome
from kaluki.protocol.examples import example_answer, question
from kaluki.rulesets.ruleset import RuleSet

if TYPE_CHECKING:
    from kaluki.proofs.questions.find import FoundCase


@click.command("find")
@click.argument("formula")
@rules_options("the first shipped one")
@request_options(FindRequest)
@other_option
@json_option
def find_command(
    source: str | None, changes: Changes, other: str | None, as_json: bool, **fields: object
) -> None:
    """Find cases that meet a formula, plainest first.

    Exits 1 if there is provably none, and 3 if there is none within the bounds.

    \b
    kaluki find "jokers == 2" --scope opening --least total
    kaluki find "not other.legal" --rules bicycle --other classic
    kaluki find "kind == 'run'" --most value
    """
    rules, second = chosen(source, changes), chosen(other, {}) if other else None
    with solver_progress("Finding") as step:
        from kaluki.proofs.questions.find import find_with_replies

        found = find_with_replies(request_from(FindRequest, **fields), rules, second, step)
    if as_json:
        print_json(found)
    else:
        answer, *notes = search_outcome(found)
        say(f"{rules.name}: {answer}", bold=True)
        say_each(notes)
        for number, case in enumerate(found["cases"], 1):
            _show_case(number, case, [rules, second] if second else [rules])
    finish(bool(found["cases"]), is_undecided=found["status"] == "bounded")


def _show_case(number: int, case: "FoundCase", rule_sets: list[RuleSet]) -> None:
    say()
    if not (request := case["request"]):
        say(f"{number}. {facts_in_words(case['facts'])}")
        return
    say(f"{number}. {question(rule_sets[0], request)}")
    for rules in rule_sets:
        show_explanation(rules.name, example_answer(rules, request).explanation.without_doubts(), 1)


@click.command("count")
@click.argument("formula")
@rules_options("the first shipped one")
@request_options(FindRequest, without=("scope", "least", "most", "limit"))
@other_option
@json_option
def count_command(
    formula: str,
    source: str | None,
    changes: Changes,
    given: str | None,
    other: str | None,
    as_json: bool,
) -> None:
    """Count the melds that meet a formula.

    The same cards count once, if any reading of them meets it.

    \b
    kaluki count legal
    kaluki count "size == 4 and opens" --rules bicycle
    """
    rules, second = chosen(source, changes), chosen(other, {}) if other else None
    with progress("Counting") as step:
        counted = count(formula, rules, second, given or "", step)
    if as_json:
        print_json(counted)
        return
    answer, note = count_outcome(counted)
    say(f"{rules.name}: {answer}", bold=True)
    say(note, dim=True)
