"""The commands that take a formula share these options."""

import click

scope_option = click.option(
    "--scope", help="What it is about: meld (the default), opening, layoff, swap, turn, lead, ..."
)
other_option = click.option(
    "--other",
    metavar="NAME_OR_FILE",
    help="The rule set that `other.legal` and `other.value` speak of.",
)
