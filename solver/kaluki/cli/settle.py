"""`kaluki settle` answers a question in plain words."""

from collections.abc import Sequence
from typing import NoReturn

import click

from kaluki.cli.options import Changes, chosen, json_option, named, naming, rules_options
from kaluki.cli.output import COLOURS, finish, print_json, say, say_each, show_explanation
from kaluki.operations.explaining.answers import brief_answer, full_answer
from kaluki.protocol.examples import question as in_words
from kaluki.rulesets.library import source_of
from kaluki.rulesets.provenance import describe_setting
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed
from kaluki.settling.answers import Verdict
from kaluki.settling.arguments import about, topics
from kaluki.settling.card_questions import ForTheReferee
from kaluki.settling.settle import Found, on_topic, settle


@click.command("settle")
@click.argument("words", nargs=-1, metavar="QUESTION")
@rules_options(named(None))
@click.option("--topic", metavar="TOPIC", help="Answer every question on one topic.")
@json_option
def settle_command(
    words: Sequence[str], source: str | None, changes: Changes, topic: str | None, as_json: bool
) -> None:
    """Ask about a rule, or about some cards, in your own words.

    \b
    kaluki settle "can I keep the joker?" --rules british
    kaluki settle "does KS KH joker plus 3D 4D 5D open?"
    kaluki settle --topic jokers

    Exit status: 0 answered, 1 the referee says no to the cards, 3 the book has no such rule.
    """
    rules = chosen(source, changes)
    if topic and words:
        raise click.UsageError("Give a question or --topic, not both.")
    found = on_topic(topic, rules) if topic else settle(" ".join(words), rules)
    if isinstance(found, ForTheReferee):
        _show_ruling(found, as_json)
    if as_json:
        nearest = [each.argument.asks for each in found.nearest]
        print_json({"answers": [*map(_as_json, found.answers)], "nearest": nearest})
    elif topic:
        for verdict in found.answers:
            _show_briefly(verdict, rules, depth=0)
    elif found.answers:
        _show_answers(found.answers)
    else:
        _show_silence(found, rules)
    finish(True, is_undecided=not found.answers)


def _show_ruling(asked: ForTheReferee, as_json: bool) -> NoReturn:
    rules, request = asked
    reply, explanation = full_answer(rules, request)
    if as_json:
        cited = [each["id"] for each in (*explanation.reasons, *explanation.grounds)]
        cited += [key for reason in explanation.reasons for key in reason["settings"]]
        whole = {**request, **naming(source_of(rules), dict(rules.changes))}
        answer = {
            "question": in_words(rules, request),
            "answer": explanation.summary,
            "about": list(dict.fromkeys(cited)),
            "rules": rules.name,
            "request": whole,
            "reply": reply,
        }
        print_json({"answers": [answer], "nearest": []})
    else:
        say(f"Read as: {in_words(rules, request)}")
        show_explanation(rules.name, explanation)
    finish(reply.get("legal", True))


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "question": verdict.argument.asks,
        "answer": verdict.answer,
        "about": about(verdict.argument),
        "id": verdict.argument.id,
        "rules": verdict.rules.name,
        "yes": verdict.is_yes,
        "who_says": verdict.who_says,
        "status": verdict.credit["status"],
        "sources": verdict.credit["sources"],
        "example": verdict.example,
    }


def _show_answers(answers: Sequence[Verdict]) -> None:
    best, *others = answers
    rules = best.rules
    say(best.argument.asks)
    say(f"{rules.name}: {best.answer}", bold=True, fg=COLOURS[best.is_yes])
    say(best.who_says, 1)
    for key in best.open_keys:
        for other in describe_setting(rules, key)["others"]:
            option = f"--with {key}={as_typed(other['value'])}"
            say(f"Read another way: {other['says']} [{option}]", 1, fg="yellow")
    if best.example:
        summary = brief_answer(rules, best.example).explanation.summary
        say(f"Example: {in_words(rules, best.example)} → {summary}", 1, dim=True)
    if others:
        say("\nOr did you mean:")
    for verdict in others:
        _show_briefly(verdict, rules, depth=1)


def _show_briefly(verdict: Verdict, rules: RuleSet, depth: int) -> None:
    elsewhere = "" if verdict.rules is rules else f" ({verdict.rules.name})"
    say(verdict.argument.asks + elsewhere, depth)
    say(verdict.answer, depth + 1, dim=True)


def _show_silence(found: Found, rules: RuleSet) -> None:
    say("The book seems to have no rule on that.", bold=True)
    if found.nearest:
        say("If you meant one of these, ask it so:")
        say_each((each.argument.asks for each in found.nearest[:3]), 1)
    say("Or browse a topic, with --topic:")
    say_each((f"{id}: {title}" for id, title in topics(rules.game).items()), 1)
