"""Set up a freshly dealt hand from a record's position lines."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kaluki.card_reading import read_cards
from kaluki.cards import DECK, MOST_CARDS, NAMES, UNSEEN, Cards, is_wild, spell, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import put
from kaluki.games.rummy import state as rummy
from kaluki.games.rummy.deal import begin_without_drawing
from kaluki.games.rummy.melds import TableJudge
from kaluki.games.rummy.opening import contract_for
from kaluki.games.rummy.pack import require_supply, whole_pack
from kaluki.games.rummy.rows import Moment
from kaluki.games.stops import state as stops
from kaluki.games.stops.engine import await_lead, begin_round
from kaluki.games.stops.sequences import Position, require_a_stop
from kaluki.games.stops.spare import may_take_spare
from kaluki.records.lines import Line, by_name, read_number, seat_of
from kaluki.rulesets.limits import HIGHEST_SCORE, MOST_COINS

_RUMMY_KEYS = ("hand", "table", "opened", "discards", "stock", "turn", "scores", "contract")
_MOST_COINS_IN_ONE_PLACE = MOST_COINS // 40  # so that all together stay within the limit
_STOPS_KEYS = ("hand", "spare", "coins", "board", "leader", "after")


def _keyed(
    state: Any, lines: Sequence[Line], keys: Sequence[str]
) -> Iterator[tuple[Line, str, int]]:
    """Each line with its key, and the seat that `hand` and `table` name."""
    seen = set()
    for line in lines:
        key, _, name = line.head.partition(" ")
        with line.place:
            if state.seed is not None:
                raise InputError("a record with a seed deals its own cards, and takes no position")
            if key not in keys:
                raise InputError(
                    f"{quote(key)} is no part of a position in this game", suggest(key, keys)
                )
            if bool(name) != (key in ("hand", "table")):
                raise InputError(f"write `{key}{'' if name else ' NAME'}:`")
            if key != "table" and line.head in seen:
                raise InputError(f"{quote(line.head)} is given twice")
            seat = seat_of(state.players, name) if name else 0
        seen.add(line.head)
        yield line, key, seat


def _cards_or_unseen(text: str) -> Cards:
    if size := re.fullmatch(r"(?i)(\d+) cards?", text):
        return (UNSEEN,) * read_number(size[1], MOST_CARDS)
    cards = tuple(map(unpinned, read_cards(text.replace("?", " "))))
    return (UNSEEN,) * text.count("?") + cards


def set_up_rummy(state: rummy.State, lines: Sequence[Line]) -> rummy.State:
    if not lines:
        return state
    rules, stock, given, starter = state.rules, None, {}, state.seat
    for line, key, seat in _keyed(state, lines, _RUMMY_KEYS):
        with line.place:
            if key == "stock":
                stock = read_number(line.rest.lower().removesuffix("cards"), len(whole_pack(rules)))
            elif key == "hand":
                given[seat] = _cards_or_unseen(line.rest)
                if not 0 < len(given[seat]) < MOST_CARDS or state.standings.out[seat]:
                    raise InputError(
                        f"a hand holds 1 to {MOST_CARDS - 1} cards, and "
                        "a player who is out has none"
                    )
                state = state._replace(hands=put(state.hands, seat, given[seat]))
            else:
                state = _rummy_line(state, key, seat, line.rest)
            require_supply(rules, state.all_cards)
    # A hand that nobody saw is taken to be as large as it could be.
    dealt, hands = contract_for(rules, state.standings.deal_number).cards, list(state.hands)
    for seat in set(state.standings.playing) - set(given):
        hands[seat] = (UNSEEN,) * dealt
    is_first_turn = state.turn is not None and state.seat == starter and not state.opened
    if is_first_turn and starter not in given:
        hands[starter] += (UNSEEN,)
    state = state._replace(hands=tuple(hands), stock=(), phase="draw", turn=None)
    if state.opened:  # then play has begun, and we do not take the round for the first
        state = state._replace(rounds=(Moment().round,) * len(hands))
    room = len(whole_pack(rules)) - len(state.all_cards)
    unsized = dealt * (len(state.standings.playing) - len(given))
    if (stock or 0) > room + unsized:
        with lines[-1].place:
            raise InputError("the position has more cards than the pack")
    state = state._replace(stock=(UNSEEN,) * (max(room, 0) if stock is None else stock))
    return begin_without_drawing(state) if is_first_turn else state


def _rummy_line(state: rummy.State, key: str, seat: int, text: str) -> rummy.State:
    if key == "table":
        for cards in re.split(r"[/|]", text):
            meld, *others = state.rules.part(TableJudge).table_readings(read_cards(cards))
            if others:
                hint = f"Pin its jokers, as in {spell(meld.cards)} or {spell(others[0].cards)}."
                raise InputError(f"{quote(cards.strip())} can be read in more than one way", hint)
            state = state._replace(table=(*state.table, meld), owners=(*state.owners, seat))
        return state._replace(opened=state.opened | {seat}, has_laid=state.has_laid | {seat})
    if key == "opened":
        seats = {seat_of(state.players, name) for name in re.split("[,;]", text)}
        return state._replace(opened=state.opened | seats, has_laid=state.has_laid | seats)
    if key == "discards":
        return state._replace(discards=_cards_or_unseen(text) or (UNSEEN,))
    if key == "turn":
        if state.standings.out[seat_of(state.players, text)]:
            raise InputError(f"{text} is out of the match")
        return state._replace(seat=seat_of(state.players, text))
    if key == "contract":
        deals = max(1, read_number(text, len(state.rules["contract.deals"]))) - 1
        return state._replace(standings=state.standings._replace(deals=deals))
    scores = list(state.standings.scores)
    for each, score in by_name(state.players, text).items():
        scores[each] = read_number(score, HIGHEST_SCORE)
        if state.rules.scope("standing").reckon("is_out", Record(score=scores[each])):
            raise InputError(
                f"{state.players[each]} would be out with that score; leave them out of the players"
            )
    return state._replace(standings=state.standings._replace(scores=tuple(scores)))


def check_deck(cards: Sequence[int]) -> None:
    for card in cards:
        if is_wild(card):
            raise InputError("this game has no jokers", code="impossible")
        if cards.count(card) > 1:
            raise InputError(
                f"{NAMES[card]} is there twice, and the deck has one", code="impossible"
            )


def set_up_stops(state: stops.State, lines: Sequence[Line]) -> stops.State:
    given: dict[str, Any] = {"spare": ()}
    hands: dict[int, Cards] = {}
    for line, key, seat in _keyed(state, lines, _STOPS_KEYS):
        with line.place:
            if key == "hand":
                hands[seat] = read_cards(line.rest)
            elif key in ("coins", "board"):
                names = state.players if key == "coins" else list(state.bank.board)
                balances, first = (
                    list(state.bank.balances),
                    len(state.players) if key == "board" else 0,
                )
                for i, coins in by_name(names, line.rest).items():
                    balances[first + i] = read_number(coins, _MOST_COINS_IN_ONE_PLACE)
                state = state._replace(bank=state.bank._replace(balances=tuple(balances)))
            else:
                given[key] = (
                    seat_of(state.players, line.rest) if key == "leader" else read_cards(line.rest)
                )
            if len(given.get("after", "?")) != 1:
                raise InputError("`after:` takes the one card that stopped play")
            seen = [
                *(c for hand in hands.values() for c in hand),
                *given["spare"],
                *given.get("after", ()),
            ]
            check_deck(seen)
    if state.seed is not None:
        return state
    if lacking := [state.players[seat] for seat in sorted(state.seated) if not hands.get(seat)]:
        hint = (
            "The cards follow by themselves, so every hand is "
            f"needed: add `hand {lacking[0]}: CARDS`."
        )
        raise InputError(f"{lacking[0]}'s hand is missing", hint)
    if dropped := [state.players[seat] for seat in hands if seat not in state.seated]:
        raise InputError(f"{dropped[0]} has dropped out, and so has no hand")
    held = tuple(hands.get(seat, ()) for seat in range(len(state.players)))
    state = state._replace(hands=held, spare=given["spare"], aside=())
    state = state._replace(aside=tuple(card for card in DECK if card not in state.all_cards))
    if "leader" in given:
        (after,) = given.get("after", [None])
        position = Position(state.rules, state.hands, given["leader"], after=after)
        require_a_stop(position)
        return await_lead(state, position)
    if "after" in given:
        raise InputError("`after:` needs a `leader:` line too")
    if may_take_spare(state.rules) and not state.spare:
        raise InputError("the spare hand is missing", "Add `spare: CARDS`.")
    return begin_round(state)
