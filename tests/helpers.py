import json
import os
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kaluki.cli import main
from kaluki.rulesets.library import load, shipped_names

ROOT = Path(__file__).parent.parent
CASES = [json.loads(line) for line in (ROOT / "tests/cases.jsonl").read_text().splitlines()]
RUMMY, STOPS = shipped_names("rummy"), shipped_names("stops")
NO_JOKER_ACES = """
[clause.no-joker-aces]
says = "A joker never stands for an ace."
requires = "'A' not in joker_ranks"
"""


def run(command, *more, input=None):
    return CliRunner().invoke(
        main, [*shlex.split(command), *map(str, more)], input=input, catch_exceptions=False
    )


def house(folder, text, extends="classic", name="house.toml"):
    path = folder / name
    path.write_text(f'format = 1\nextends = "{extends}"\n{text}', encoding="utf-8")
    return str(path)


def every_reading(name):
    """The defaults, then each other reading or stated option on its own."""
    rules = load(name)
    yield rules
    for key, choice in rules.choices.items():
        yield from (rules.changed({key: other}) for other in choice.others)


def need(*programs):
    """The path of any one of them. CI never skips."""
    for path in filter(None, map(shutil.which, programs)):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{programs[0]} is not installed")
    pytest.skip(f"LEFT OUT: {programs[0]} is not installed, and this test needs it")
