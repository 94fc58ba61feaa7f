"""`kaluki add` and `kaluki swap` rule on a change to a table meld."""

from kaluki.cli.rulings import ruling_command
from kaluki.errors import InputError
from kaluki.operations.requests import request_from
from kaluki.operations.rummy.layoff import LayoffOperation
from kaluki.operations.rummy.meld_changes import ChangeRequest
from kaluki.operations.rummy.swap import SwapOperation


def _request(text: str, word: str, **options: object) -> ChangeRequest:
    cards, found, meld = text.lower().partition(f" {word} ")
    if not found:
        hint = f"Write the cards, then `{word}`, then the meld."
        raise InputError(f"the word `{word}` is missing", hint)
    return request_from(ChangeRequest, meld=meld, cards=cards, **options)


@ruling_command("add", "CARDS to MELD", LayoffOperation())
def add_command(text: str, **options: object) -> ChangeRequest:
    """May these cards be added to a meld on the table?

    Give the meld as it lies: a joker in a run stands for the card in its place.

    \b
    kaluki add 7H to 5H 6H JK
    """
    return _request(text, "to", **options)


@ruling_command("swap", "CARDS in MELD", SwapOperation())
def swap_command(text: str, **options: object) -> ChangeRequest:
    """Do these cards free a joker from a meld on the table?

    Give the meld as it lies: a joker in a run stands for the card in its place.

    \b
    kaluki swap 9H in 9C 9D JK
    """
    return _request(text, "in", **options)
