"""Say which meld on the table a move means."""

import re

from kaluki.card_reading import read_cards
from kaluki.card_words import read_ranks
from kaluki.cards import JOKER, Cards, has_joker, rank_of, spell
from kaluki.errors import InputError, quote
from kaluki.formats.lines import read_number
from kaluki.formats.names import leading_name
from kaluki.games.rummy.melds.changes import add_cards, swap_cards
from kaluki.games.rummy.moves import Add, Swap
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import Turn

_MOST_MELDS = 100


def _one_of(state: State | Turn, found: list[int], that: str) -> int:
    if len(found) == 1:
        return found[0]
    shown = found or range(len(state.table))
    table = "; ".join(f"{index + 1} is {spell(state.table[index].cards)}" for index in shown)
    hint = f"Give its number: {table}." if table else "The table is empty."
    raise InputError(f"{'more than one' if found else 'no'} meld on the table {that}", hint)


def meld_named(state: State | Turn, text: str, kind_of_move: type[Add | Swap], cards: Cards) -> int:
    """Find a table meld by its number, cards, owner or kind, or as the only one that fits."""
    text = re.sub(r"(?i)^(?:the )?(?:meld(?: |$))?(?:number |no\.? )?", "", text)
    if text.isdigit():
        if not read_number(text, _MOST_MELDS):
            raise InputError("melds on the table are numbered from 1")
        return int(text) - 1
    found, described = list(range(len(state.table))), text
    if isinstance(state, State) and "'s" in text and (owner := leading_name(state.players, text)):
        found = [index for index in found if state.owners[index] == owner[0]]
        text = owner[1].strip()
    if kind := re.match(r"(?i)(set|run|meld)\b(?: of)? ?", text):
        found = [i for i in found if kind[1].lower() in ("meld", state.table[i].kind)]
        text = text[kind.end() :]
    if rank := read_ranks(text):
        found = [i for i in found if set(map(rank_of, state.table[i].cards)) == {rank}]
    elif text:
        return _one_of(state, _holding(state, found, read_cards(text)), f"holds {quote(text)}")
    if len(found) > 1:
        change = add_cards if kind_of_move is Add else swap_cards
        found = [i for i in found if not change(state.rules, state.table[i], cards, False).breaches]
    return _one_of(state, found, f"is {quote(described)}" if described else f"takes {spell(cards)}")


def _holding(state: State | Turn, among: list[int], wanted: Cards) -> list[int]:
    def holds(meld: Cards) -> bool:
        return all(c in meld or (c == JOKER and has_joker(meld)) for c in wanted)

    found = [index for index in among if holds(state.table[index].cards)]
    return [index for index in found if len(state.table[index].cards) == len(wanted)][:1] or found
