"""`kaluki rules --house` lists the named house rules, or shows one with an example."""

from itertools import groupby

from kaluki.cli.output import print_json, say, show_explanation
from kaluki.cli.progress import solver_progress
from kaluki.errors import at, quote
from kaluki.operations.services.rules import NamedRuleJson, describe_named, list_named_rules
from kaluki.protocol.examples import question
from kaluki.rulesets.catalogue import read_use
from kaluki.rulesets.game import GameDefinition, game_named
from kaluki.rulesets.settings import as_typed


def with_its_number(rule: NamedRuleJson) -> str:
    return rule["name"] if rule["takes"] is None else f"{rule['name']}[={rule['takes']}]"


def _says(rule: NamedRuleJson) -> str:
    return rule["says"] if rule["checked"] else f"{rule['says']} (not checked)"


def show_catalogue(game: GameDefinition | None, as_json: bool) -> None:
    reply = list_named_rules(game)
    if as_json:
        return print_json(reply)
    for (name, part), rules in groupby(reply["house_rules"], lambda r: (r["game"], r["part"])):
        say(f"{game_named(name).title}: {part.lower()}", bold=True)
        for rule in rules:
            say(f"{with_its_number(rule)}: {_says(rule)}", 1)
        say()
    say('Switch one on with --use NAME or --use NAME=NUMBER, or with use = ["NAME"] in a file.')
    return say("For an example of one: kaluki rules --house NAME")


def show_named_rule(text: str, game: GameDefinition | None, as_json: bool) -> None:
    rule, given = read_use(text, game)
    with at(quote(rule.name)):
        described = describe_named(rule, given)
    with solver_progress("Finding an example"):
        from kaluki.proofs.questions.named_rules import example_of, rulings_on, without_and_with

        request, pair = example_of(rule, given), without_and_with(rule, given)
    rulings = rulings_on(request, pair) if request else []
    if as_json:
        refusals = [reason["text"] for ruling in rulings[1:] for reason in ruling.reasons]
        example = request and {"op": request["op"], "rules": pair[0].name, **request}
        return print_json({**described, "example": example, "refusals": refusals})
    say(f"{with_its_number(described)}: {_says(described)}", bold=True)
    sets = ", ".join(f"{key} = {as_typed(value)}" for key, value in described["sets"].items())
    say(f"It sets {sets}.", 1, dim=True)
    if request:
        say(f"\n{question(pair[1], request)}")
        show_explanation(pair[0].name, rulings[0], 1)
        show_explanation(f"{pair[0].name} with {rule.name}", rulings[1], 1)
    return None
