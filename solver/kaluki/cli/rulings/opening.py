"""`kaluki open` rules on an opening, and `kaluki penalty` on the cards left in hand."""

from kaluki.cli.rulings import ruling_command
from kaluki.operations.requests import request_from
from kaluki.operations.rummy.opening import OpeningOperation, OpeningRequest
from kaluki.operations.rummy.penalty import PenaltyOperation, PenaltyRequest


@ruling_command("open", "MELD [/ MELD]...", OpeningOperation())
def open_command(melds: str, **options: object) -> OpeningRequest:
    """Do these melds make an opening?

    \b
    kaluki open KS KH JK / 3D 4D 5D
    kaluki open KS KH JK / 3D 4D 5D --rules classic --with opening.count=sum
    """
    return request_from(OpeningRequest, melds=melds, **options)


@ruling_command("penalty", "CARDS...", PenaltyOperation())
def penalty_command(cards: str, **options: object) -> PenaltyRequest:
    """What do these cards count when left in hand?

    \b
    kaluki penalty JK AS KH 7D
    """
    return request_from(PenaltyRequest, cards=cards, **options)
