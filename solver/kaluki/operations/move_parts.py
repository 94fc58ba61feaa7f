"""Hand a move that a program has sent to its game's codec."""

from kaluki.cards import MOST_CARDS
from kaluki.errors import InputError
from kaluki.games.codec import Codec, MoveParts
from kaluki.games.moves import MoveT
from kaluki.operations.fields import whole_up_to
from kaluki.rulesets.limits import MOST_COINS

_LAST_MELD = 99


def checked(parts: MoveParts) -> MoveParts:
    """Check the numbers of a move, which may be of any type until now."""

    def whole(name: str, number: object, most: int) -> int | None:
        return None if number is None else whole_up_to(name, number, most)

    meld, below = whole("meld", parts.meld, _LAST_MELD), whole("below", parts.below, MOST_CARDS)
    return parts._replace(meld=meld, below=below, coins=whole("coins", parts.coins, MOST_COINS))


def move_from(codec: Codec[MoveT], parts: MoveParts) -> MoveT:
    """Make a request's move. A program may send every field whatever the verb."""
    try:
        return codec.move(checked(codec.form(parts.verb).without_spare_parts(parts)))
    except InputError as error:
        raise InputError(error.message, error.hint, "bad-request") from None
