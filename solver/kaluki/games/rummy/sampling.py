"""Fill in the cards that a seat cannot see, in a way that agrees with all that it has seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from kaluki.cards import JOKER, UNSEEN, Card, Cards, is_wild, unpinned
from kaluki.errors import Undecided
from kaluki.games.codec import cards_of
from kaluki.games.rummy.events import HandsCounted, KnownCardDrawn, WentOut
from kaluki.games.rummy.likely_melds import cards_of_likely_melds
from kaluki.games.rummy.moves import Add, Allow, Call, Discard, Draw, Lay, RummyMove, Swap, Take
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.scores.standings import HandResult
from kaluki.games.rummy.search.look_ahead import can_finish
from kaluki.games.rummy.state import Ending, State
from kaluki.games.rummy.turns.turn import Turn, Written
from kaluki.games.state import Sight

_TRIES_AT_THE_PAST, _MOST_TRIES, _PLAIN_TRIES = 200, 20_000, 10
RummySight = Sight[State, RummyMove]


class _HandChange(NamedTuple):
    """A hand change is what one move did to one seat's hand."""

    seat: int
    played: Cards = ()
    gained: Cards = ()  # Every player saw these cards go into the hand.
    drawn: int = 0


class _Unknown(NamedTuple):
    """A group of unknown cards holds unseen cards that are all equally likely in each place."""

    cards: Counter[Card]
    held: list[int]  # Each seat holds so many of the cards, and the rest are in the stock.


def sample(sight: RummySight, seed: int) -> State:
    state, chance = sight.state, Random(f"{seed}:sample")
    known, groups = _what_is_known(sight, chance)
    turn = state.unseen_turn
    for number in range(_MOST_TRIES):
        wanted: Cards = ()
        if turn and number >= _PLAIN_TRIES:
            unseen = sum((group.cards for group in groups), Counter[Card]())
            wanted = cards_of_likely_melds(turn, known[state.in_turn], unseen, chance)
        hands, stock = _dealt(sight, known, groups, wanted, chance)
        own_turn = _with_hand(turn, hands[state.in_turn]) if turn else state.turn
        if not (turn and own_turn) or can_finish(own_turn):
            filled = state._replace(hands=hands, stock=stock, turn=own_turn, unseen_turn=None)
            return filled._replace(seed=seed, ending=_ending(sight, hands))
    raise Undecided(f"no hand was found with which {state.players[state.in_turn]} can end the turn")


def _hand_changes(sight: RummySight) -> Iterator[_HandChange]:
    """Yield what each move of the history did to a hand."""
    caller, freed = 0, _jokers_freed(sight)
    for at, (seat, move, events) in enumerate(sight.history):
        cards = tuple(map(unpinned, cards_of(move)))
        known = tuple(event.card for event in events if isinstance(event, KnownCardDrawn))
        caller = seat if isinstance(move, Call) else caller
        if isinstance(move, Allow):
            gained = (move.shown, *known) if move.shown else known
            drawn = sight.state.rules["call.extra_cards"] - len(known)
            yield _HandChange(caller, gained=gained, drawn=drawn)
        elif isinstance(move, Lay | Add | Swap | Discard):
            yield _HandChange(seat, played=cards, gained=(JOKER,) * freed[at])
        elif isinstance(move, Draw):
            yield _HandChange(seat, gained=known, drawn=1 - len(known))
        else:
            yield _HandChange(seat, gained=cards if isinstance(move, Take) else ())


def _jokers_freed(sight: RummySight) -> Counter[int]:
    """Count the jokers that each swap freed, by the swap's index in the history."""
    moves = [made.move for made in sight.history]
    lays, freed = [move for move in moves if isinstance(move, Lay)], Counter[int]()
    for index, (lay, meld) in enumerate(zip(lays, sight.state.table, strict=False)):
        changes = {
            at: m for at, m in enumerate(moves) if isinstance(m, Add | Swap) and m.meld == index
        }
        put_in = [card for move in (lay, *changes.values()) for card in move.cards]
        swaps = {at: move for at, move in changes.items() if isinstance(move, Swap)}
        more = sum(map(is_wild, put_in)) - sum(map(is_wild, meld.cards)) - len(swaps)
        for at, swap in swaps.items():
            freed[at] = 1 + max(0, min(more, len(swap.cards) - 1))
            more -= freed[at] - 1
    return freed


def _unseen_in(state: State) -> Counter[Card]:
    return Counter(whole_pack(state.rules)) - Counter(map(unpinned, state.all_cards))


def _seen_to_be_held(changes: Iterable[_HandChange], state: State) -> list[Counter[Card]]:
    """Return the hidden cards that each seat was seen to pick up, and has not played since."""
    known = [Counter[Card]() for _ in state.players]
    for seat, played, gained, _ in changes:
        known[seat] = known[seat] - Counter(played) + Counter(gained)
    unseen = _unseen_in(state)
    for seat, hand in enumerate(state.hands):
        known[seat] = Counter([*(known[seat] & unseen).elements()][: hand.count(UNSEEN)])
        unseen -= known[seat]
    return known


def _all_alike(state: State, known: Sequence[Counter[Card]]) -> _Unknown:
    held = [hand.count(UNSEEN) - known[seat].total() for seat, hand in enumerate(state.hands)]
    return _Unknown(_unseen_in(state) - sum(known, Counter[Card]()), held)


def _what_is_known(sight: RummySight, chance: Random) -> tuple[list[Counter[Card]], list[_Unknown]]:
    changes = list(_hand_changes(sight))
    known = _seen_to_be_held(changes, sight.state)
    now = _all_alike(sight.state, known)
    for _ in range(_TRIES_AT_THE_PAST if sight.state.shuffles > sight.earlier.shuffles else 0):
        groups = _since_the_reshuffle(sight, changes, chance)
        # A record's mistakes can move cards in ways that its moves do not show.
        if groups and groups[0].cards + groups[1].cards == now.cards:
            held = [old + new for old, new in zip(*(g.held for g in groups), strict=True)]
            if held == now.held:
                return known, groups
    return known, [now]


def _since_the_reshuffle(
    sight: RummySight, changes: Sequence[_HandChange], chance: Random
) -> list[_Unknown]:
    """Follow the cards that were in the hands, and the discards that became the stock.

    A card that is played may have been of either group. Return no groups if a guess proves wrong.
    """
    earlier, since = sight.earlier, changes[sight.moves_by_then :]
    known = _seen_to_be_held(changes[: sight.moves_by_then], earlier)
    pile = earlier.discards[: -1 - len(since[0].gained)]
    groups = [_all_alike(earlier, known), _Unknown(Counter(pile), [0] * len(known))]
    own = [each for each in since if each.seat == sight.seat]
    drawn = Counter(sum((each.played for each in own), sight.state.hands[sight.seat]))
    drawn -= Counter(sum((each.gained for each in own), earlier.hands[sight.seat]))
    for card in drawn.elements():
        groups[groups[1].cards[card] > 0].cards[card] -= 1
    in_stock = [len(earlier.stock), len(pile)]
    for seat, played, gained, draws in since:
        for _ in range(min(draws, sum(in_stock))):
            which = 0 if in_stock[0] else 1
            in_stock[which] -= 1
            groups[which].held[seat] += seat != sight.seat
        for card in played if seat != sight.seat else ():
            if known[seat][card]:
                known[seat][card] -= 1
                continue
            odds = [g.cards[card] * g.held[seat] / max(g.cards.total(), 1) for g in groups]
            if not any(odds):
                return []
            (group,) = chance.choices(groups, odds)
            group.cards[card] -= 1
            group.held[seat] -= 1
        known[seat].update(gained)
    return groups


def _dealt(
    sight: RummySight,
    known: Sequence[Counter[Card]],
    groups: Sequence[_Unknown],
    wanted: Cards,
    chance: Random,
) -> tuple[tuple[Cards, ...], Cards]:
    """Return the hands and the stock. The player in turn gets what it can of the `wanted` cards."""
    state, stock, wishes = sight.state, list[Card](), Counter(wanted)
    hands = [list(each.elements()) for each in known]
    for cards, held in groups:
        granted = Counter([*(wishes & cards).elements()][: held[state.in_turn]])
        wishes -= granted
        hands[state.in_turn] += granted.elements()
        rest = sorted((cards - granted).elements())
        chance.shuffle(rest)
        for seat, number in enumerate(held):
            number -= granted.total() if seat == state.in_turn else 0
            hands[seat] += (rest.pop() for _ in range(number))
        stock += rest
    hands[sight.seat] = list(state.hands[sight.seat])
    return tuple(map(tuple, hands)), state.stock if state.stock_is_known else tuple(stock)


def _with_hand(turn: Turn, hand: Cards) -> Turn:
    """Put a sampled hand into another seat's turn, and into that turn's earlier steps."""
    if not turn.written:
        return turn._replace(hand=hand)
    start, moves = turn.written
    now, then = (Counter(unpinned(c) for m in t.table for c in m.cards) for t in (turn, start))
    earlier = tuple((Counter(hand) + now - then).elements())
    return turn._replace(hand=hand, written=Written(start._replace(hand=earlier), moves))


def _ending(sight: RummySight, hands: tuple[Cards, ...]) -> Ending | None:
    for event in (event for made in sight.history for event in made.events):
        if isinstance(event, WentOut):
            return Ending(sight.state.standings, HandResult(event.seat, hands, event.is_kaluki))
        if isinstance(event, HandsCounted):
            return Ending(sight.state.standings, HandResult(None, hands))
    return None
