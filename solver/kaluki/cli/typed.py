"""Read what a person types, or what is piped in for them."""

import sys

import click

from kaluki.files import decode, not_utf8

_LINES_READ = "lines of standard input"


def read_line(prompt: str) -> str:
    """Return the next line without the space around it, or raise `EOFError`.

    A terminal has its own encoding. Anything else must be UTF-8, as a file must.
    """
    if sys.stdin.isatty():
        return input(prompt).strip()
    click.echo(prompt, nl=False)
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    noted = click.get_current_context().meta
    noted[_LINES_READ] = noted.get(_LINES_READ, 0) + 1
    try:
        return decode(line).strip()
    except UnicodeDecodeError:
        raise not_utf8("standard input", noted[_LINES_READ]) from None
