"""Set up a freshly dealt Kaluki hand from a record's position lines."""

import re
from collections.abc import Iterator, Sequence
from typing import Never

from kaluki.card_reading import read_cards
from kaluki.cards import MOST_CARDS, UNSEEN, Cards, spell, unpinned
from kaluki.errors import InputError, quote
from kaluki.formats.groups import Parting, one_meld_or_more, partings
from kaluki.formats.lines import Line, read_number
from kaluki.formats.names import by_name, find_seat, seat_of
from kaluki.formats.records.position_lines import MistakesByLine, keyed
from kaluki.formulas.evaluate import Record
from kaluki.games.mistake_handler import FAULTY_PACK, MISDEAL, SeenMistake
from kaluki.games.rummy.deal import at_deal, begin_without_drawing
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.melds.shapes import on_table
from kaluki.games.rummy.mistakes.forced_moves import as_it_lies
from kaluki.games.rummy.mistakes.handler import WRONG_MELD
from kaluki.games.rummy.pack import shortage, whole_pack
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.scores.possible_scores import most_cards_called
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.seats import put
from kaluki.rulesets.limits import HIGHEST_SCORE
from kaluki.wording import count, sentence

_NEARLY_WHOLE = 2  # A hand that is at most this many cards short may be a misdeal.
_KEYS = ("hand", "table", "opened", "discards", "stock", "turn", "scores", "contract")


def _cards_or_unseen(text: str) -> Cards:
    """Read cards, each `?` as an unseen one, or a count such as `13 cards`. Keep their order."""
    if size := re.fullmatch(r"(?i)(\d+) cards?", text):
        return (UNSEEN,) * read_number(size[1], MOST_CARDS)
    parts = ((UNSEEN,) if part == "?" else read_cards(part) for part in re.split(r"(\?)", text))
    return tuple(unpinned(card) for part in parts for card in part)


def set_up(state: State, lines: Sequence[Line]) -> tuple[State, MistakesByLine]:
    mistakes: MistakesByLine = []
    if not lines:
        return state, mistakes
    rules, stock, starter = state.rules, None, state.in_turn
    given: dict[int, Line] = {}  # Each of these lines gives a seat's hand.
    for line, key, seat in keyed(state, lines, _KEYS):
        with line.place:
            was_sound = not shortage(rules, state.all_cards)
            if key == "stock":
                stock = read_number(line.rest.lower().removesuffix("cards"), len(whole_pack(rules)))
            elif key == "hand":
                given[seat], hand = line, _cards_or_unseen(line.rest)
                if not 0 < len(hand) < MOST_CARDS or state.standings.out[seat]:
                    sizes = f"a hand holds 1 to {MOST_CARDS - 1} cards"
                    raise InputError(f"{sizes}, and a player who is out has none")
                state = state._replace(hands=put(state.hands, seat, hand))
            elif key == "table":
                state, wrong = _with_melds(state, seat, line.rest)
                mistakes += [(line, seen) for seen in wrong]
            else:
                state = _with_line(state, key, line.rest)
            if was_sound and (problem := shortage(rules, state.all_cards)):
                mistakes.append((line, SeenMistake(FAULTY_PACK, None, words=sentence(problem))))
    mistakes += _misdealt(state, given, starter)
    # A hand that nobody saw is taken to be as large as it could be.
    dealt, hands = contract_for(rules, state.standings.deal_number).cards, list(state.hands)
    for seat in set(state.standings.playing) - set(given):
        hands[seat] = (UNSEEN,) * dealt
    is_first_turn = state.turn is not None and state.in_turn == starter and not state.opened
    if is_first_turn and starter not in given:
        hands[starter] += (UNSEEN,)
    state = state._replace(hands=tuple(hands), stock=(), phase="draw", turn=None)
    if state.opened:  # Play has begun, so this is not taken for the first round.
        state = state._replace(rounds=(Moment().round,) * len(hands))
    room = len(whole_pack(rules)) - len(state.all_cards)
    unsized = dealt * (len(state.standings.playing) - len(given))
    if (stock or 0) > room + unsized:
        raise lines[-1].error("the position has more cards than the pack")
    state = state._replace(stock=(UNSEEN,) * (max(room, 0) if stock is None else stock))
    mistakes.sort(key=lambda found: found[0].number)
    return begin_without_drawing(state) if is_first_turn else state, mistakes


def _misdealt(state: State, given: dict[int, Line], starter: int) -> MistakesByLine:
    """Find each misdealt hand. A short one counts only if it is nearly whole and another is."""
    dealt, mistakes = contract_for(state.rules, state.standings.deal_number).cards, MistakesByLine()
    is_counted = any(len(state.hands[seat]) >= dealt for seat in given)
    for seat, line in given.items():
        held, extra = len(state.hands[seat]), 1 if seat == starter and state.turn else 0
        surplus = max(0, held - dealt - extra - most_cards_called(state.rules))
        if is_counted and seat not in state.opened and 0 < dealt - held <= _NEARLY_WHOLE:
            surplus = held - dealt
        if surplus:
            words = f"{state.players[seat]} holds {count(held, 'card')}, where {dealt} are dealt."
            mistakes.append((line, SeenMistake(MISDEAL, seat, words=words, surplus=surplus)))
    return mistakes


def _as_they_lie(parting: Parting) -> Sequence[Cards]:
    if parting.apart and not parting.is_marked:
        raise one_meld_or_more(parting.whole, parting.apart)
    return parting.apart or [parting.whole]


def _with_melds(state: State, seat: int, text: str) -> tuple[State, list[SeenMistake[Never]]]:
    judge, mistakes = state.rules.part(TableJudge), []
    melds = [cards for each in partings(text) for cards in _as_they_lie(each)]
    if not (melds and all(melds)):
        raise InputError("a meld needs at least one card")
    for cards in melds:
        verdict = judge.as_laid(cards)
        readings = [on_table(each.meld) for each in verdict.readings]
        meld, *others = readings or [as_it_lies(state.rules, cards)]
        if others:
            hint = f"Pin its jokers, as in {spell(meld.cards)} or {spell(others[0].cards)}."
            raise InputError(f"{quote(spell(cards))} can be read in more than one way", hint)
        if verdict.breaches:
            mistakes.append(SeenMistake(WRONG_MELD, seat, breaches=verdict.breaches, cards=cards))
        state = state._replace(table=(*state.table, meld), owners=(*state.owners, seat))
    return state._replace(opened=state.opened | {seat}, has_laid=state.has_laid | {seat}), mistakes


def _with_line(state: State, key: str, text: str) -> State:
    if key == "opened":
        seats = set(_seats_named(state.players, text))
        return state._replace(opened=state.opened | seats, has_laid=state.has_laid | seats)
    if key == "discards":
        return state._replace(discards=_cards_or_unseen(text) or (UNSEEN,))
    if key == "turn":
        if state.standings.out[seat_of(state.players, text)]:
            raise InputError(f"{text} is out of the match")
        return state._replace(in_turn=seat_of(state.players, text))
    if key == "contract":
        return at_deal(state, max(1, read_number(text, len(state.rules["contract.deals"]))) - 1)
    scores = list(state.standings.scores)
    for each, score in by_name(state.players, text).items():
        size = read_number(score.removeprefix("-"), HIGHEST_SCORE)
        scores[each] = -size if score.startswith("-") else size
        if state.rules.scope("standing").reckon("is_out", Record(score=scores[each])):
            problem = f"{state.players[each]} would be out with that score"
            raise InputError(f"{problem}; leave them out of the players")
    return state._replace(standings=state.standings.with_scores(scores))


def _seats_named(players: Sequence[str], text: str) -> Iterator[int]:
    for name in re.split("[,;]", text):
        names = re.split(" and | & ", name) if find_seat(players, name) is None else [name]
        yield from (seat_of(players, each) for each in names)
