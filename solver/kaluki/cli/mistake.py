"""`kaluki mistake` lists the mistakes, or rules on one."""

from collections.abc import Sequence

import click

from kaluki.cli.options import Changes, chosen, json_option, rules_options
from kaluki.cli.output import print_json, say, show_table
from kaluki.cli.request_options import request_options
from kaluki.cli.rulings import rule_and_show
from kaluki.operations.mistake import MistakeOperation, MistakeRequest
from kaluki.operations.requests import request_from
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.mistakes import moments


@click.command("mistake")
@click.argument("words", nargs=-1, metavar="[WHAT]")
@request_options(MistakeRequest)
@rules_options("all that it can happen in, side by side", multiple=True)
@json_option
def mistake_command(
    words: Sequence[str], source: Sequence[str], changes: Changes, as_json: bool, **options: object
) -> None:
    """Say what to do about a mistake at the table.

    With no WHAT, it lists the mistakes.

    \b
    kaluki mistake short-opening --noticed same-hand
    kaluki mistake drew twice --rules classic
    kaluki mistake failing-to-follow --noticed after-the-hand
    """
    if words:
        request = request_from(MistakeRequest, what=" ".join(words), **options)
        if not as_json:
            say(" ".join(MistakeOperation().question(request)))
        rule_and_show(MistakeOperation(), request, source, changes, as_json)
    games = dict.fromkeys(chosen(each, changes).game for each in source) or map(game_named, index())
    listed = [
        {"game": game.title, "what": each.id, "title": each.title, "fault": each.fault}
        for game in games
        for each in game.mistakes.values()
    ]
    if as_json:
        return print_json({"mistakes": listed, "moments": list(moments())})
    rows = [(each["game"], each["what"], each["fault"]) for each in listed]
    show_table(("Game", "WHAT", "The fault"), rows)
    say()
    return show_table(("--noticed", "When"), [(id, each.label) for id, each in moments().items()])
