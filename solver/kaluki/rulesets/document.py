"""Read a TOML file, and say on which line a faulty key stands."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from kaluki.errors import InputError, Place, at, quote, suggest
from kaluki.files import bundled

LARGEST_FILE = 200_000
DEEPEST_NESTING = 8
# The pattern finds strings and comments. It needs no closing quote, so it scans the text once.
_STRINGS = (
    r'"""(?:[^\\]|\\[\s\S]?)*?(?:"{3,5}|\Z)|"(?:[^"\\\n]|\\.)*"?|'
    r"'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|#.*"
)


class Document:
    def __init__(self, name: str, text: str, trusted: bool = False) -> None:
        self.name, self.source, self.trusted = name, text, trusted
        try:
            if not trusted:
                _refuse_deep_keys(text)
            data = tomllib.loads(text)
            self.data: dict[str, Any] = data if trusted else _lower_keys(data, DEEPEST_NESTING)
        except RecursionError:
            raise InputError(f"{name}: nested deeper than the limit of {DEEPEST_NESTING}") from None
        except InputError as error:
            raise InputError(f"{name}: {error.message}") from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _syntax_error(self, reason: str) -> InputError:
        found = re.search(r" \(at line (\d+), column (\d+)\)", reason)
        if not found:
            return InputError(f"{self.name}: not valid TOML: {reason[:100]}")
        line = self.source.split("\n")[int(found[1]) - 1].strip()
        hint = ""
        if re.search("[“”‘’]", line):
            hint = 'Use straight quotes ("), not curly ones.'
        elif re.search(r"=\s*[A-Za-z]", line):
            hint = 'Words need quotes, as in count = "sum"; true and false are in small letters.'
        cause = reason[: found.start()].lower()
        error = InputError(f"{quote(line)} is not valid TOML ({cause})", hint)
        return error.put_at(self.line_place(int(found[1])))

    def line_place(self, number: int) -> Place:
        return Place(f"{self.name}:{number}", number)

    @cached_property
    def _first_lines(self) -> dict[tuple[str, ...], int]:
        """Return where each key first stands. The text is searched, as tomllib keeps no places."""
        section: tuple[str, ...] = ()
        found: dict[tuple[str, ...], int] = {}
        for number, line in enumerate(self.source.lower().split("\n"), 1):
            heading = line.lstrip().startswith("[")
            if heading or "=" in line:
                keys = re.findall(r"[\w-]+", re.split(r"[=\]#]", line, maxsplit=1)[0])
                here = (*(() if heading else section), *keys)[:DEEPEST_NESTING]
                section = here if heading else section
                found.setdefault(here, number)
        return found

    def place(self, *path: str) -> Place:
        """Return the file and line of a key, or else of the nearest section that holds it."""
        best, place = 0, Place(self.name)
        for here, number in self._first_lines.items():
            depth = min(len(here), len(path))
            if depth > best and here[:depth] == path[:depth]:
                best, place = depth, self.line_place(number)
        return place._replace(words=f"{place.words}: {quote('.'.join(path))}")

    @contextmanager
    def at(self, *path: str) -> Iterator[None]:
        """Put a key's place in front of any input error raised inside."""
        try:
            yield
        except InputError:
            with at(self.place(*path)):
                raise

    def _get(self, path: tuple[str, ...], kind: type, wanted: str) -> Any:
        value: Any = self.data
        for step in path[:-1]:
            value = value[step]
        value = value.get(path[-1], kind())
        if not isinstance(value, kind):
            raise InputError(f"{quote(value)} is not {wanted}").put_at(self.place(*path))
        return value

    def text(self, *path: str) -> str:
        value = " ".join(self._get(path, str, "text in quotes").split())
        return value if value.isprintable() else "".join(filter(str.isprintable, value))

    def table(self, *path: str, keys: Collection[str] = ()) -> dict[str, Any]:
        table: dict[str, Any] = self._get(path, dict, "a [section]")
        for key in table:
            if keys and key not in keys:
                raise InputError("no such key", suggest(key, keys)).put_at(self.place(*path, key))
        return table


def games_file(path: str) -> dict[str, Any]:
    """Read a shipped TOML file, whose path starts at `rules/games`."""
    return tomllib.loads((bundled("rules") / "games" / path).read_text(encoding="utf-8"))


def _refuse_deep_keys(text: str) -> None:
    # The parser takes quadratic time on a very long dotted key.
    if any(line.count(".") > 200 for line in re.sub(_STRINGS, "", text).split("\n")):
        raise RecursionError


def _lower_keys(value: Any, depth: int) -> Any:
    if depth < 0:
        raise RecursionError
    if isinstance(value, list):
        return [_lower_keys(item, depth - 1) for item in value]
    if isinstance(value, int) and value.bit_length() > 64:
        raise InputError("a number is too large")
    if not isinstance(value, dict):
        return value
    lowered = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise InputError(f"{quote(key)} is given twice")
        lowered[key.lower()] = _lower_keys(item, depth - 1)
    return lowered
