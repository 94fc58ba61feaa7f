"""Collect the examples on the pages of a manual, today's or a release's."""

import re
from pathlib import Path

import pytest

from helpers import run
from kaluki.rulesets.library import load


def pages(checkout):
    return [checkout / "README.md", *sorted(checkout.glob("docs/programs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())


def examples(checkout, language):
    return [
        pytest.param(page, text, id=f"{page.stem}-{number}")
        for page in pages(checkout)
        for number, text in enumerate(blocks(page, language))
    ]


def transcripts(checkout):
    """Return the console examples that have output to compare."""
    shown = examples(checkout, "console")
    return [each for each in shown if re.search(r"\n[^$\n]", each.values[1])]


def commands_and_outputs(transcript):
    return re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", transcript)


def assert_record_or_sheet_passes(folder, text):
    path = Path(folder, "f.txt")
    path.write_text(text)
    result = run("referee" if "kaluki record" in text else "score", path)
    assert result.exit_code == 0, result.output


def assert_rule_file_loads(folder, text):
    path = Path(folder, "f.toml")
    path.write_text(text)
    assert load(str(path)).clauses
