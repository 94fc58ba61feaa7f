"""The examples in the README and the manual."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import ROOT
from kaluki.rulesets.library import load
from kaluki.site import vocabulary

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs/programs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())


def examples(language):
    return [
        pytest.param(page, text, id=f"{page.stem}-{n}")
        for page in PAGES
        for n, text in enumerate(blocks(page, language))
    ]


@pytest.mark.parametrize(("page", "text"), examples("pycon"))
def test_python(page, text):
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    )
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    ("page", "text"), [e for e in examples("console") if re.search(r"\n[^$\n]", e.values[1])]
)
def test_transcripts(kaluki, page, text):
    Path("house.toml").write_text("".join(blocks(page, "toml")[:1]))
    for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
        piped, _, command = command.rpartition(" | ")
        command = command.removeprefix("kaluki ").replace(
            "python docs", shlex.join([sys.executable, f"{ROOT}/docs"])
        )
        if piped:
            arguments = [sys.executable, "-m", "kaluki", command]
            output = subprocess.run(
                arguments, input=shlex.split(piped)[1], capture_output=True, text=True
            ).stdout
        else:
            output = kaluki(command).output
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize(("page", "text"), examples("text"))
def test_records_and_sheets(kaluki, page, text):
    Path("f.txt").write_text(text)
    result = kaluki("referee f.txt" if "kaluki record" in text else "score f.txt")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(("page", "text"), examples("toml"))
def test_rule_files(tmp_path, page, text):
    (tmp_path / "f.toml").write_text(text)
    assert load(str(tmp_path / "f.toml")).clauses


def test_the_vocabulary_is_up_to_date():
    assert vocabulary.PAGE.read_text() == vocabulary.page_text(), "run `make vocabulary`"
