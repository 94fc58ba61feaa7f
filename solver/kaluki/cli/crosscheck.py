"""`kaluki crosscheck` and `kaluki vectors`."""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from kaluki.cli.options import Changes, chosen, json_option, naming, rules_options
from kaluki.cli.output import finish, print_json, say
from kaluki.cli.progress import solver_progress
from kaluki.crosscheck.style import JOKERS, ORDERS, Style
from kaluki.files import write_text
from kaluki.oracle.registry import CHECKABLE, operation_under

_file = click.Path(path_type=Path, dir_okay=False)
_seed = click.option("--seed", type=int, default=0, help="Picks the near-legal cases.")
_thorough = click.option(
    "--thorough", is_flag=True, help="Also every legal meld and its neighbours."
)


@click.command("crosscheck", context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True)
@rules_options("the one nearest to the adapter's answers")
@_thorough
@_seed
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 3600),
    default=5,
    show_default=True,
    help="Seconds to wait for each answer.",
)
@click.option("--known", type=_file, help="Failures that are known. They must keep failing.")
@click.option("--write-known", type=_file, help="Save this run's failures as the known ones.")
@click.option("--junit", type=_file, help="Also write a JUnit XML report.")
@json_option
def crosscheck_command(
    command: Sequence[str],
    source: str | None,
    changes: Changes,
    thorough: bool,
    seed: int,
    timeout: float,
    known: Path | None,
    write_known: Path | None,
    junit: Path | None,
    as_json: bool,
) -> None:
    """Test your own program against the oracle.

    COMMAND is an adapter, run without a shell. It reads one JSON request to a line, and writes one
    reply. The first request is {"op": "hello"}, and the reply says what it can do:

    \b
    {"protocol": 1, "ops": ["meld"], "order": "any", "jokers": "inferred"}

    \b
    kaluki crosscheck --rules classic -- python adapter.py
    kaluki crosscheck --junit report.xml -- node adapter.mjs
    """
    from kaluki.crosscheck import report as reports
    from kaluki.crosscheck.adapter import CommandAdapter
    from kaluki.crosscheck.run import Run, default_rules

    if source:
        chosen(source, changes)
    known_ids = reports.read_known(known) if known else set()
    # Leave by an exception, so that the adapter is stopped too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with CommandAdapter(command, timeout) as adapter, solver_progress("Checking") as step:
        name = source or default_rules(adapter)
        run = Run(adapter, chosen(name, changes), name, step)
        run.examine(seed, thorough, find_nearest=not source)
        report = run.report(known_ids)
    if as_json:
        print_json(report)
    else:
        say(
            ("" if source else f"The nearest rule set is `{report['rules']}`.\n\n")
            + reports.as_text(report)
        )
    if junit:
        write_text(junit, reports.as_junit(report))
    if write_known:
        write_text(write_known, reports.known_text(report))
    finish(report["ok"])


@click.command("vectors")
@rules_options("the first that `kaluki rules` lists")
@click.option(
    "--op", "ops", multiple=True, type=click.Choice(list(CHECKABLE)), help="Only this operation."
)
@click.option("--order", type=click.Choice(ORDERS), default=ORDERS[0], show_default=True)
@click.option("--jokers", type=click.Choice(JOKERS), default=JOKERS[0], show_default=True)
@_thorough
@_seed
@click.option("-o", "--output", type=_file, help="Write to a file, not to standard output.")
def vectors_command(
    source: str | None,
    changes: Changes,
    ops: Sequence[str],
    order: str,
    jokers: str,
    thorough: bool,
    seed: int,
    output: Path | None,
) -> None:
    """Export the cross-check's cases, for programs with no pipe.

    One JSON case to a line, the same on every run.

    \b
    kaluki vectors --rules bicycle --op meld -o cases.jsonl
    """
    from kaluki.crosscheck.cases import build_cases

    rules = chosen(source, changes)
    for op in ops:
        operation_under(rules, op)  # refuses one of the other game
    with solver_progress("Making vectors") as step:
        style = Style(tuple(ops or CHECKABLE), order, jokers)
        cases = build_cases(rules, style, seed, thorough, step)
        vectors = (case.vector(rules, naming(source, changes)) for case in cases)
        text = "".join(json.dumps(vector) + "\n" for vector in vectors)
    if output:
        write_text(output, text)
    else:
        click.echo(text, nl=False)
