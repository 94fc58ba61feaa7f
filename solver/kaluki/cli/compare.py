"""`kaluki compare` shows where two rule sets differ."""

import click

from kaluki.cli.options import Changes, chosen, json_option, with_option
from kaluki.cli.output import finish, print_json, say, show_groups
from kaluki.cli.progress import solver_progress
from kaluki.operations.explaining.grouping import grouped
from kaluki.protocol.examples import question
from kaluki.wording import count, listed


@click.command("compare")
@click.argument("first")
@click.argument("second")
@with_option
@json_option
def compare_command(first: str, second: str, changes: Changes, as_json: bool) -> None:
    """Show every point on which two rule sets differ.

    Each is a name or a file. --with changes the second. Exits 0 if they agree, and 1 if not.

    \b
    kaluki compare classic bicycle
    kaluki compare classic classic --with run.ace=either
    """
    pair = chosen(first, {}), chosen(second, changes)
    with solver_progress("Comparing") as step:
        from kaluki.proofs.questions import compare
        from kaluki.proofs.store.cache import remembered

        result = remembered(compare.comparison_goal(pair, step))
    if as_json:
        print_json(compare.comparison_json(result, pair))
        finish(not result["differences"])
    names = compare.names_of(pair)
    for number, difference in enumerate(result["differences"], 1):
        say(f"{number}. {compare.title_of(difference, pair)}", bold=True)
        if difference["request"]:
            say(question(pair[0], difference["request"]), 1)
        explanations = compare.explanations_of(difference, pair)
        show_groups(grouped(dict(zip(names, explanations, strict=True))), 1)
        say()
    say(f"{count(len(result['differences']), 'difference')} between {listed(names)}.", bold=True)
    if result["agree"]:
        say(f"Proved: the two allow the same in every case of {listed(result['agree'])}.")
    finish(not result["differences"])
