"""`kaluki referee` and `kaluki score`."""

from pathlib import Path

import click

from kaluki.cli.options import Changes, json_option, rules_options
from kaluki.cli.output import finish, print_json, say, show_reply, show_table
from kaluki.cli.position import show_position
from kaluki.errors import at
from kaluki.files import read_text
from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.records.lines import LARGEST_FILE
from kaluki.rulesets.library import load

_file = click.argument("file", type=click.Path(path_type=Path, readable=False))
_rules = rules_options("the one that the file names")


def _ask(op: str, field: str, file: Path, source: str | None, changes: Changes) -> Reply:
    house = {source: load(source)} if source else {}
    oracle = Oracle(house, loader=lambda name: load(name, beside=file.parent))
    request = {"op": op, field: read_text(file, LARGEST_FILE), "with": changes}
    with at(str(file)):
        return oracle.ask({**request, "rules": source} if source else request)


@click.command("referee")
@_file
@_rules
@json_option
def referee_command(file: Path, source: str | None, changes: Changes, as_json: bool) -> None:
    """Replay a game record, and stop at the first illegal move.

    Exits 1 for an illegal move, and 2 for a typing error. A record looks like this:

    \b
    kaluki record 1
    rules: classic
    players: Ann, Bob
    Ann: draw
    Ann: meld KS KH KD
    Ann: discard 2C
    """
    reply = _ask("referee", "record", file, source, changes)
    if as_json:
        print_json(reply)
    else:
        show_reply(reply["rules"], reply)
        view = reply["position"]
        say(
            f"\n{view['news']} Now {view['expected']}.".replace("\n ", "\n")
            if reply["legal"]
            else "\nThe position before that move:"
        )
        show_position(view)
    finish(reply["legal"])


@click.command("score")
@_file
@_rules
@json_option
def score_command(file: Path, source: str | None, changes: Changes, as_json: bool) -> None:
    """Add up a score sheet: who is out, and who owes what.

    \b
    kaluki scores 1
    rules: classic
    players: Ann, Bob, Cat
    hand: Ann out; Bob 23; Cat KH 5S JK
    hand: Bob kaluki; Ann 40; Cat 125
    buy-in: Cat

    A Caliente round is written like this:

    \b
    round: Ann out bet 2 won poker QH; Bob 3 bet 2; Cat 5 won 10H
    """
    reply = _ask("sheet", "sheet", file, source, changes)
    if as_json:
        print_json(reply)
    else:
        show_table(
            ["", *reply["players"]],
            [[row["label"], *row["totals"]] for row in reply["rows"]],
            numbers=True,
        )
        say()
        show_reply(reply["rules"], reply)
    finish(reply["legal"])
