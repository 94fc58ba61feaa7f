"""Read and write one move."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Any

from kaluki.card_reading import read_cards
from kaluki.cards import JOKER, Cards, has_joker, names, spell, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.games.moves import Move
from kaluki.records.lines import read_number
from kaluki.rulesets.limits import MOST_COINS


class Takes(Enum):
    """What follows a verb, and how a usage line shows it."""

    NOTHING = ""
    ANY_CARD_DRAWN = "[CARD]"
    ONE_CARD = "CARD"
    CARDS = "CARDS"
    CARDS_TO_A_MELD = "CARDS to MELD"
    CARDS_IN_A_MELD = "CARDS in MELD"
    COINS = "COINS"
    COMPARTMENT = "COMPARTMENT"


Forms = Mapping[str, Takes]
RUMMY_FORMS: Forms = {
    "draw": Takes.ANY_CARD_DRAWN,
    "take": Takes.ANY_CARD_DRAWN,
    "meld": Takes.CARDS,
    "add": Takes.CARDS_TO_A_MELD,
    "swap": Takes.CARDS_IN_A_MELD,
    "discard": Takes.ONE_CARD,
    **dict.fromkeys(("call", "pass", "allow", "buy-in", "retire", "deal"), Takes.NOTHING),
}
STOPS_FORMS: Forms = {
    "lead": Takes.ONE_CARD,
    "bet": Takes.COINS,
    "bid": Takes.COINS,
    "wins": Takes.COMPARTMENT,
    **dict.fromkeys(("check", "call", "fold", "keep", "swap", "sell", "pass"), Takes.NOTHING),
    **dict.fromkeys(("showdown", "deal"), Takes.NOTHING),
}
_PREPOSITIONS = {Takes.CARDS_TO_A_MELD: "to", Takes.CARDS_IN_A_MELD: "in"}
_SYNONYMS = {
    "lay": "meld",
    "play": "lead",
    "throw": "discard",
    "buyin": "buy-in",
    "win": "wins",
    "passe": "pass",
}


def read_move(text: str, forms: Forms, state: Any, seat: int = 0) -> Move:
    """A table meld is given by its number, or by enough of its cards to tell it from the rest."""
    text = re.sub(
        r"(?i)^buys?[ -]in$", "buy-in", re.sub(r"(?i)^raises? to ", "bet ", " ".join(text.split()))
    )
    typed, _, rest = text.partition(" ")
    if "/" in text or re.search(rf"(?i)[,;] ?(?:then )?(?:{'|'.join(forms)})", text):
        raise InputError(
            f"{quote(text)} is more than one move", "Write one move, or one meld, to a line."
        )
    word = typed.lower()
    verb = word if word in forms else _SYNONYMS.get(word.removesuffix("s"), word.removesuffix("s"))
    if verb not in forms:
        hint = "Write `raise to` and the whole bet." if verb == "raise" else suggest(word, forms)
        raise InputError(f"{quote(typed)} is not a move", hint)
    takes, move = forms[verb], Move(verb, seat=seat)
    misfit = InputError(f"{quote(text)} is not in the form `{usage(verb, forms)}`")
    if takes is not Takes.ANY_CARD_DRAWN and bool(rest) == (takes is Takes.NOTHING):
        raise misfit
    if takes is Takes.COINS:
        return move._replace(number=read_number(rest, MOST_COINS))
    if takes is Takes.COMPARTMENT:
        return move._replace(number=compartment_number(list(state.bank.board), rest))
    if takes in _PREPOSITIONS:
        parts = re.fullmatch(r"(?i)(.+) (?:to|in|into|on) (?:meld )?(.+?)(?: below (\d\d?))?", rest)
        if not parts:
            raise misfit
        rest, below = parts[1], int(parts[3]) if parts[3] else None
        move = move._replace(number=_table_meld(state, parts[2]), below=below)
    cards = read_cards(rest)
    if rest and not cards:
        raise misfit
    if takes not in (Takes.ONE_CARD, Takes.ANY_CARD_DRAWN):
        return move._replace(cards=cards)
    if len(cards) > 1:
        raise InputError(f"you can {verb} only one card, and this is {len(cards)}")
    return move._replace(cards=tuple(map(unpinned, cards)))


def usage(verb: str, forms: Forms) -> str:
    return f"{verb} {forms[verb].value}".strip()


def compartment_number(board: list[str], typed: str) -> int:
    for number, name in enumerate(board):
        if name.lower() == typed.lower():
            return number
    raise InputError(
        f"{quote(typed)} is not a compartment", "The board has " + ", ".join(board) + "."
    )


def _table_meld(state: Any, text: str) -> int:
    if text.isdigit():
        if not read_number(text, 100):
            raise InputError("melds on the table are numbered from 1")
        return int(text) - 1
    wanted = read_cards(text)

    def holds(meld: Cards) -> bool:
        return all(c in meld or (c == JOKER and has_joker(meld)) for c in wanted)

    found = [i for i, meld in enumerate(state.table) if holds(meld.cards)]
    found = [i for i in found if len(state.table[i].cards) == len(wanted)][:1] or found
    if len(found) != 1:
        table = "; ".join(f"{i} is {spell(meld.cards)}" for i, meld in enumerate(state.table, 1))
        hint = f"Give its number: {table}." if table else "The table is empty."
        raise InputError(
            f"{'more than one' if found else 'no'} meld on the table holds {quote(text)}", hint
        )
    return found[0]


def write_move(move: Move, forms: Forms, state: Any) -> str:
    takes, words = forms[move.verb], [move.verb, *names(move.cards)]
    if takes is Takes.COINS:
        words.append(str(move.number))
    elif takes is Takes.COMPARTMENT:
        words.append(list(state.bank.board)[move.number])
    elif takes in _PREPOSITIONS:
        words += [_PREPOSITIONS[takes], str(move.number + 1)]
    if move.below is not None:
        words += ["below", str(move.below)]
    return " ".join(words)
