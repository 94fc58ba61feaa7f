"""Write a short rule file that extends another."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from kaluki.rulesets.rulefile import FORMAT


def _line(key: str, value: Any) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def overlay_text(extends: str, changes: Mapping[str, Any], heading: Iterable[str] = ()) -> str:
    """
    >>> print(overlay_text("base", {"opening.count": "sum"}), end="")
    format = 1
    extends = "base"
    <BLANKLINE>
    [opening]
    count = "sum"
    """
    lines = [f"format = {FORMAT}", _line("extends", extends), *heading]
    for section, keys in groupby(sorted(changes), lambda key: key.partition(".")[0]):
        lines += ["", f"[{section}]", *(_line(key.partition(".")[2], changes[key]) for key in keys)]
    return "\n".join(lines) + "\n"
