"""Write a short rule file that extends another."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from kaluki.rulesets.rulefile import FORMAT


def _line(key: str, value: Any) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def overlay_text(
    extends: str,
    changes: Mapping[str, Any],
    used: Mapping[str, Iterable[str]],
    heading: Iterable[str] = (),
) -> str:
    """Return a rule file's text. `used` maps each named rule to the changes that it stands for.

    >>> changes = {"opening.count": "sum", "score.cap": 80}
    >>> print(overlay_text("base", changes, {"hand-cap=80": ["score.cap"]}), end="")
    format = 1
    extends = "base"
    use = ["hand-cap=80"]
    <BLANKLINE>
    [opening]
    count = "sum"
    """
    lines = [f"format = {FORMAT}", _line("extends", extends), *heading]
    if used:
        lines.append(_line("use", list(used)))
    rest = changes.keys() - {key for keys in used.values() for key in keys}
    for section, keys in groupby(sorted(rest), lambda key: key.partition(".")[0]):
        lines += ["", f"[{section}]", *(_line(key.partition(".")[2], changes[key]) for key in keys)]
    return "\n".join(lines) + "\n"
