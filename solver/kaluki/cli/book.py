"""`kaluki book` builds the rulebook, and can serve it."""

from pathlib import Path

import click

from kaluki.cli.options import FOLDER, Changes, chosen, rules_options
from kaluki.cli.output import say, say_each
from kaluki.cli.progress import progress

_OUTPUT_HELP = "A new folder, or an earlier book's."
_HOST_HELP = "0.0.0.0 lets phones on your network read it."


@click.command("book")
@click.option("-o", "--output", required=True, type=FOLDER, metavar="DIR", help=_OUTPUT_HELP)
@rules_options("only the shipped ones")
@click.option("--serve", is_flag=True, help="Then serve it, until interrupted.")
@click.option("--host", default="127.0.0.1", show_default=True, help=_HOST_HELP)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def book_command(
    output: Path, source: str | None, changes: Changes, serve: bool, host: str, port: int
) -> None:
    """Build the site: lessons, rulings, the atlas and a score keeper.

    The proofs for the shipped rules come with them. Z3 is asked only what your rules change.

    \b
    kaluki book -o book --serve
    kaluki book -o book --rules house.toml
    """
    from kaluki.site.book import build_book
    from kaluki.site.server import open_server, where_to_open

    rules = chosen(source, changes) if source or changes else None
    server = open_server(output.resolve(), host, port) if serve else None
    with progress("Building") as step:
        note = build_book(output, rules, step)
    say(f"The rulebook is in {output}.")
    if note:
        say(note, fg="yellow")
    if server:
        say_each(where_to_open(*server.socket.getsockname()), bold=True)
        with server:
            server.serve_forever()
