"""`kaluki compare`."""

import click

from kaluki.cli.options import Changes, chosen, json_option, with_option
from kaluki.cli.output import finish, print_json, progress, say, show_groups
from kaluki.oracle.phrasing import question
from kaluki.oracle.sides import grouped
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
    from kaluki.proofs.compare import compare

    pair = chosen(first, {}), chosen(second, changes)
    with progress("Comparing") as step:
        result = compare(*pair, step)
    if as_json:
        print_json(result)
        finish(not result["differences"])
    names = [pair[0].name, pair[1].name + " (changed)" * (pair[0].name == pair[1].name)]
    for number, difference in enumerate(result["differences"], 1):
        say(f"{number}. {difference['title']}", bold=True)
        if difference["request"]:
            say(question(difference["request"]), 1)
        brief = [{**reply, "otherwise": [], "assumptions": []} for reply in difference["replies"]]
        show_groups(grouped(dict(zip(names, brief, strict=True))), 1)
        say()
    say(f"{count(len(result['differences']), 'difference')} between {listed(names)}.", bold=True)
    if result["agree"]:
        say(f"Proved: the two allow the same in every case of {listed(result['agree'])}.")
    finish(not result["differences"])
