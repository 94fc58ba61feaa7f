"""Print rulings and errors."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import Any, NoReturn

import click

from kaluki.errors import InputError, Undecided
from kaluki.operations.explaining.grouping import (
    Group,
    Note,
    SharedGround,
    SharedReading,
    SharedReason,
    grouped,
)
from kaluki.operations.replies import Explanation
from kaluki.rulesets.provenance import why_it_is_open
from kaluki.rulesets.settings import as_typed

_COLOURS = {True: "green", False: "red", None: None}


def say(text: str = "", depth: int = 0, **style: Any) -> None:
    """Print indented text, which is wrapped and coloured only on a terminal."""
    margin = "  " * depth
    if sys.stdout.isatty() and "\n" not in text:
        width = min(100, shutil.get_terminal_size().columns)
        text = textwrap.fill(
            text,
            width,
            initial_indent=margin,
            subsequent_indent=margin + "  ",
            break_on_hyphens=False,
            break_long_words=False,
        )
    else:
        text = textwrap.indent(text, margin)
    click.secho(text, color=False if os.environ.get("NO_COLOR") else None, **style)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, default=repr))


def finish(yes: bool) -> NoReturn:
    click.get_current_context().exit(0 if yes else 1)


def fail(ctx: click.Context, error: InputError | Undecided, status: int) -> NoReturn:
    if ctx.meta.get("json"):
        print_json({"error": {"code": error.code, "message": str(error)}})
    elif isinstance(error, InputError):
        click.echo(f"error: {error.message}", err=True)
        if error.hint:
            click.echo(f"help: {error.hint}", err=True)
    else:
        click.echo(f"error: {error}", err=True)
    ctx.exit(status)


def show_groups(groups: Sequence[Group], depth: int = 0) -> None:
    for number, group in enumerate(groups):
        if number and not depth:
            say()
        heading = f"{', '.join(group['rule_sets'])}: {group['summary']}"
        say(heading, depth, bold=True, fg=_COLOURS[group["legal"]])
        _show_notes(group, depth + 1)


def _show_notes(group: Group, depth: int) -> None:
    def only(note: Note | SharedReading) -> str:
        names = note["rule_sets"]
        return "" if names == group["rule_sets"] else f" ({', '.join(names)})"

    def show_rule(rule: SharedReason | SharedGround, depth: int) -> None:
        origins = "; ".join(origin["text"] + only(origin) for origin in rule["origins"])
        say(f"Rule {rule['id']}: {rule['says']} [{origins}]", depth, dim=True)

    for detail in group["details"]:
        say(detail, depth)
    for reason in group["reasons"]:
        say(reason["text"], depth)
        show_rule(reason, depth + 1)
    for ground in group["grounds"]:
        show_rule(ground, depth)
    for advice in group["advice"]:
        say(advice, depth, fg="cyan")
    for other in group["otherwise"]:
        say(
            f"{why_it_is_open(other['standing'])}{only(other)}: {other['asks']}", depth, fg="yellow"
        )
        option = f"--with {other['key']}={as_typed(other['value'])}"
        say(f"Read another way: {other['says']} Then: {other['summary']} [{option}]", depth + 1)
    for assumption in group["assumptions"]:
        say(f"Our assumption{only(assumption)}: {assumption['text']}", depth, dim=True)


def show_explanation(name: str, explanation: Explanation, depth: int = 0) -> None:
    show_groups(grouped({name: explanation}), depth)


def show_table(
    headings: Sequence[str], rows: Sequence[Sequence[object]], numbers: bool = False
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(
            Text(heading), justify="right" if numbers and column else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 160)
    with console.capture() as drawn:  # On a closed pipe, rich would exit with its own status.
        console.print(table)
    click.echo(drawn.get(), nl=False)
