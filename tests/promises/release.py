"""Run the release that `KALUKI_RELEASE` names, which `make promises` installs with its book."""

import json
import os
import subprocess
import tomllib

from helpers import ROOT
from kaluki.rulesets.library import load
from kaluki.rulesets.revisions import FIRST_REVISION, as_of

FOLDER = ROOT / "build/releases" / os.environ.get("KALUKI_RELEASE", "")
PYTHON, BOOK = FOLDER / ".venv/bin/python", FOLDER / "book"
RULE_SETS = sorted(path.stem for path in (FOLDER / "rules").glob("*.toml"))
assert RULE_SETS, "Run these with `make promises`."
_REVISIONS = FOLDER / "rules/games/revisions.toml"
IS_THE_FIRST = not _REVISIONS.exists()
REVISION = FIRST_REVISION if IS_THE_FIRST else tomllib.loads(_REVISIONS.read_text())["latest"]


def _output(*arguments, input=None, cwd=None):
    done = subprocess.run(
        [PYTHON, *map(str, arguments)],
        input=input,
        cwd=cwd,
        env={**os.environ, "XDG_CACHE_HOME": str(FOLDER / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done
    return done.stdout


def kaluki(*arguments, cwd=None):
    return _output("-m", "kaluki", *arguments, cwd=cwd)


def ask(*requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    return [
        json.loads(line) for line in _output("-m", "kaluki", "oracle", input=lines).splitlines()
    ]


def python(script, data=None):
    """Run a script under the release, sending it `data` as JSON, and return the JSON it prints."""
    return json.loads(_output("-c", script, input=json.dumps(data)))


def corrected(name):
    """Return the defaults that have been corrected since, with the values that they had."""
    then = as_of(load(name), REVISION)
    return json.loads(json.dumps({key: then.choices[key].value for key in then.corrected}))


def within(old, new):
    """Return the new reply, less the fields that the old one did not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(within, old, new)]
    return new
