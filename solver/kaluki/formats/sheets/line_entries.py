"""Read one line of a score sheet into entries."""

import re
from collections.abc import Mapping, Sequence

from kaluki.cards import MOST_CARDS
from kaluki.errors import InputError, quote, suggest
from kaluki.formats import labels
from kaluki.formats.header import Header
from kaluki.formats.lines import Line, read_number
from kaluki.formats.names import by_name, leading_name
from kaluki.formats.remarks import ABOUT_PLAYERS, Remark, remarks_in
from kaluki.formats.sheets import entries
from kaluki.formats.sheets.entries import Entry
from kaluki.formats.sheets.hands import read_hand, signed
from kaluki.formats.sheets.rounds import read_round
from kaluki.formats.verbs import read_verb
from kaluki.rulesets.library import find_stored
from kaluki.rulesets.limits import HIGHEST_SCORE
from kaluki.rulesets.revisions import as_of, revision_of

_HEADS = {
    "rummy": ("hand", "buy-in", "retire", "calls", "fine", "bonus", "join", "leave", "total"),
    "stops": ("round", "closing", "fine", "join", "leave", "total"),
}


def is_for_points(header: Header) -> bool:
    """Tell whether the game is for points. Only then can a hand be void, or be bare numbers."""
    return "hand" in _HEADS[header.game]


def entries_in(header: Header, line: Line) -> Sequence[Entry]:
    heads, players = _HEADS[header.game], header.players
    text = line.text if leading_name(players, line.text) else line.without_bullet().text
    if about_the_evening := _about_the_evening(header, text):
        return [about_the_evening]
    labelled = labels.LABELLED_LINE.fullmatch(text)
    word = labelled and labelled["word"]
    if word and (
        leading_name(players, text)
        or labels.names_other_figures(word)
        or read_verb(header.game, word)
    ):
        labelled = None  # Any other word before a number labels a hand, in whatever language.
    if not labelled and (about_players := _about_players(header, text)):
        return about_players
    label, rest = ((labelled["label"] or "").lower(), labelled["rest"]) if labelled else ("", text)
    label = "calls" if label == "call" else label
    if is_for_points(header) and labels.VOID.fullmatch(rest):
        return [entries.Void()]
    is_foreign = label in ("calls", "closing") and label not in heads
    if is_foreign or not (labelled or leading_name(players, text)):
        head = text.partition(":")[0]
        hint = suggest(head.split(" ")[0], [*heads, *players])
        raise InputError(f"{quote(head)} is not a line of a score sheet", hint)
    if is_for_points(header) and (held := _without_no_winner(rest)) is not None:
        return [read_hand(header, by_name(players, held), has_no_winner=True)]
    said = by_name(players, rest)
    if label == "calls":
        made = {seat: read_number(each or "1", MOST_CARDS) for seat, each in said.items()}
        return [entries.Calls([made.get(seat) for seat in range(len(players))])]
    if labels.is_total(label):
        return [read_totals(header, said)]
    return [read_play(header, said, closing=label == "closing")]


def _about_the_evening(header: Header, text: str) -> entries.End | entries.NewRules | None:
    if end := labels.END.fullmatch(text):
        if end["shares"] and is_for_points(header):
            raise InputError("this game has no board to share")
        return entries.End(shares_the_board=bool(end["shares"]))
    if not (new := labels.NEW_RULES.fullmatch(text)):
        return None
    rules = as_of(find_stored(new["name"], header.find), revision_of(header.rules))
    if rules.game is not header.rules.game:
        raise InputError(f"{quote(new['name'])} is a rule set of another game")
    return entries.NewRules(new["name"], rules)


def _without_no_winner(text: str) -> str | None:
    """Return the rest of a hand that begins or ends by saying that nobody won it."""
    words = rf"\(?(?:{labels.NO_WINNER})\)?"
    rest, found = re.subn(rf"(?i)^{words}(?:$|[ ,;:.-]+)|[ ,;:.-]+{words}\.?$", "", text, count=1)
    return rest if found else None


def read_play(header: Header, said: Mapping[int, str], closing: bool) -> Entry:
    """Read a hand or a round from what is said of each seat."""
    return read_hand(header, said) if is_for_points(header) else read_round(header, said, closing)


def read_totals(header: Header, said: Mapping[int, str]) -> entries.Sum:
    totals = {seat: signed(text, HIGHEST_SCORE) for seat, text in said.items()}
    return entries.Sum([totals.get(seat) for seat in range(len(header.players))])


def _about_players(header: Header, text: str) -> Sequence[Entry] | None:
    """Read a buy-in, a fine or the like, written as `buy-in: Bo` or as `Bo buys in`."""
    game, players = header.game, header.players
    named = leading_name(players, text)
    unnamed = named[1].lstrip(" :-") if named else text
    said = read_verb(game, re.sub(r"(?: \d+)?: ?", " ", unnamed, count=1).strip(" ."))
    if said and said.meaning in ("buy-in", "retire"):
        after_each_name = {named[0]: said.rest} if named else by_name(players, said.rest)
        if not after_each_name or any(after_each_name.values()):
            raise InputError(f"{quote(text)} must name a player, and no more")
        kind = entries.BuyInEntry if said.meaning == "buy-in" else entries.RetireEntry
        return [kind(seat) for seat in after_each_name]
    is_holding = named and said and said.meaning == "leave" and said.rest not in ("", "early")
    if said and said.meaning in ABOUT_PLAYERS and not is_holding:
        return [
            entry_of_a_remark(header, remark) for remark in remarks_in(game, players, text) or ()
        ]
    return None


def entry_of_a_remark(header: Header, remark: Remark) -> Entry:
    meaning, seat, amount, _ = remark
    assert seat is not None
    if meaning in ("join", "leave"):
        return entries.Join(seat, amount) if meaning == "join" else entries.Leave(seat)
    if amount is None:
        raise InputError(f"the amount for {header.players[seat]} is missing")
    return entries.Fine(seat, amount, is_bonus=meaning == "bonus")
