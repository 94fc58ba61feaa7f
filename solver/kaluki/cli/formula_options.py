"""The commands that take a formula share these options."""

import click

from kaluki.proofs.questions.find_request import SCOPE_HELP

scope_option = click.option("--scope", help=SCOPE_HELP)
other_option = click.option(
    "--other",
    metavar="NAME_OR_FILE",
    help="The rule set that `other.legal` and `other.value` speak of.",
)
