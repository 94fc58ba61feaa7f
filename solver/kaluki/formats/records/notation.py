"""Read and write moves."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from kaluki.card_reading import is_card_word, read_cards
from kaluki.cards import NAMES, UNSEEN, Cards, names, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.formats.compartments import read_compartments
from kaluki.formats.lines import first_word, plainer, read_number
from kaluki.formats.records.table_melds import meld_named, split_melds
from kaluki.formats.verbs import VerbPhrase, read_verb
from kaluki.games.moves import Move
from kaluki.rulesets.limits import MOST_COINS, MOST_POINTS
from kaluki.wording import listed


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
_TARGET = re.compile(r"(?i)(.+) (?:to|in|into|on|onto|from) (.+?)(?: below (\d\d?))?")
_STOCK = r"(?:stock|deck|pack|draw)(?: ?pile)?"
_DISCARDS = r"(?:discards?(?: pile)?|up-?card)"
_PILE = re.compile(
    rf"(?i)(?:^| )(?:(?:(?:from|off)(?: of)? |the |top |of )+|(?=\S+(?: pile)?$))"
    rf"(?:(?P<draw>{_STOCK})|(?P<take>{_DISCARDS}))\b"
)
_A_JOKER = r"(?:the |a |both |two )?(?:jokers?|jk)"
_IDLE = re.compile(
    r"(?i) (?:on the table|to go out|to open)$|^(?:the |their |his |her )?(?:spare|own)?(?: ?hand)$"
)


class Reading(NamedTuple):
    moves: list[Move]
    note: str = ""  # how it was read, if that is not plain


def phrases(game: str, text: str) -> list[str]:
    """Cut a line of several moves before each verb that follows a card or a stop.

    >>> phrases("rummy", "takes the discard, then melds KS, KH, KD discards 2C (taken back)")
    ['takes the discard', 'melds KS, KH, KD', 'discards 2C', 'taken back']
    """
    words = re.sub(r"([,;.(])(?=[A-Za-z]{3})", r"\1 ", plainer(text)).split()
    found: list[list[str]] = [[]]
    for i, word in enumerate(words):
        last = words[i - 1].lower() if i else ""
        is_after_a_stop = last.endswith(tuple(",;.(/|")) or last in ("then", "and", "&", "-", "but")
        is_after_a_card = last[-1:].isdigit() or (is_card_word(last) and last not in ("the", "of"))
        if (is_after_a_stop or is_after_a_card) and read_verb(
            game, _bare(" ".join(words[i : i + 5]))
        ):
            found.append([])
        found[-1].append(word)
    trimmed = (
        re.sub(r"(?i)(?:(?:^| )(?:then|and|but|[&-])|[ ,;.(/|])+$", "", " ".join(each))
        for each in found
    )
    return [each if "(" in each else each.rstrip(")") for each in trimmed if each]


def _bare(text: str) -> str:
    return re.split(r"[,;.()!]", text, maxsplit=1)[0].strip()


def read_move(text: str, forms: Forms, state: Any, seat: int = 0) -> Move:
    """Just one, of those that the engine knows."""
    first, *others = phrases(state.rules.game.name, text) or [""]
    moves = [] if others else read_phrase(first, forms, state, seat).moves
    if len(moves) != 1:
        raise InputError(f"{quote(text)} is more than one move", "Make one move, or lay one meld.")
    if moves[0].verb not in forms:
        raise InputError(f"{quote(text)} is not a move", suggest(first_word(first), forms))
    return moves[0]


def read_phrase(text: str, forms: Forms, state: Any, seat: int) -> Reading:
    """One verb, and what goes with it."""
    said = read_verb(state.rules.game.name, text)
    if not said:
        typed = text.partition(" ")[0]
        raise InputError(f"{quote(typed)} is not a move", suggest(typed, forms))
    said = said._replace(rest=_IDLE.sub("", said.rest))
    readers = _RUMMY_READERS if forms is RUMMY_FORMS else _STOPS_READERS
    reading = readers.get(said.meaning, _plain)(said, state)
    if reading is None:
        verb = "meld" if said.meaning == "play" else said.meaning
        if verb not in forms:
            raise InputError(f"{quote(text)} is not a move", suggest(verb, forms))
        raise InputError(f"{quote(text)} is not in the form `{usage(verb, forms)}`")
    return Reading([move._replace(seat=seat) for move in reading.moves], reading.note)


def _plain(said: VerbPhrase, state: Any) -> Reading | None:
    return None if said.rest else Reading([Move(said.meaning)])


def _one_card(verb: str, text: str) -> Cards:
    cards = tuple(map(unpinned, read_cards(re.sub(r"(?i)^a (?=\S+$)(?!of)(?=\S{2,3}$)", "", text))))
    if len(cards) > 1:
        raise InputError(f"you can {verb} only one card, and this is {len(cards)}")
    return cards


def _draw(said: VerbPhrase, state: Any) -> Reading | None:
    if said.meaning == "take" and re.match(rf"(?i){_A_JOKER}\b.* (?:with|for|using) ", said.rest):
        return _swap(said, state)
    pile = _PILE.search(said.rest)
    named = _PILE.sub(" ", said.rest).strip(" ,:")
    if re.fullmatch(r"(?i)twice|(?:2|two) cards", named) and said.meaning == "draw":
        return Reading([Move("draw")] * 2)
    is_any_card = bool(
        re.fullmatch(r"(?i)(?:a|one|another|a second|the top) card|one|again", named)
    )
    cards = () if is_any_card else _one_card("draw", named.strip("()"))
    if pile:
        return Reading([Move("draw" if pile["draw"] else "take", cards)])
    if said.meaning == "draw" or (said.meaning == "take" and not is_any_card):
        return Reading([Move(said.meaning, cards)])
    if not cards:
        hint = "Write `draw` for the stock, or `take` for the discard."
        raise InputError("did the card come from the stock, or from the discards?", hint)
    top = getattr(state, "discards", ())[-1:]
    if top == cards:
        return Reading([Move("take", cards)])
    if top == (UNSEEN,):
        note = f"{NAMES[cards[0]]} is read as the top discard. For the stock, write `draw`."
        return Reading([Move("take", cards)], note)
    return Reading([Move("draw", cards)])


def _discard(said: VerbPhrase, state: Any) -> Reading | None:
    cards = _one_card("discard", said.rest)
    return Reading([Move("discard", cards)]) if cards else None


def _lay(said: VerbPhrase, state: Any) -> Reading | None:
    if _TARGET.fullmatch(said.rest):
        return _add(said, state)
    melds, note = split_melds(state.rules, said.rest, joins=True)
    if not (melds and all(melds)):
        return None
    if said.meaning == "play" and len(melds) == len(melds[0]) == 1:
        card = NAMES[melds[0][0]]
        hint = f"Write `discard {card}`, or `add {card} to` and the meld."
        raise InputError(f"is {card} discarded, or added to a meld?", hint)
    return Reading([Move("meld", cards) for cards in melds], note)


def _change(verb: str, text: str, state: Any) -> Move | None:
    parts = _TARGET.fullmatch(text)
    given, target, below = parts.groups() if parts else (text, "", None)
    if not (cards := read_cards(given)):
        return None
    return Move(verb, cards, meld_named(state, target, verb, cards), int(below) if below else None)


def _add(said: VerbPhrase, state: Any) -> Reading | None:
    parts = re.split(r"(?i)(?:[,;]| and)+ ", said.rest)
    each_has_its_meld = all(map(_TARGET.fullmatch, parts))
    moves = [_change("add", part, state) for part in (parts if each_has_its_meld else [said.rest])]
    return Reading([move for move in moves if move]) if all(moves) else None


def _swap(said: VerbPhrase, state: Any) -> Reading | None:
    text = re.sub(rf"(?i) (?:for|with) {_A_JOKER}\b", "", said.rest)
    if turned := re.fullmatch(
        rf"(?i){_A_JOKER}( (?:in|from|on) .+?)? (?:with|for|using) (.+)", text
    ):
        text = turned[2] + (turned[1] or "")
    move = _change("swap", text, state)
    return move and Reading([move])


def _call(said: VerbPhrase, state: Any) -> Reading | None:
    cards = _one_card("call", re.sub(r"(?i)^(?:for )?(?:it|the discard)?", "", said.rest))
    top = getattr(state, "discards", ())[-1:]
    if cards and top and top not in (cards, (UNSEEN,)):
        raise InputError(f"only the top discard can be called, and that is {NAMES[top[0]]}")
    return Reading([Move("call")])


def _out(said: VerbPhrase, state: Any) -> Reading | None:
    if re.fullmatch(r"(?i)(?:with )?(?:a )?(?:kaluki|kalooki)|", said.rest):
        return Reading([Move("out")])
    hint = "Write that move, such as `discard 2C`, and then `goes out` if you wish."
    raise InputError("were the last cards discarded, or laid on the table?", hint)


def _amount(text: str, most: int) -> int:
    return read_number(re.sub(r"(?i) ?(?:coins?|chips?|points?|pts)$", "", text), most)


def _counts(said: VerbPhrase, state: Any) -> Reading | None:
    return Reading([Move("counts", number=_amount(said.rest, MOST_POINTS))]) if said.rest else None


def _lead(said: VerbPhrase, state: Any) -> Reading | None:
    cards = map(unpinned, read_cards(said.rest))
    moves = [Move("lead", (card,)) for card in cards]
    return Reading(moves) if moves else None


def _coins(said: VerbPhrase, state: Any) -> Reading | None:
    if not said.rest:
        return None
    coins, standing = _amount(said.rest, MOST_COINS), max(state.stakes, default=0)
    if said.meaning == "raise" and standing:
        hint = f"Write `raise to {coins}` or `raise by {coins}`."
        raise InputError(f"is the bet now {coins}, or {standing + coins}?", hint)
    number = coins + standing if said.meaning == "raise-by" else coins
    return Reading([Move("bid" if said.meaning == "bid" else "bet", number=number)])


def _wins(said: VerbPhrase, state: Any) -> Reading | None:
    moves = [Move("wins", number=number) for number in read_compartments(state.rules, said.rest)]
    if said.rest and not moves:
        raise InputError("which compartment is won?", f"The board has {listed(state.bank.board)}.")
    return Reading(moves) if moves else None


_Reader = Callable[[VerbPhrase, Any], Reading | None]
_RUMMY_READERS: dict[str, _Reader] = {
    **dict.fromkeys(("draw", "take", "pick"), _draw),
    **dict.fromkeys(("meld", "play"), _lay),
    "add": _add,
    "swap": _swap,
    "discard": _discard,
    "call": _call,
    "out": _out,
    "counts": _counts,
}
_STOPS_READERS: dict[str, _Reader] = {
    "lead": _lead,
    **dict.fromkeys(("bet", "bid", "raise", "raise-by"), _coins),
    "wins": _wins,
}


def usage(verb: str, forms: Forms) -> str:
    return f"{verb} {forms[verb].value}".strip()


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
