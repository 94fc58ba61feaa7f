"""Read the looser ways in which people write Caliente moves."""

from kaluki.card_reading import read_cards
from kaluki.cards import unpinned
from kaluki.errors import InputError
from kaluki.formats.compartments import read_compartments
from kaluki.formats.records.notation import Notation, ReadMoves, amount
from kaluki.formats.verbs import VerbPhrase
from kaluki.games.stops.moves import CODEC, Bet, Lead, StopsMove, Win
from kaluki.games.stops.state import State
from kaluki.rulesets.limits import MOST_COINS
from kaluki.wording import listed

Read = ReadMoves[StopsMove]


def _lead(said: VerbPhrase, state: State) -> Read | None:
    moves = [Lead(unpinned(card)) for card in read_cards(said.rest)]
    return Read(moves) if moves else None


def _raise(said: VerbPhrase, state: State) -> Read | None:
    if not said.rest:
        return None
    coins, standing = amount(said.rest, MOST_COINS), max(state.stakes, default=0)
    if said.meaning == "raise" and standing:
        hint = f"Write `raise to {coins}` or `raise by {coins}`."
        raise InputError(f"is the bet now {coins}, or {standing + coins}?", hint)
    return Read([Bet(standing + coins)])


def _wins(said: VerbPhrase, state: State) -> Read | None:
    board = list(state.bank.board)
    moves = [Win(board[number]) for number in read_compartments(state.rules, said.rest)]
    if said.rest and not moves:
        raise InputError("which compartment is won?", f"The board has {listed(board)}.")
    return Read(moves) if moves else None


NOTATION = Notation[State, StopsMove](
    "stops", CODEC, {"lead": _lead, "raise": _raise, "raise-by": _raise, "wins": _wins}
)
