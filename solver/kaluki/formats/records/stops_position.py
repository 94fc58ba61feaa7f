"""Set up a freshly dealt Caliente round from a record's position lines."""

from collections.abc import Iterator, Sequence
from typing import Never

from kaluki.card_reading import read_cards
from kaluki.cards import DECK, NAMES, UNSEEN, Cards, has_joker
from kaluki.errors import InputError
from kaluki.formats.lines import Line, read_number
from kaluki.formats.names import by_name, seat_of
from kaluki.formats.records.position_lines import MistakesByLine, keyed
from kaluki.games.mistake_handler import FAULTY_PACK, MISDEAL, SeenMistake
from kaluki.games.stops.engine import await_lead, begin_round
from kaluki.games.stops.sequences import Position, require_a_stop
from kaluki.games.stops.spare import may_take_spare
from kaluki.games.stops.state import State, with_hands
from kaluki.rulesets.limits import MOST_COINS
from kaluki.wording import count, listed

_MOST_COINS_IN_ONE_PLACE = MOST_COINS // 40  # All together then stay within the limit.
_KEYS = ("hand", "spare", "coins", "board", "leader", "after")


def set_up(state: State, lines: Sequence[Line]) -> tuple[State, MistakesByLine]:
    mistakes: MistakesByLine = []
    spare, after, leader = Cards(), Cards(), None
    hands: dict[int, Cards] = {}
    for line, key, seat in keyed(state, lines, _KEYS):
        with line.place:
            if key == "hand":
                hands[seat] = read_cards(line.rest)
            elif key in ("coins", "board"):
                names = state.players if key == "coins" else list(state.bank.board)
                balances = list(state.bank.balances)
                first = len(state.players) if key == "board" else 0
                for i, coins in by_name(names, line.rest).items():
                    balances[first + i] = read_number(coins, _MOST_COINS_IN_ONE_PLACE)
                state = state._replace(bank=state.bank._replace(balances=tuple(balances)))
            elif key == "leader":
                leader = seat_of(state.players, line.rest)
                if leader not in state.seated:
                    raise InputError(f"{state.players[leader]} has no hand, and so cannot lead")
            elif key == "spare":
                spare = read_cards(line.rest)
            elif len(after := read_cards(line.rest)) != 1:
                raise InputError("`after:` takes the one card that stopped play")
            seen = [*(card for hand in hands.values() for card in hand), *spare, *after]
            if has_joker((*seen, UNSEEN)):
                raise InputError("this game has no jokers", code="impossible")
            if not mistakes and (twice := [card for card in seen if seen.count(card) > 1]):
                words = f"{NAMES[twice[0]]} is there twice, and the deck has one."
                mistakes.append((line, SeenMistake(FAULTY_PACK, None, words=words)))
    if state.seed is not None:
        return state, mistakes
    if lacking := [state.players[seat] for seat in sorted(state.seated) if not hands.get(seat)]:
        hint = "The cards follow by themselves, so every hand is needed: add `hand {}: CARDS`."
        raise InputError(f"{lacking[0]}'s hand is missing", hint.format(lacking[0]))
    if dropped := [state.players[seat] for seat in hands if seat not in state.seated]:
        raise InputError(f"{dropped[0]} has dropped out, and so has no hand")
    held = tuple(hands.get(seat, ()) for seat in range(len(state.players)))
    state = with_hands(state, held, spare)
    if leader is not None:
        position = Position(state.rules, held, leader, after=after[0] if after else None)
        require_a_stop(position)
        return await_lead(state, position), mistakes
    if after:
        raise InputError("`after:` needs a `leader:` line too")
    if may_take_spare(state.rules) and not state.spare:
        raise InputError("the spare hand is missing", "Add `spare: CARDS`.")
    return begin_round(state), mistakes + [(lines[-1], each) for each in _dealt_unevenly(state)]


def _dealt_unevenly(state: State) -> Iterator[SeenMistake[Never]]:
    """Yield any misdeal. Hands that leave out some of the deck are taken for a part of a deal."""
    sizes = {seat: len(state.hands[seat]) for seat in state.seated}
    whole = len(DECK) - state.rules["deal.out_of_play"]
    dealt = sum(sizes.values()) + len(state.spare)
    if dealt > whole:
        words = f"{count(dealt, 'card')} are dealt, and there should be {whole}."
        yield SeenMistake(MISDEAL, None, words=words)
    elif dealt == whole and max(sizes.values()) - min(sizes.values()) > 1:
        held = listed(f"{state.players[seat]} {size}" for seat, size in sizes.items())
        yield SeenMistake(MISDEAL, None, words=f"The hands are of unequal sizes: {held}.")
