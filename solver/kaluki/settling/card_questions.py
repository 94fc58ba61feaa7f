"""Turn a question that names cards into a request for the referee."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kaluki.cards import JOKER, NAMES, card, has_joker, rank_after, rank_of, spell, suit_of
from kaluki.formats.groups import FEWEST_IN_A_GROUP, could_be_a_meld, spell_groups
from kaluki.games.stops.poker import HAND
from kaluki.operations.fields import Json
from kaluki.operations.registry import RULINGS_BY_GAME, games_of
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.library import rules_for_game
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.arguments import players_words, require_short
from kaluki.settling.mentions import NAMES_CARDS, Mention, mentions_in, refuse_spans

_FEWEST_IN_A_HAND = 7  # So many cards that fall into no melds are taken for a whole hand.
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_DEAL = (
    rf"\b(?:(?P<before>{'|'.join(_ORDINALS)}) (?:deal|round)|(?:deal|round) (?P<after>[0-9]+))\b"
)


class ForTheReferee(NamedTuple):
    rules: RuleSet
    request: Json


def for_the_referee(question: str, rules: RuleSet) -> ForTheReferee | None:
    """Return a question's request with these rules, or if need be with the other game's default."""
    require_short(question)
    if not (request := request_in(question, rules.game)):
        return None
    return ForTheReferee(rules_for_game(games_of(request["op"])[0], rules), request)


@cache
def _cues() -> dict[str, str]:
    lists = players_words()["about_cards"].items()
    return {name: rf"\b(?:{words.replace(', ', '|')})(?:s|d|ed|ing)?\b" for name, words in lists}


def request_in(question: str, game: GameDefinition) -> Json | None:
    """Return the request that a question puts, or None if it is about a rule and not about cards.

    >>> from kaluki.rulesets.game import game_named
    >>> request_in("can my 7c go on her 4c 5c 6c?", game_named("rummy"))
    {'op': 'layoff', 'meld': '4C 5C 6C', 'cards': '7C'}
    """
    text = question.lower()
    if not re.search(NAMES_CARDS, text):
        return None
    cues = {name for name, words in _cues().items() if re.search(words, text)}
    found, own = mentions_in(question), RULINGS_BY_GAME[game.name]
    if not {"swap", "layoff"} & cues:
        refuse_spans(found)
    request = _about_a_round(found, cues, "poker" in own) or _about_melds(found, cues)
    if not request or not (request := _with_conditions(request, text, cues)):
        return None
    # A question for the other game must show it, by its words or by a joker.
    has_a_joker = any(has_joker(each.cards) for each in found)
    return request if request["op"] in (*own, *cues) or "meld" in cues or has_a_joker else None


def _with_conditions(request: Json, text: str, cues: set[str]) -> Json | None:
    """Add what else the question says. If the request has no place for that, give it up."""
    op, deal = request["op"], re.search(_DEAL, text)
    is_about_opening = op in ("opening", "best") and re.search(r"(?:n.?t|not) open", text)
    if "about_a_rule" in cues and not is_about_opening:
        return None
    if "about_a_turn" in cues and op not in ("best", "penalty"):
        return None
    if deal:
        number = int(deal["after"]) if deal["after"] else _ORDINALS.index(deal["before"]) + 1
        return {**request, "deal": number} if op in ("opening", "best") else None
    return {**request, "own": True} if "own" in cues and op in ("swap", "layoff") else request


def _about_a_round(found: Sequence[Mention], cues: set[str], has_poker: bool) -> Json | None:
    if any(has_joker(each.cards) for each in found):
        return None
    hands = [hand for each in found for hand in each.between_slashes]
    if (has_poker or "poker" in cues) and len(hands) > 1 and min(map(len, hands)) >= HAND:
        return {"op": "poker", "hands": spell_groups(hands)}
    if "stops" not in cues or [len(each.cards) for each in found] != [1, 1]:
        return None
    is_told_backwards = re.search(r"\b(?:after|when|if|on)\b", found[1].before.lower())
    (stop,), (led,) = reversed(hands) if is_told_backwards else hands
    is_following = led == card(rank_after(rank_of(stop)), suit_of(stop))
    return None if is_following else {"op": "stops", "after": NAMES[stop], "leads": NAMES[led]}


def _about_melds(found: Sequence[Mention], cues: set[str]) -> Json | None:
    """Return the request, or None if some cards have a part in the question that is not plain."""
    named = [each for each in found if each.cards != (JOKER,)]
    if not named or any(re.search(r"\bor\b", each.before.lower()) for each in named[1:]):
        return None
    is_a_swap = "swap" in cues and any(has_joker(each.cards) for each in found)
    is_a_layoff = any(each.is_added_to for each in named[1:] or named if len(each.cards) > 1)
    if len(found) == 1:
        is_a_change = is_a_layoff and "layoff" in cues
    else:
        is_a_change = is_a_swap or "layoff" in cues or (is_a_layoff and len(found) == 2)
    if is_a_change and not ("opening" in cues and not is_a_swap):
        return _change_to_a_meld(named if is_a_swap or named[1:] else found, is_a_swap)
    return _laid_or_held(found, named, cues)


def _laid_or_held(
    found: Sequence[Mention], named: Sequence[Mention], cues: set[str]
) -> Json | None:
    cards = tuple(each for mention in found for each in mention.cards)
    melds = [meld for each in named for meld in each.melds]
    is_in_scraps = len(found) > len(named) or min(map(len, melds)) < FEWEST_IN_A_GROUP
    is_laid = bool(cues & {"opening", "best", "meld", "run"})
    if "penalty" in cues and not is_laid:
        return {"op": "penalty", "cards": spell(cards)}
    if len(cards) < 2 or (is_in_scraps and max(map(len, melds)) >= FEWEST_IN_A_GROUP and found[1:]):
        return None
    if is_in_scraps:
        melds = [cards]  # The words have only broken up one row, as in "KH with KS and KD".
    is_loose = len(melds) == 1 and not could_be_a_meld(melds[0])
    if is_loose and "worth" in cues and not is_laid:
        return {"op": "penalty", "cards": spell(cards)}
    if len(cards) >= _FEWEST_IN_A_HAND and (is_loose or "best" in cues):
        return {"op": "best", "hand": spell(cards)}
    if "opening" in cues or len(melds) > 1:
        return {"op": "opening", "melds": spell_groups(melds)}
    return {"op": "meld", "cards": spell(melds[0])}


def _change_to_a_meld(pair: Sequence[Mention], is_a_swap: bool) -> Json | None:
    """Return a swap or a lay-off, if there is just a meld and some cards for it."""
    if len(pair) != 2:
        return None
    given, meld = sorted(pair, key=_is_likely_on_the_table)
    if len(meld.cards) < FEWEST_IN_A_GROUP:
        return None
    op = "swap" if is_a_swap and has_joker(meld.cards) else "layoff"
    return {"op": op, "meld": spell(meld.cards), "cards": spell(given.cards)}


def _is_likely_on_the_table(mention: Mention) -> tuple[bool, bool, int]:
    return len(mention.cards) >= FEWEST_IN_A_GROUP, mention.is_added_to, len(mention.cards)
