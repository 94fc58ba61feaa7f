"""`kaluki oracle` answers the protocol's requests, and `kaluki schema` describes them."""

import json
import os
import sys

import click

from kaluki.cli.options import Changes, chosen, rules_options
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.pipe import serve
from kaluki.protocol.schemas import SCHEMAS


@click.command("oracle")
@rules_options("each request names its own")
def oracle_command(source: str | None, changes: Changes) -> None:
    """Answer JSON requests on standard input, one to a line.

    \b
    echo '{"op": "meld", "rules": "classic", "cards": ["QH", "KH", "AH"]}' | kaluki oracle
    """
    if source:
        chosen(source, changes)
    oracle = Oracle(default_rules=source or None, default_changes=changes)
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        serve(oracle, lambda size: os.read(sys.stdin.fileno(), size), replies)


@click.command("schema")
@click.argument("name", type=click.Choice(list(SCHEMAS)))
def schema_command(name: str) -> None:
    """Print a JSON Schema of the protocol, or of rule files.

    \b
    kaluki schema request > request.schema.json
    """
    click.echo(json.dumps(SCHEMAS[name](), indent=2))
