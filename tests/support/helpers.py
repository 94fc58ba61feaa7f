import html
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kaluki import Game
from kaluki.cli import main
from kaluki.formats.header import Overrides, read_document
from kaluki.formats.records.actions import actions_in
from kaluki.operations.replies import Explained
from kaluki.play.games import game_of
from kaluki.play.match import Match
from kaluki.play.replay import replay_actions
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.document import Document
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load, main_names, relative_names
from kaluki.rulesets.rulefile import RuleFile

ROOT = Path(__file__).parents[2]
CASES, FACT_CASES = (
    [json.loads(line) for line in (ROOT / "tests" / name).read_text().splitlines()]
    for name in ("cases.jsonl", "facts.jsonl")
)
RUMMY, STOPS, RELATIVES = main_names("rummy"), main_names("stops"), relative_names()
NAMED = [rule for name in index() for rule in catalogue(game_named(name)).values()]
CHECKED = [pytest.param(rule, id=rule.name) for rule in NAMED if rule.is_checked]
NO_JOKER_ACES = """
[clause.no-joker-aces]
says = "A joker never stands for an ace."
requires = "'A' not in joker_ranks"
"""
TITLE = "Our <b>*rules*</b> {{ 1 }}"
HOUSE_BOOK = f"""title = "{TITLE}"

[clause.no-joker-kings]
says = "A joker never stands for a king."
requires = "count(c.wild and c.rank == 'K' for c in cards) == 0"

[fact.score.points]
means = "A player who never opened scores <100>."
equals = "sum(c.penalty for c in hand) if opened else 100"

[formula.hand-factor]
equals = "2 if any(c.wild for c in hand) else 1"
"""


def run(command, *more, input=None):
    return CliRunner().invoke(
        main, [*shlex.split(command), *map(str, more)], input=input, catch_exceptions=False
    )


def reply_to(command, status=0):
    """Run a command with `--json`, and return what it prints."""
    result = run(f"{command} --json")
    assert result.exit_code == status, result.output
    return json.loads(result.output)


def house(folder, text, extends="classic", name="house.toml"):
    path = folder / name
    path.write_text(f'format = 1\nextends = "{extends}"\n{text}', encoding="utf-8")
    return str(path)


def extended(rules, text):
    """Return these rules with the text of a rule file on top."""
    document = Document("house.toml", f'format = 1\nextends = "{rules.name}"\n{text}')
    return RuleFile(document).build("house", rules)


def clause_text(requires, scope="meld", id="mine"):
    return f'[clause.{id}]\nscope = "{scope}"\nsays = "Mine."\nrequires = """{requires}"""\n'


def needs_words(case):
    """Tell whether a case expects a field that only the far slower explained ruling has."""
    return not case["expect"].keys().isdisjoint([*Explained.__annotations__, "nearest"])


def observed(oracle, case):
    """Return the reply, cut down to the fields that the case expects."""
    reply = oracle.answer({**case["request"], "explain": needs_words(case)})
    found = {field: reply.get(field, "absent") for field in case["expect"]}
    if "position" in found:
        found["position"] = {
            field: reply["position"][field] for field in case["expect"]["position"]
        }
    return found


def fact_holds(rules, case):
    """Ask whether a fact always holds as a user could: by house clauses for it and against it."""

    def is_refused(requires):
        oracle = Oracle({"house": extended(rules, clause_text(requires, case["scope"]))})
        reply = oracle.ask({**case["request"], "rules": "house", "explain": False})
        return "mine" in reply.get("broken", ())

    return is_refused(f"not ({case['holds']})") and not is_refused(case["holds"])


def every_reading(name):
    """Yield the default rules, then each other reading or stated option on its own."""
    rules = load(name)
    yield rules
    for key, choice in rules.choices.items():
        yield from (rules.changed({key: other}) for other in choice.others)


def need(*programs):
    """Return the path of any one of these programs. With none, skip the test, or fail in CI."""
    for path in filter(None, map(shutil.which, programs)):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{programs[0]} is not installed")
    pytest.skip(f"LEFT OUT: {programs[0]} is not installed, and this test needs it")


def game_at(record):
    """Return a `Game` from a record with a position, which has no seed to be resumed from."""
    header, lines = read_document(record, "record", load, Overrides())
    replayed = replay_actions(header, actions_in(header, lines), most_frames=len(lines) + 1)
    assert not replayed.faults, replayed.faults
    moves = tuple(made for frame in replayed.frames for made in frame.moves)
    state = replayed.state._replace(seed=0)
    return Game._at(Match(game_of(header.rules), state, None, moves, record))


def links_to(book, tool):
    texts = (path.read_text() for path in book.rglob("*.html"))
    found = (link for text in texts for link in re.findall(rf'tools/{tool}\.html#([^"]+)"', text))
    links = sorted(set(map(html.unescape, found)))
    assert links
    return links
