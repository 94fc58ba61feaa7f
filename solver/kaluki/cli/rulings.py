"""Commands that ask one question about some cards."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import click

from kaluki.cli import UNDECIDED
from kaluki.cli.options import Changes, chosen, json_option, rules_options
from kaluki.cli.output import finish, print_json, show_groups
from kaluki.cli.progress import progress
from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.operations.registry import games_side_by_side
from kaluki.operations.services.sides import side_by_side
from kaluki.rulesets.library import main_names

Words = Sequence[str]
_ordered = click.option(
    "--ordered", is_flag=True, help="A run is given low to high, and a joker stands where it lies."
)
_round = click.option(
    "--round",
    type=int,
    help="Which of the player's turns in the deal it is, for house rules that ask. Default: 2.",
)
_MOMENT = (
    click.option(
        "--deal", type=int, default=1, help="The deal's number, for contracts and rules that ask."
    ),
    _round,
    click.option(
        "--highest-opening",
        type=int,
        metavar="POINTS",
        help="The highest opening so far in the deal, for house rules that ask.",
    ),
    click.option(
        "--players", type=int, help="How many are playing, for rules that ask. Default: 3."
    ),
)
_own = click.option("--own", is_flag=True, help="The meld is the player's own.")


def _moment(command: Callable[..., Json]) -> Callable[..., Json]:
    for option in reversed(_MOMENT):
        command = option(command)
    return command


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def rule_and_show(request: Json, source: Words, changes: Changes, as_json: bool) -> NoReturn:
    names = source or [name for game in games_side_by_side(request) for name in main_names(game)]
    rule_sets = [chosen(each, changes) for each in names]
    with progress("Thinking"):
        sides = side_by_side(rule_sets, request)
    replies = list(sides["replies"].values())
    if as_json:
        print_json(replies[0] if len(source) == 1 else sides)
    else:
        show_groups(sides["groups"])
    decided = [reply for reply in replies if not reply.get("undecided")]
    is_yes = any(reply.get("legal", True) for reply in decided)
    if not is_yes and len(decided) < len(replies):
        click.get_current_context().exit(UNDECIDED)
    finish(is_yes)


def _ruling(name: str, metavar: str) -> Callable[[Callable[..., Json]], click.Command]:
    """Make a command from a function that turns its words into a request."""

    def decorate(build: Callable[..., Json]) -> click.Command:
        def run(
            words: Words, source: Words, changes: Changes, as_json: bool, **options: Any
        ) -> None:
            rule_and_show(build(" ".join(words), **options), source, changes, as_json)

        run.__dict__.update(build.__dict__)
        options = rules_options("all of the game's, side by side", multiple=True)(json_option(run))
        return click.command(name, help=build.__doc__)(
            click.argument("words", nargs=-1, required=True, metavar=metavar)(options)
        )

    return decorate


def _either_side(text: str, word: str) -> tuple[str, str]:
    cards, found, meld = text.lower().partition(f" {word} ")
    if not found:
        raise InputError(
            f"the word `{word}` is missing", f"Write the cards, then `{word}`, then the meld."
        )
    return cards, meld


@_ruling("meld", "CARDS...")
@_ordered
def meld_command(cards: str, ordered: bool) -> Json:
    """Are these cards a meld, and what is it worth?

    \b
    kaluki meld AH 2H 3H
    kaluki meld 5H 6H JK --rules bicycle
    kaluki meld queen of spades, KS, joker
    """
    return {"op": "meld", "cards": cards, "ordered": ordered}


@_ruling("open", "MELD [/ MELD]...")
@_ordered
@_moment
def open_command(melds: str, ordered: bool, **moment: int | None) -> Json:
    """Do these melds make an opening?

    \b
    kaluki open KS KH JK / 3D 4D 5D
    kaluki open KS KH JK / 3D 4D 5D --rules classic --with opening.count=sum
    """
    return {"op": "opening", "melds": melds, "ordered": ordered, **_given(moment)}


@_ruling("add", "CARDS to MELD")
@_own
def add_command(text: str, own: bool) -> Json:
    """May these cards be added to a meld on the table?

    Give the meld as it lies: a joker in a run stands for the card in its place.

    \b
    kaluki add 7H to 5H 6H JK
    """
    cards, meld = _either_side(text, "to")
    return {"op": "layoff", "meld": meld, "cards": cards, "own": own}


@_ruling("swap", "CARDS in MELD")
@_own
def swap_command(text: str, own: bool) -> Json:
    """Do these cards free a joker from a meld on the table?

    Give the meld as it lies: a joker in a run stands for the card in its place.

    \b
    kaluki swap 9H in 9C 9D JK
    """
    cards, meld = _either_side(text, "in")
    return {"op": "swap", "meld": meld, "cards": cards, "own": own}


@_ruling("hand", "CARDS...")
@click.option("--opened", is_flag=True, help="The player opened in an earlier turn.")
@click.option(
    "--table", multiple=True, metavar="MELDS", help="Other players' melds, with / between them."
)
@click.option(
    "--own", multiple=True, metavar="MELDS", help="The player's own melds. Implies --opened."
)
@click.option("--took", metavar="CARD", help="The card drawn, if it came from the discards.")
@_moment
def hand_command(
    hand: str, opened: bool, table: Words, own: Words, took: str | None, **moment: int | None
) -> Json:
    """Can this hand open, and what is the most it can lay?

    Give the hand as it is after the draw.

    \b
    kaluki hand KS KH KD JK 3D 4D 5D 9C 2S
    kaluki hand 6H 9C 9D 2S --opened --table "5H JK 7H / QC QD QS" --rules british
    """
    mine, theirs = (
        [meld for text in texts for meld in text.split("/") if meld.strip()]
        for texts in (own, table)
    )
    position = {
        "table": "/".join(mine + theirs),
        "own": list(range(len(mine))),
        "took": took,
        **_given(moment),
    }
    return {"op": "best", "hand": hand, "opened": opened or bool(mine), **position}


@_ruling("penalty", "CARDS...")
@click.option("--unopened", is_flag=True, help="The player never opened, for house rules that ask.")
@_round
def penalty_command(cards: str, unopened: bool, round: int | None) -> Json:
    """What do these cards count when left in hand?

    \b
    kaluki penalty JK AS KH 7D
    """
    opened = False if unopened else None
    return {"op": "penalty", "cards": cards, **_given({"opened": opened, "round": round})}


@_ruling("poker", "HAND / HAND...")
def poker_command(hands: str) -> Json:
    """Who wins the poker in Caliente?

    \b
    kaluki poker 2H 5H 9H JH KH 3C / 4C 5D 6S 7C 8D AS
    """
    return {"op": "poker", "hands": hands}


@_ruling("lead", "CARDS...")
@click.option(
    "--hands", required=True, metavar="HANDS", help="Every hand, clockwise, with / between them."
)
@click.option(
    "--leader",
    type=click.IntRange(1),
    default=1,
    help="Who leads first, or played last, counted from 1.",
)
@click.option("--after", metavar="CARD", help="The card that last stopped play.")
def lead_command(leads: str, hands: str, leader: int, after: str | None) -> Json:
    """What happens in Caliente if this card is led?

    Several cards are several leads, one after another.

    \b
    kaluki lead 5H --hands "5H 6H 2D / 7H 3C 9D / 9H 4S"
    """
    if leader > hands.count("/") + 1:
        raise InputError(f"--leader: there is no player {leader} among these hands")
    return {"op": "stops", "hands": hands, "leader": leader - 1, "leads": leads, "after": after}
