"""Script a hand of Kaluki, with wrong moves on the way."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from kaluki.cards import JOKER, has_joker, names, unpinned
from kaluki.crosscheck.cases import script
from kaluki.crosscheck.cases.case import GAME, TURN_SCOPES, Requests
from kaluki.crosscheck.cases.deals import rummy_deal
from kaluki.crosscheck.cases.plays import Builder, at_deal, deals_of
from kaluki.crosscheck.cases.rummy import row
from kaluki.crosscheck.cases.script import move_request
from kaluki.crosscheck.cases.wrong_turns import WRONG_TURNS, up_to_a_refusal, wrong_turn
from kaluki.games.codec import cards_of
from kaluki.games.moves import Refusal
from kaluki.games.rummy.bots import plain
from kaluki.games.rummy.given_cards import apply_given, cards_drawn
from kaluki.games.rummy.melds.changes import add_cards
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.moves import Add, Allow, Call, Discard, Draw, Lay, RummyMove, Swap, Take
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.search.legal_moves import candidate_lays
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import Turn, without
from kaluki.operations.fields import Json
from kaluki.operations.services.start import SERVICE, started
from kaluki.rulesets.ruleset import RuleSet

_MOVES_TO_EMPTY_A_STOCK = 450
_WHOLE_HANDS, _TRIES = 4, 50
_WRONG_MOVES = ("draw", "take", "discard", "meld", "add", "swap", "out of turn")
# A game has one kind of wrong move or none, so that one bug does not end them all.
_WRONG_BY_GAME = ("", "", "", *_WRONG_MOVES, *WRONG_TURNS)


def scripted(rules: RuleSet, chance: Random, players: int, number: int, with_jokers: bool) -> Json:
    start = rummy_deal(Builder(rules, chance), players, with_jokers, number % 3 == 0)
    wrong = _WRONG_BY_GAME[number % len(_WRONG_BY_GAME)]
    writer = _MoveScript(chance, wrong, is_idle=number % 24 == 9, is_plain=number % 2 == 0)
    return {"op": GAME, "start": start, "moves": list(writer.moves(_started(rules, start)))}


def _started(rules: RuleSet, start: Json) -> State:
    state = started(rules, SERVICE.reader.read(start))
    assert isinstance(state, State)
    return state


def whole_hands(rules: RuleSet, seed: int) -> Requests:
    builder = Builder(rules, Random(f"{seed}:whole hand"))
    games = filter(None, (_whole_hand(builder) for _ in range(_TRIES)))
    return (("a whole hand laid", game) for game in islice(games, _WHOLE_HANDS))


def _whole_hand(builder: Builder) -> Json | None:
    """Make a game in which the first player lays every card, and so has none to discard."""
    players, deal = builder.rules["players.min"], builder.chance.choice(deals_of(builder.rules))
    rules = builder.rules.for_players(players)
    melds = builder.opening_of(deal, with_jokers=False)
    size = contract_for(rules, deal).cards
    while (room := size + 1 - sum(map(len, melds))) >= (least := rules["run.min_size"]):
        melds.append(builder.meld_of("run", 0, room - least if room < 2 * least else 0))
    pack, lacking = without(whole_pack(rules), own := sum(melds, ()))
    if room or lacking:
        return None
    pack = tuple(card for card in builder.chance.sample(pack, len(pack)) if card != JOKER)
    draws = rules["deal.first_turn"] == "draws"
    hands = [own[: size + (not draws)], *(pack[i * size :][:size] for i in range(players - 1))]
    rest, upcards = pack[(players - 1) * size :], int(rules["deal.upcard"])
    start = {
        "op": "start",
        "hands": list(map(names, hands)),
        "dealer": players - 1 if rules["deal.starts"] == "left" else 0,
        **at_deal(rules, deal),
        "stock": names(own[len(hands[0]) :] + rest[upcards:]),
        "discards": names(rest[:upcards]),
    }
    wanted: list[RummyMove] = [Draw(own[-1])] if draws else []
    moves, _ = up_to_a_refusal(_started(builder.rules, start), [*wanted, *map(Lay, melds)])
    return {"op": GAME, "start": start, "moves": [move_request(0, move) for move in moves]}


class _MoveScript:
    """A plain script keeps to the commonest moves, and an idle one only draws and discards."""

    def __init__(self, chance: Random, wrong: str, is_idle: bool, is_plain: bool) -> None:
        self._chance, self._wrong, self._is_idle, self._is_plain = chance, wrong, is_idle, is_plain
        self._was_in_a_turn = False

    def moves(self, state: State) -> Iterator[Json]:
        for _ in range(_MOVES_TO_EMPTY_A_STOCK if self._is_idle else script.MOST_MOVES):
            if state.hand_is_over:
                return
            if self._wrong in WRONG_TURNS and (last_turn := self._wrong_turn(state)):
                yield from (move_request(state.in_turn, move) for move in last_turn)
                return
            may_slip = self._wrong in _WRONG_MOVES and not self._is_idle
            if may_slip and self._chance.random() < script.CHANCE_OF_A_WRONG_MOVE:
                tried = self._wrong_moves(state)
                yield from [move_request(*m) for m in tried if _is_plainly_wrong(state, *m)][:1]
            for seat, move in self._choices(state):
                if isinstance(after := apply_given(state, seat, move, ()), State):
                    break
            else:
                return
            drawn = cards_drawn(state, after, move)[1] if isinstance(move, Draw | Allow) else ()
            yield move_request(seat, move, drawn)
            state = after

    def _wrong_turn(self, state: State) -> list[RummyMove]:
        has_just_drawn, self._was_in_a_turn = not self._was_in_a_turn, bool(state.turn)
        return wrong_turn(state, self._wrong) if state.turn and has_just_drawn else []

    def _choices(self, state: State) -> Iterator[tuple[int, RummyMove]]:
        """Yield the moves that may come next, the most wanted first. Some may be illegal."""
        is_lively = not (self._is_plain or self._is_idle)
        if is_lively and state.to_act != state.in_turn and self._chance.random() < 0.3:
            yield self._chance.choice(state.callers), Call()
        if is_lively and not state.turn and self._chance.random() < 0.4:
            yield state.in_turn, Take(*state.discards[-1:])
        yield state.in_turn, Allow()
        if state.turn:
            yield from self._plays(state._replace(phase="meld", callers=()), state.turn)
        else:
            yield state.in_turn, Draw()

    def _plays(self, state: State, turn: Turn) -> Iterator[tuple[int, RummyMove]]:
        """Yield ways to go on with a turn, the most wanted first. Some may be illegal."""
        if not self._is_idle:
            planned = plain.choose(state, self._chance)
            others = [] if isinstance(planned, Discard) else candidate_lays(turn)
            swaps = [move for move in others if isinstance(move, Swap)]
            wanted = *swaps, planned, *sorted(others, key=lambda move: len(move.cards))
            if isinstance(planned, Discard) or self._chance.random() < 0.9:
                yield from ((state.in_turn, m) for m in wanted if _has_one_meaning(state, m))
        yield from ((state.in_turn, Discard(card)) for card in reversed(turn.hand))

    def _wrong_moves(self, state: State) -> Iterator[tuple[int, RummyMove]]:
        chance, seat = self._chance, state.in_turn
        hand = chance.sample(state.hands[seat], len(state.hands[seat]))
        if self._wrong == "out of turn":
            other = script.another_seat(seat, len(state.players), chance)
            if state.turn and state.rules["call.limit"]:
                yield other, Call()
            yield from ((other, Draw(card)) for card in state.stock[-1:])
            yield from ((other, Discard(card)) for card in state.hands[other][:1])
        elif self._wrong == "discard":
            yield from ((seat, Discard(card)) for card in script.cards_to_misplay(hand, chance))
        elif self._wrong == "meld":
            if naturals := tuple(card for card in hand if card != JOKER):
                yield seat, Lay(row(naturals[:3]))
        elif self._wrong in ("add", "swap"):
            kind = Add if self._wrong == "add" else Swap
            for at in chance.sample(range(len(state.table)), min(len(state.table), 1)):
                yield from ((seat, kind((card,), at)) for card in hand[:3] if card != JOKER)
        elif self._wrong == "draw":
            yield from ((seat, Draw(card)) for card in state.stock[-1:])
        else:
            yield from ((seat, Take(card)) for card in state.discards[-1:])


def _is_plainly_wrong(state: State, seat: int, move: RummyMove) -> bool:
    """Tell whether a program must refuse the move at once, and may not wait for the discard."""
    refusal = apply_given(state, seat, move, cards_of(move))
    if not isinstance(refusal, Refusal):
        return False
    scopes = {breach.clause.scope for breach in refusal.breaches}
    return isinstance(move, Discard) or scopes.isdisjoint(TURN_SCOPES)


def _has_one_meaning(state: State, move: RummyMove) -> bool:
    """Tell whether every program must read the move alike, even unpinned and in any order."""
    cards = tuple(map(unpinned, cards_of(move)))
    if isinstance(move, Lay):
        return len(state.rules.part(MeldJudge).judge(cards).readings) == 1
    if isinstance(move, Swap) and state.turn:  # A joker of one's own may pass for the freed one.
        return not (
            has_joker(state.turn.hand) or any(has_joker(m.cards) for m in state.turn.new_melds)
        )
    if not isinstance(move, Add):
        return True
    if state.turn and state.turn.changes.swapped_out and move.meld >= len(state.turn.own):
        return False  # Not every program takes this for laying the joker in a new meld.
    ways = [add_cards(state.rules, state.table[move.meld], cards, False, n) for n in (0, 1)]
    results = {way.after for way in ways if not way.breaches}
    return len(cards) == 1 and move.below is None and len(results) == 1
