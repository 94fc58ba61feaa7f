"""Find the compartments of a board by their names, or by the cards that win them."""

import re
from collections.abc import Sequence

from kaluki.card_reading import read_cards
from kaluki.card_words import read_rank
from kaluki.cards import Cards, rank_of
from kaluki.errors import InputError, quote
from kaluki.games.stops.sequences import board
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import Compartment
from kaluki.wording import listed

_FILLERS = re.compile(r"(?i)\b(?:the|pots?|compartments?)\b")
_JOINERS = ("&", "-", "+", "and")
_MOST_WORDS_FOR_ONE = 9


def compartment_number(names: Sequence[str], typed: str) -> int:
    for number, name in enumerate(names):
        if name.lower() == typed.lower():
            return number
    raise _unknown(names, typed)


def _unknown(names: Sequence[str], typed: str) -> InputError:
    return InputError(f"{quote(typed)} is not a compartment", f"The board has {listed(names)}.")


def read_compartments(rules: RuleSet, text: str) -> list[int]:
    """Return the numbers of the compartments that a text names, in the order written."""
    compartments = rules.part(board)
    numbers = {each.name.lower(): number for number, each in enumerate(compartments)}
    words: list[str] = []
    for word in text.replace(",", " ").split():
        is_a_name = word.lower() in numbers
        words += [word] if is_a_name else re.findall(r"[&+-]|[^\s&+-]+", _FILLERS.sub("", word))
    found = []
    while words:
        size, number = 1, numbers.get(words[0].lower())
        if number is None and words[0].lower() not in _JOINERS:
            size, number = _described(compartments, words[:_MOST_WORDS_FOR_ONE])
        if number is not None:
            found.append(number)
        del words[:size]
    return found


def _described(compartments: Sequence[Compartment], words: list[str]) -> tuple[int, int]:
    """Return how many of the first words describe a compartment, and its number."""
    for size in range(len(words), 0, -1):
        part = words[:size]
        if part[-1].lower() in _JOINERS or len(fitting := _fitting(compartments, part)) != 1:
            continue
        ranks = [word for word in part if read_rank(word)]
        singly = [_fitting(compartments, [rank]) for rank in ranks]
        if ranks[1:] and all(singly) and not set(_JOINERS) & set(map(str.lower, part)):
            together = compartments[fitting[0]].name
            apart = [compartments[n].name for n, *_ in singly]
            problem = f"is {quote(' '.join(part))} the compartment {together}, or {listed(apart)}?"
            raise InputError(problem, f"Write `{together}`, or `{' '.join(apart)}`.")
        return size, fitting[0]
    raise _unknown([each.name for each in compartments], words[0])


def _fitting(compartments: Sequence[Compartment], words: list[str]) -> list[int]:
    parts = [word for word in words if word.lower() not in _JOINERS]
    ranks = sorted(read_rank(word) or 0 for word in parts)
    cards = () if all(ranks) else _cards_named_together(parts)

    def fits(group: Cards) -> bool:
        return sorted(group) == sorted(cards) or sorted(map(rank_of, group)) == ranks

    return [number for number, each in enumerate(compartments) if any(map(fits, each.winners))]


def _cards_named_together(words: list[str]) -> Cards:
    """Read one card, or ranks that share a suit. `QH KH` gives none: it is two compartments."""
    try:
        cards = read_cards(" ".join(words))
    except InputError:
        return ()
    return cards if len(cards) == 1 or sum(map(bool, map(read_rank, words))) == len(cards) else ()
