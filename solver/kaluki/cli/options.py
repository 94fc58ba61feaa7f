"""Commands share these options."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from kaluki.errors import at
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import read_change

F = TypeVar("F", bound=Callable[..., Any])
Changes = dict[str, Any]
FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path)
DOCUMENT = click.Path(path_type=Path, readable=False)  # Reading it gives a better error.


def _changes(ctx: click.Context, param: click.Parameter, texts: Sequence[str]) -> Changes:
    with at("--use"):
        used = changes_for(names) if (names := ctx.meta.get("use")) else {}
    with at("--with"):
        return used | dict(map(read_change, texts))


def _remember_uses(ctx: click.Context, param: click.Parameter, texts: Sequence[str]) -> None:
    ctx.meta["use"] = [name for text in texts for name in text.split(",")]


def _remember_json(ctx: click.Context, param: click.Parameter, wanted: bool) -> bool:
    ctx.meta["json"] = wanted
    return wanted


_use_option = click.option(
    "--use",
    multiple=True,
    metavar="NAME[=N]",
    is_eager=True,
    expose_value=False,
    callback=_remember_uses,
    help="Switch on a house rule from `kaluki rules --house`. May be repeated.",
)
_with_option = click.option(
    "--with",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_changes,
    help="Change one rule. May be repeated.",
)
json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    is_eager=True,
    callback=_remember_json,
    help="Print JSON and nothing else.",
)


def with_option(command: F) -> F:
    """Give a command the settings of `--use` and `--with` together, as `changes`."""
    return _use_option(_with_option(command))


def rules_options(otherwise: str, multiple: bool = False) -> Callable[[F], F]:
    option = click.option(
        "--rules",
        "source",
        multiple=multiple,
        metavar="NAME_OR_FILE",
        help=f"The rule set. Default: {otherwise}.",
    )
    return lambda command: option(with_option(command))


def chosen(source: str | None, changes: Changes) -> RuleSet:
    rules = load(named(source))
    if (ctx := click.get_current_context(silent=True)) and ctx.meta.get("use"):
        with at("--use"):
            changes_for(ctx.meta["use"], rules.game)  # Check again, now that the game is known.
    with at("--with"):
        return rules.changed(changes)


def naming(source: str | None, changes: Changes) -> dict[str, object]:
    """Return the fields by which a request would name the chosen rules."""
    return {"rules": named(source), "with": changes} if changes else {"rules": named(source)}


def named(source: str | None) -> str:
    return shipped_names()[0] if source is None else source
