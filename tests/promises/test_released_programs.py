"""Today's code does what the release's manual and tests ask of it."""

import ast
import doctest
import json
import re
import shlex
import subprocess
import sys
from itertools import chain

import pytest
import release

import manual
from kaluki import ask

PACKAGE = release.FOLDER / "solver/kaluki"
PUBLIC_MODULES = [
    PACKAGE / "__init__.py",
    *PACKAGE.glob("api.py"),
    *sorted(PACKAGE.glob("api/*.py")),
]
SURFACE = """
import inspect, json, kaluki, kaluki.testing
from kaluki.cli import main
public = {name: getattr(kaluki, name) for name in kaluki.__all__}
public["assert_agrees"] = kaluki.testing.assert_agrees
parts = set(public)
for name, each in public.items():
    if inspect.isfunction(each) or name == "Ruling":
        for at, p in enumerate(inspect.signature(each).parameters.values()):
            place = "" if p.kind == p.KEYWORD_ONLY else at
            parts.add(f"{name} {place} {p.name}")
            if p.default is not p.empty and p.default is not None:
                parts.add(f"{name} {p.name}={p.default!r}")
for name in main.list_commands(None):
    parts.add(f"kaluki {name}")
    for p in main.get_command(None, name).params:
        parts |= {f"kaluki {name} {flag}" for flag in p.opts if flag.startswith("-")}
print(json.dumps(sorted(parts)))
"""


def docstrings(module):
    tree = ast.parse(module.read_text())
    nodes = (each for each in ast.walk(tree) if isinstance(each, ast.Module | ast.FunctionDef))
    texts = [text for text in filter(None, map(ast.get_docstring, nodes)) if ">>>" in text]
    return [pytest.param(module, text, id=f"{module.stem}-{n}") for n, text in enumerate(texts)]


def test_every_public_name_argument_command_and_flag_is_still_there():
    ours = subprocess.run([sys.executable, "-c", SURFACE], capture_output=True, check=True)
    # The upgrading page gives the step for this one: a lead is now by whoever holds the card.
    assert set(release.python(SURFACE)) - set(json.loads(ours.stdout)) <= {"stops leader=0"}


@pytest.mark.parametrize(
    ("page", "text"),
    [*manual.examples(release.FOLDER, "pycon"), *chain(*map(docstrings, PUBLIC_MODULES))],
)
def test_doctests(page, text):
    names = {}
    exec("from kaluki import *", names)
    test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("page", "text"), manual.transcripts(release.FOLDER))
def test_transcripts(tmp_path, page, text):
    """Each line is still printed, in its order. There may be more lines now."""
    (tmp_path / "house.toml").write_text("".join(manual.blocks(page, "toml")[:1]))
    # The sources of `classic` do speak of how an opening is counted, and disagree.
    text = text.replace("The text doesn't say: How is an", "The text says two things: How is an")
    for command, expected in manual.commands_and_outputs(text):
        python = shlex.quote(sys.executable)
        command = command.replace("python docs", f"{python} {release.FOLDER}/docs")
        command = re.sub(r"(^|\| )kaluki ", rf"\1{python} -m kaluki ", command)
        done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        printed = iter(done.stdout.splitlines())
        assert all(line in printed for line in expected.splitlines() if line != "..."), done


@pytest.mark.parametrize(("page", "text"), manual.examples(release.FOLDER, "text"))
def test_records_and_sheets(tmp_path, page, text):
    manual.assert_record_or_sheet_passes(tmp_path, text)


@pytest.mark.parametrize(("page", "text"), manual.examples(release.FOLDER, "toml"))
def test_rule_files(tmp_path, page, text):
    manual.assert_rule_file_loads(tmp_path, text)


@pytest.mark.parametrize("adapter", ["adapter.py", "adapter.mjs"])
def test_its_example_adapters_pass(kaluki, adapter):
    runner = sys.executable if adapter.endswith(".py") else "node"
    path = release.FOLDER / "docs/programs" / adapter
    result = kaluki("crosscheck --rules classic --", runner, path)
    assert result.exit_code == 0, result.output


def test_its_own_cases_get_every_field_that_they_did():
    cases = map(json.loads, (release.FOLDER / "tests/cases.jsonl").read_text().splitlines())
    requests = [case["request"] for case in cases]
    for request, old in zip(requests, release.ask(*requests), strict=True):
        changes = {**release.corrected(request["rules"]), **request.get("with", {})}
        new = ask({**request, "with": changes})
        assert old.keys() <= new.keys(), request
        assert new.get("legal") == old.get("legal"), request
