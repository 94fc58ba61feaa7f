"""Whole games: a stacked deal, its moves, and wrong ones on the way."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from kaluki.cards import DECK, JOKER, names, unpinned
from kaluki.crosscheck.cases import wrong_turns
from kaluki.crosscheck.cases.case import GAME, TURN_SCOPES
from kaluki.crosscheck.cases.deals import rummy_deal, stops_deal
from kaluki.crosscheck.cases.plays import Builder, at_deal, deals_of
from kaluki.games.moves import Move, Refusal
from kaluki.games.rummy import state as rummy
from kaluki.games.rummy.melds.changes import add_cards
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.pack import at_table, whole_pack
from kaluki.games.rummy.search.legal_moves import candidate_lays
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import without
from kaluki.games.stops import state as stops
from kaluki.operations.fields import Json
from kaluki.operations.registry import service
from kaluki.operations.services.start import started
from kaluki.operations.services.whole_game import made
from kaluki.play.games import State, engine_for
from kaluki.rulesets.ruleset import RuleSet

_GAMES, _MOST_MOVES, _MOVES_TO_EMPTY_A_STOCK = 65, 50, 450
_WHOLE_HANDS, _TRIES = 4, 50
# One kind to a game, and many games have none, so that one bug does not end them all.
_WRONG_MOVES = {
    "rummy": (
        "",
        "",
        "",
        "draw",
        "take",
        "discard",
        "meld",
        "add",
        "swap",
        "out of turn",
        *wrong_turns.KINDS,
    ),
    "stops": ("", "", "lead", "out of turn", "bet"),
}


def requests(
    rules: RuleSet, seed: int, with_jokers: bool, thorough: bool
) -> Iterator[tuple[str, Json]]:
    for number in range(_GAMES * (5 if thorough else 1)):
        chance, kinds = Random(f"{seed}:game:{number}"), _WRONG_MOVES[rules.game.name]
        fewest = rules["players.min"]
        players = min(fewest + number % 3, rules["players.max"])
        is_idle = rules.game.name == "rummy" and number % 24 == 9
        if rules.game.name == "rummy":
            start = rummy_deal(Builder(rules, chance), players, with_jokers, number % 3 == 0)
        else:
            start = stops_deal(rules, chance, players)
        player = _Player(chance, kinds[number % len(kinds)], is_idle, is_plain=number % 2 == 0)
        state = started(rules, service("start").reader.read(start))
        yield "a whole game", {"op": GAME, "start": start, "moves": list(player.moves(state))}
    if rules.game.name == "rummy":
        builder = Builder(rules, Random(f"{seed}:whole hand"))
        games = filter(None, (_whole_hand(builder) for _ in range(_TRIES)))
        yield from (("a whole hand laid", game) for game in islice(games, _WHOLE_HANDS))


def _whole_hand(builder: Builder) -> Json | None:
    """The first player lays every card, and so has none to discard."""
    players, deal = builder.rules["players.min"], builder.chance.choice(deals_of(builder.rules))
    rules, melds = at_table(builder.rules, players), builder.opening_of(deal, with_jokers=False)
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
    state = started(builder.rules, service("start").reader.read(start))
    assert isinstance(state, rummy.State)
    first = [Move("draw", own[-1:], seat=0)] if draws else []
    moves, _ = wrong_turns.up_to_a_refusal(state, [*first, *(Move("meld", m) for m in melds)])
    return {"op": GAME, "start": start, "moves": list(map(_as_request, moves))}


class _Player:
    """`is_plain` keeps to the commonest moves. `is_idle` only draws and discards."""

    def __init__(self, chance: Random, wrong: str, is_idle: bool, is_plain: bool) -> None:
        self._chance, self._wrong, self._is_idle, self._is_plain = chance, wrong, is_idle, is_plain
        self._was_in_a_turn = False

    def moves(self, state: State) -> Iterator[Json]:
        for _ in range(_MOVES_TO_EMPTY_A_STOCK if self._is_idle else _MOST_MOVES):
            if state.phase in ("between", "closing", "over"):
                return
            if self._wrong in wrong_turns.KINDS:
                if last_turn := self._wrong_turn(state):
                    yield from map(_as_request, last_turn)
                    return
            elif self._wrong and not self._is_idle and self._chance.random() < 0.3:
                wrong = (
                    each for each in self._wrong_moves(state) if _is_plainly_wrong(state, each)
                )
                yield from (_as_request(each) for each in list(wrong)[:1])
            tried = ((move, made(state, move)) for move in self._choices(state))
            move, after = next(
                ((m, s) for m, s in tried if not isinstance(s, Refusal)), (None, state)
            )
            if not move or isinstance(after, Refusal):
                return
            yield _as_request(_with_cards_drawn(move, state, after))
            state = after

    def _wrong_turn(self, state: State) -> list[Move]:
        assert isinstance(state, rummy.State)
        has_just_drawn, self._was_in_a_turn = not self._was_in_a_turn, bool(state.turn)
        return wrong_turns.wrong_turn(state, self._wrong) if state.turn and has_just_drawn else []

    def _choices(self, state: State) -> Iterator[Move]:
        """The most wanted first. Some may be illegal."""
        chance, engine = self._chance, engine_for(state.rules)
        if isinstance(state, stops.State):
            if self._is_plain:
                yield from (Move(verb, seat=state.to_act) for verb in ("keep", "check"))
            yield engine.choose(state, chance)
        elif not state.turn:
            yield from self._draws(state)
        else:
            yield from (move._replace(seat=state.seat) for move in self._plays(state))

    def _draws(self, state: rummy.State) -> Iterator[Move]:
        is_lively = not (self._is_plain or self._is_idle)
        if is_lively and state.phase == "draw" and state.callers and self._chance.random() < 0.3:
            yield Move("call", seat=self._chance.choice(state.callers))
        if is_lively and self._chance.random() < 0.4:
            yield Move("take", state.discards[-1:], seat=state.seat)
        yield from (Move(verb, seat=state.seat) for verb in ("allow", "draw"))

    def _plays(self, state: rummy.State) -> Iterator[Move]:
        assert state.turn
        hand = state.turn.hand
        if not self._is_idle:
            planned = engine_for(state.rules).choose(state, self._chance)
            others = candidate_lays(state.turn) if planned.verb != "discard" else []
            swaps = [move for move in others if move.verb == "swap"]
            lays = sorted(others, key=lambda move: len(move.cards))
            for move in (
                (*swaps, planned, *lays)
                if planned.verb == "discard" or self._chance.random() < 0.9
                else ()
            ):
                if _has_one_meaning(state, move):
                    yield move
        yield from (Move("discard", (card,)) for card in reversed(hand))

    def _wrong_moves(self, state: State) -> Iterator[Move]:
        chance, players = self._chance, len(state.players)
        seat = state.seat if isinstance(state, rummy.State) else state.to_act
        hand = chance.sample(state.hands[seat], len(state.hands[seat]))
        strangers = (card for card in DECK if card not in hand)
        if self._wrong == "out of turn":
            other = (seat + chance.randrange(1, players)) % players
            if isinstance(state, rummy.State):
                yield from (Move("draw", (card,), seat=other) for card in state.stock[-1:])
            else:
                yield Move("check", seat=other)
            yield Move(
                "discard" if isinstance(state, rummy.State) else "lead",
                state.hands[other][:1],
                seat=other,
            )
        elif self._wrong in ("discard", "lead"):
            cards = [*hand, next(strangers)] if chance.random() < 0.7 else [next(strangers)]
            yield from (Move(self._wrong, (card,), seat=seat) for card in cards)
        elif self._wrong == "meld":
            yield Move("meld", tuple(card for card in hand if card != JOKER)[:3], seat=seat)
        elif isinstance(state, stops.State):
            yield Move("bet", number=sum(state.bank.coins), seat=seat)
        elif self._wrong in ("add", "swap"):
            for at in chance.sample(range(len(state.table)), min(len(state.table), 1)):
                yield from (Move(self._wrong, (c,), at, seat=seat) for c in hand[:3] if c != JOKER)
        else:
            pile = state.stock if self._wrong == "draw" else state.discards
            yield from (Move(self._wrong, (card,), seat=seat) for card in pile[-1:])


def _is_plainly_wrong(state: State, move: Move) -> bool:
    """Not only by our look-ahead: a program may wait for the discard before it refuses a turn."""
    refusal = (
        made(state, move) if move.cards or move.verb not in ("meld", "discard", "lead") else state
    )
    if not isinstance(refusal, Refusal):
        return False
    return move.verb == "discard" or all(
        each.clause.scope not in TURN_SCOPES for each in refusal.breaches
    )


def _has_one_meaning(state: rummy.State, move: Move) -> bool:
    """Even with its jokers unpinned, and in any order, so that no program reads it another way."""
    plain = tuple(map(unpinned, move.cards))
    if move.verb == "meld":
        return len(state.rules.part(MeldJudge).judge(plain).readings) == 1
    if move.verb != "add":
        return True
    meld = state.table[move.number]
    ways = [add_cards(state.rules, meld, plain, False, below) for below in (0, 1)]
    return (
        len(plain) == 1
        and move.below is None
        and len({way.after for way in ways if not way.breaches}) == 1
    )


def _with_cards_drawn(move: Move, before: State, after: State) -> Move:
    if not isinstance(before, rummy.State) or move.verb not in ("draw", "allow"):
        return move
    seat = before.callers[0] if move.verb == "allow" else move.seat
    return move._replace(
        cards=after.hands[seat][len(before.hands[seat]) + (move.verb == "allow") :]
    )


def _as_request(move: Move) -> Json:
    request: dict[str, object] = {"op": "move", "seat": move.seat, "move": move.verb}
    if move.cards:
        request["cards"] = names(move.cards)
    if move.verb in ("add", "swap", "bet", "bid"):
        request["meld" if move.cards else "coins"] = move.number
    return request
