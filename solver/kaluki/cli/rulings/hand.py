"""`kaluki hand` finds the best play."""

from collections.abc import Sequence

from kaluki.cli.rulings import ruling_command
from kaluki.formats.groups import read_melds
from kaluki.operations.requests import request_from
from kaluki.operations.rummy.best import BestOperation
from kaluki.operations.rummy.position import PositionRequest


@ruling_command("hand", "CARDS...", BestOperation())
def hand_command(
    hand: str, opened: bool, table: Sequence[str], own: Sequence[str], **options: object
) -> PositionRequest:
    """Can this hand open, and what is the most it can lay?

    Give the hand as it is after the draw.

    \b
    kaluki hand KS KH KD JK 3D 4D 5D 9C 2S
    kaluki hand 6H 9C 9D 2S --opened --table "5H JK 7H / QC QD QS" --rules british
    """
    mine = read_melds("/".join(own))
    melds = {"table": "/".join([*own, *table]), "own": list(range(len(mine)))}
    return request_from(PositionRequest, hand=hand, opened=opened or bool(mine), **melds, **options)
