"""`kaluki meld` rules on one meld."""

from kaluki.cli.rulings import ruling_command
from kaluki.operations.requests import request_from
from kaluki.operations.rummy.meld import MeldOperation, MeldRequest


@ruling_command("meld", "CARDS...", MeldOperation())
def meld_command(cards: str, **options: object) -> MeldRequest:
    """Are these cards a meld, and what is it worth?

    \b
    kaluki meld AH 2H 3H
    kaluki meld 5H 6H JK --rules bicycle
    kaluki meld queen of spades, KS, joker
    """
    return request_from(MeldRequest, cards=cards, **options)
