"""The examples in the README and the manual."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import manual
from helpers import ROOT
from kaluki.site import vocabulary


@pytest.mark.parametrize(("page", "text"), manual.examples(ROOT, "pycon"))
def test_python(page, text):
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    )
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("page", "text"), manual.transcripts(ROOT))
def test_transcripts(kaluki, page, text):
    Path("house.toml").write_text("".join(manual.blocks(page, "toml")[:1]))
    for command, expected in manual.commands_and_outputs(text):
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


@pytest.mark.parametrize(("page", "text"), manual.examples(ROOT, "text"))
def test_records_and_sheets(tmp_path, page, text):
    manual.assert_record_or_sheet_passes(tmp_path, text)


@pytest.mark.parametrize(("page", "text"), manual.examples(ROOT, "toml"))
def test_rule_files(tmp_path, page, text):
    manual.assert_rule_file_loads(tmp_path, text)


def test_the_vocabulary_is_up_to_date():
    assert vocabulary.PAGE.read_text() == vocabulary.page_text(), "run `make vocabulary`"


@pytest.mark.parametrize("page", ["architecture", "search", "site", "proved"])
def test_each_path_that_a_page_about_the_code_names_is_there(page):
    text = (ROOT / f"docs/about/{page}.md").read_text()
    paths = re.findall(r"`([\w*]+/[\w*/]*(?:\.py|\.toml|\.js|\.jsonl)?)`", text)
    folders = [ROOT / top for top in ("solver", "rules", "docs", "tests")]
    for path in paths:
        pattern = re.sub("GAME|NAME|SCOPE", "*", path)
        assert any(ROOT.glob(pattern)) or any(any(each.rglob(pattern)) for each in folders), path
