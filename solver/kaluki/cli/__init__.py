"""The command line shows answers, and decides nothing."""

import io
import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from kaluki.collector import collect_less_often
from kaluki.errors import InputError, Undecided, quote, suggest

# Each command has its module here. It is imported only when needed, which keeps a ruling quick.
SECTIONS = {
    "Learn a game": {"book": "book", "play": "play", "rules": "rules"},
    "Settle an argument": {
        "settle": "settle",
        "meld": "rulings.meld",
        "open": "rulings.opening",
        "add": "rulings.meld_changes",
        "swap": "rulings.meld_changes",
        "hand": "rulings.hand",
        "penalty": "rulings.opening",
        "poker": "rulings.stops",
        "lead": "rulings.stops",
        "mistake": "mistake",
        "referee": "documents",
        "atlas": "atlas",
    },
    "Keep the score": {"score": "documents"},
    "Check a program": {
        "crosscheck": "crosscheck",
        "adapter": "crosscheck",
        "vectors": "crosscheck",
        "oracle": "oracle",
        "schema": "oracle",
    },
    "House rules": {"interview": "interview", "lint": "lint", "compare": "compare", "odds": "odds"},
    "Proofs": {"prove": "prove", "find": "find", "count": "find", "edges": "edges"},
}
_MODULES = {name: module for commands in SECTIONS.values() for name, module in commands.items()}
BAD_INPUT, UNDECIDED, INTERRUPTED, CLOSED_PIPE = 2, 3, 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _MODULES:
            ctx.fail(f"{quote(cmd_name)} is not a command. {suggest(cmd_name, _MODULES)}")
        module = import_module(f"kaluki.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            rows = [(name, self.get_command(ctx, name).get_short_help_str(66)) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, Undecided) as error:
            _fail(ctx, error)
        except click.UsageError as error:
            if not ctx.meta.get("json"):
                raise
            _fail(ctx, InputError(error.format_message()))
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except OSError as error:
            _leave_after(error)

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        try:
            return super().make_context(*arguments, **options)
        except OSError as error:  # Printing the help or the version can fail too.
            _leave_after(error)


def _fail(ctx: click.Context, error: InputError | Undecided) -> NoReturn:
    if ctx.meta.get("json"):
        click.echo(json.dumps({"error": {"code": error.code, "message": str(error)}}))
    elif isinstance(error, InputError) and error.hint:
        click.echo(f"error: {error.message}\nhelp: {error.hint}", err=True)
    else:
        click.echo(f"error: {error}", err=True)
    ctx.exit(UNDECIDED if isinstance(error, Undecided) else BAD_INPUT)


def _leave_after(error: OSError) -> NoReturn:
    """Exit after a full disk or a closed pipe, with a status that does not look like a ruling."""
    is_closed_pipe = isinstance(error, BrokenPipeError)
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError, io.UnsupportedOperation):
        # Python would try once more to flush what is left, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if not is_closed_pipe:
        with suppress(OSError):
            click.echo(f"error: {error.filename or 'the output'}: {error.strerror}", err=True)
    sys.exit(CLOSED_PIPE if is_closed_pipe else BAD_INPUT)


@click.group(
    "kaluki",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kaluki")
def main() -> None:
    """A verified rulebook for Kaluki and Caliente.

    \b
    kaluki settle "can an ace be low?"
    kaluki meld AH 2H 3H
    kaluki open KS KH JK / 3D 4D 5D --rules classic
    kaluki book -o book --serve

    Exit status: 0 yes or a plain report, 1 no, 2 bad input, 3 undecided.
    """
    collect_less_often()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            _set_up(stream)


def _set_up(stream: io.TextIOWrapper) -> None:
    """Leave a terminal its own encoding, and give a file or a pipe the same bytes everywhere."""
    if stream.isatty():
        stream.reconfigure(errors="replace")
    elif stream is not sys.stdin:
        stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
