"""Print rulings, errors and progress."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from kaluki.oracle.operation import Reply
from kaluki.oracle.sides import grouped
from kaluki.rulesets.settings import as_typed

_COLOURS = {True: "green", False: "red", None: None}


def say(text: str = "", depth: int = 0, **style: Any) -> None:
    """Wrapped and coloured only on a terminal."""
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


def fail(ctx: click.Context, error: Exception, status: int) -> NoReturn:
    if ctx.meta.get("json"):
        print_json({"error": {"code": getattr(error, "code", "undecided"), "message": str(error)}})
    else:
        click.echo(f"error: {getattr(error, 'message', error)}", err=True)
        if hint := getattr(error, "hint", ""):
            click.echo(f"help: {hint}", err=True)
    ctx.exit(status)


def show_groups(groups: Sequence[Reply], depth: int = 0) -> None:
    for number, group in enumerate(groups):

        def only(note: Reply, all_of: list[str] = group["rule_sets"]) -> str:
            return "" if note["rule_sets"] == all_of else f" ({', '.join(note['rule_sets'])})"

        if number and not depth:
            say()
        say(
            f"{', '.join(group['rule_sets'])}: {group['summary']}",
            depth,
            bold=True,
            fg=_COLOURS[group["legal"]],
        )
        for detail in group["details"]:
            say(detail, depth + 1)
        for reason in group["reasons"]:
            say(reason["text"], depth + 1)
            origins = "; ".join(origin["text"] + only(origin) for origin in reason["origins"])
            say(f"Rule {reason['id']}: {reason['says']} [{origins}]", depth + 2, dim=True)
        for other in group["otherwise"]:
            say(f"The text doesn't say{only(other)}: {other['asks']}", depth + 1, fg="yellow")
            say(
                f"Read another way: {other['says']} Then: {other['summary']} [--with "
                f"{other['key']}={as_typed(other['value'])}]",
                depth + 2,
            )
        for assumption in group["assumptions"]:
            say(f"Our assumption{only(assumption)}: {assumption['text']}", depth + 1, dim=True)


def show_reply(name: str, reply: Reply, depth: int = 0) -> None:
    show_groups(grouped({name: reply}), depth)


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
    Console(width=None if sys.stdout.isatty() else 160).print(table)


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Call it with a stage, and any counts."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), "{task.description}", BarColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda stage, done=0, total=0: bar.update(
            task, description=escape(f"{title}: {stage}"), completed=done, total=total or None
        )
