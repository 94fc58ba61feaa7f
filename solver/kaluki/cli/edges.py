"""`kaluki edges` finds the smallest case that breaks each rule."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

from kaluki.cli.options import Changes, chosen, json_option, naming, rules_options
from kaluki.cli.output import print_json, say
from kaluki.cli.progress import solver_progress
from kaluki.protocol.examples import example_answer, question
from kaluki.rulesets.ruleset import RuleSet

if TYPE_CHECKING:
    from kaluki.proofs.questions.edges import Edge

_TOPIC_HELP = "Only this topic, such as aces, jokers, opening or swaps."
_VERDICTS = {
    "proved": "Never decides anything (proved).",
    "bounded": "Decides nothing within the bounds.",
}


@click.command("edges")
@rules_options("the first that `kaluki rules` lists")
@click.option("--topic", "topics", multiple=True, help=_TOPIC_HELP)
@json_option
def edges_command(
    source: str | None, changes: Changes, topics: Sequence[str], as_json: bool
) -> None:
    """Find the smallest case that breaks each rule.

    Each comes beside its nearest legal neighbour. With --json, one case to a line.

    \b
    kaluki edges --rules bicycle --topic aces
    """
    rules = chosen(source, changes)
    with solver_progress("Searching") as step:
        from kaluki.proofs.questions.edges import cases_json, edges

        found_edges = edges(rules, topics, progress=step)
    if as_json:
        for case in cases_json(rules, found_edges, naming(source, changes)):
            print_json(case)
        return
    for number, (topic, found) in enumerate(groupby(found_edges, lambda edge: edge.topic)):
        if number:
            say()
        say(topic.upper(), bold=True)
        for edge in found:
            _show(rules, edge)


def _show(rules: RuleSet, edge: "Edge") -> None:
    say(f"{edge.clause}: {edge.title}" if edge.clause else edge.title, 1, bold=True)
    if edge.why:
        verdict = _VERDICTS.get(edge.verdict, "") if edge.clause else ""
        say(f"{verdict} {edge.why}".strip(), 2, dim=True)
    for case in edge.cases:
        reply, explanation = example_answer(rules, case["request"])
        why = [reason["text"] for reason in explanation.reasons] or explanation.details[:1]
        line = " ".join([question(rules, case["request"]), "->", explanation.summary, *why])
        say(line, 2, fg="green" if reply["legal"] else "red")
