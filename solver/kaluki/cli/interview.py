"""`kaluki interview` asks how people play, and writes their rule file."""

import re
from pathlib import Path

import click

from kaluki.cli.named_rules import with_its_number
from kaluki.cli.options import FILE
from kaluki.cli.output import say, say_each
from kaluki.cli.progress import solver_progress
from kaluki.cli.request_options import request_options
from kaluki.cli.typed import read_line
from kaluki.errors import InputError
from kaluki.files import write_text
from kaluki.operations.interview.sitting import NONE, AnsweredQuestion, QuestionJson
from kaluki.operations.services.interview import Clash, InterviewReply, InterviewRequest, interview
from kaluki.rulesets.library import house_rules_from, shipped
from kaluki.wording import count

_BACK, _DONE = "back", "done"


@click.command("interview")
@click.option("-o", "--output", type=FILE, help="Save the rule file here.")
@click.option("--force", is_flag=True, help="Replace that file without asking.")
@request_options(InterviewRequest)
def interview_command(output: Path | None, force: bool, all: bool) -> None:
    """Find out which Kaluki or Caliente you play, and write it down.

    It asks a dozen questions at most, and then whether to go on to the finer points. Answer ? for
    "don't know", back to change the last answer, or done to stop early. Where the answers are
    numbers, you may give another.

    \b
    kaluki interview -o house.toml
    """
    say("Answer for the way your table plays. Also: ? (don't know), back, done.")
    reply = _hold_interview(ask_all=all)
    but = ", but:" if reply["differences"] else "."
    say(f"\nThe nearest rule set is `{reply['nearest']}`{but}", bold=True)
    say_each(reply["differences"], 1)
    if reply["assumed"]:
        say("What was assumed is listed in the file.")
    say(f"\n{reply['file']}")
    if output:
        asks = f"{output} is there already. Replace it? [y/N] "
        if output.exists() and not force and _read(asks) not in ("y", "yes"):
            hint = "The rules are printed above; --force replaces the file."
            raise InputError(f"{output} was left as it is", hint)
        write_text(output, reply["file"])
        say(f"Saved. Try: kaluki book -o book --rules {output} --serve")
    _warn_of_faults(reply)


def _warn_of_faults(reply: InterviewReply) -> None:
    """Lint the new rule file, since answers that are each fair may together not make a game."""
    rules = house_rules_from(reply["file"], "house", shipped(reply["nearest"]))
    with solver_progress("Checking") as step:
        from kaluki.proofs.questions.lint import lint

        faults = lint(rules, step)
    for fault in faults:
        say(f"Check this: {fault['message']}", fg="red")


def _hold_interview(ask_all: bool) -> InterviewReply:
    answers: dict[str, str] = {}
    is_done, is_short, announced = False, not ask_all, ""
    while True:
        try:
            reply = interview(InterviewRequest(answers, ask_all, is_done, is_short))
        except InputError as error:
            if not answers:
                raise
            say(str(error), 1, fg="red")
            answers.popitem()
            continue
        if isinstance(reply, Clash):
            del answers[_resolve(reply.reply["clash"])]
            continue
        if "question" not in reply:
            if is_done or not reply["skipped"] or not _wants_more(reply["skipped"]):
                return reply
            is_short = False
            continue
        if reply["narrowed"] and not announced and not is_done:
            announced = reply["nearest"]
            say(f"\nThat is nearest to `{announced}`. Say done at any time to assume the rest.")
        question = reply["question"]
        say(f"\n{len(answers) + 1}. {question['asks']}", bold=True)
        answer = _pick_house_rules(question) if "house_rules" in question else _ask(question)
        is_done = answer == _DONE or (is_done and answer != _BACK)
        if answer not in (_BACK, _DONE):
            answers[question["id"]] = answer
        elif answer == _BACK and answers:
            answers.popitem()


def _wants_more(skipped: int) -> bool:
    say(f"\nThat is enough for a rule set. Up to {count(skipped, 'question')} would make it exact.")
    return _read("Go on? [y/N] ") in ("y", "yes")


def _read(prompt: str) -> str:
    try:
        return read_line(prompt).lower()
    except EOFError:
        return _DONE


def _ask(question: QuestionJson) -> str:
    *options, unknown = question["options"]
    short = all(len(option) < 5 for option in options)
    keys = {option if short else chr(ord("a") + i): option for i, option in enumerate(options)}
    for key, option in () if short else keys.items():
        say(f"{key}) {option}", 1)
    known = {**{o[0]: o for o in options if short and o.isalpha()}, **keys}
    known |= {_BACK: _BACK, _DONE: _DONE}
    known |= dict.fromkeys(("?", unknown, "dont know", "skip"), unknown)
    offered = [*keys, "another number"] if "numbers" in question else [*keys]
    while (typed := _read(f"{' / '.join(offered)} / ? > ")) not in known:
        if "numbers" in question and typed.isdigit():
            return typed
        say("Give one of those answers, ? if your table does something else, back or done.", 1)
    return known[typed]


def _pick_house_rules(question: QuestionJson) -> str:
    rules = question["house_rules"]
    for number, rule in enumerate(rules, 1):
        say(f"{number}) {with_its_number(rule)}: {rule['says']}", 1)
    typed = _read("Their numbers or names, with =N for a number of your own, or Enter for none > ")
    if typed in ("", NONE, _DONE, "?", _BACK):
        return {"?": question["options"][-1], _BACK: _BACK}.get(typed, NONE)
    names = {str(number): rule["name"] for number, rule in enumerate(rules, 1)}
    words = re.sub(r" *= *", "=", typed).replace(",", " ").split()
    picked = (word.partition("=") for word in words)
    return ", ".join(names.get(name, name) + equals + given for name, equals, given in picked)


def _resolve(clash: list[AnsweredQuestion]) -> str:
    say("\nThese answers cannot all hold:", fg="red")
    for number, each in enumerate(clash, 1):
        say(f"{number}) {each['asks']} You said: {each['answer']}", 1)
    typed = _read(f"Which one will you answer again? [{len(clash)}] > ")
    by_number = {str(number): each for number, each in enumerate(clash, 1)}
    return by_number.get(typed, clash[-1])["id"]
