"""`kaluki atlas` lists every point on which some rule sets part ways."""

from collections.abc import Sequence
from itertools import groupby

import click

from kaluki.cli.options import Changes, chosen, json_option, with_option
from kaluki.cli.output import print_json, say, say_each
from kaluki.cli.progress import solver_progress
from kaluki.errors import InputError, quote
from kaluki.protocol.examples import question
from kaluki.rulesets.library import load, main_names, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count

_NARROWEST = len("yes?")
_LEGEND = "? It rests on an open question.   - The case cannot arise under those rules."


def _rule_sets(sources: Sequence[str], changes: Changes) -> list[RuleSet]:
    """Load the rule sets. Fewer than two are put beside the book's rule sets of their game."""
    given = [chosen(source, changes) for source in sources]
    names = [rules.name for rules in given]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(
            f"two of these rule sets are called {quote(name)}", "Give each once, or rename a file."
        )
    if given[1:]:
        return given
    game = (given[0] if given else load(shipped_names()[0])).game.name
    book = {name: load(name) if given else chosen(name, changes) for name in main_names(game)}
    return [*{**book, **dict(zip(names, given, strict=True))}.values()]


def _say_in_columns(cells: Sequence[str], names: Sequence[str]) -> None:
    """Print a row's marks on a line of their own, so that the table fits a narrow terminal."""
    widths = (max(len(name), _NARROWEST) for name in names)
    click.secho("    " + "  ".join(map(str.ljust, cells, widths)).rstrip(), bold=cells is names)


@click.command("atlas")
@click.argument("sources", nargs=-1, metavar="[RULES]...")
@click.option("--scope", "scopes", multiple=True, help="Only this scope, such as meld or opening.")
@with_option
@json_option
def atlas_command(
    sources: Sequence[str], scopes: Sequence[str], changes: Changes, as_json: bool
) -> None:
    """List every point on which the games differ.

    Z3 proves that none is missing. Each of RULES is a name or a file. One alone is put beside the
    book's games. With none, it takes the book's Kaluki games. --with changes the rule sets that you
    name, or else all.

    \b
    kaluki atlas
    kaluki atlas classic british ours.toml --scope opening
    """
    rule_sets = _rule_sets(sources, changes)
    with solver_progress("Searching") as step:
        from kaluki.proofs.atlas import goals, rows
        from kaluki.proofs.store.cache import remembered

        charts = goals.charts(rule_sets, remembered, scopes, step)
    if as_json:
        print_json(rows.atlas_json(rule_sets, charts))
        return
    found, names = rows.point_rows(rule_sets, charts), [rules.name for rules in rule_sets]
    for heading, under_it in groupby(found, lambda row: row.heading):
        say(heading, bold=True)
        _say_in_columns(names, names)
        for row in under_it:
            say(row.title, 1)
            say(question(rule_sets[0], row.request) if row.request else row.facts, 2, dim=True)
            doubts = {name: "?" for name in names if row.cells[name]["depends_on"]}
            marks = [(rows.mark(row, name) or "-") + doubts.get(name, "") for name in names]
            _say_in_columns(marks, names)
        say()
    say(f"{count(len(found), 'point')} of difference.", bold=True)
    say_each(rows.completeness_in_words(rule_sets, charts))
    say_each(rows.what_is_left_out(rule_sets, charts))
    if found:
        say(_LEGEND, dim=True)
