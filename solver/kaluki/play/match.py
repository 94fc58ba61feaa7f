"""A match is a seeded game at one moment, with the steps that led there. It never changes."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from kaluki.cards import Cards, spell
from kaluki.errors import InputError
from kaluki.formats.header import Finder, Overrides, header_text, read_document
from kaluki.formats.names import check_names
from kaluki.formats.records.actions import actions_in
from kaluki.games.codec import cards_of, move_text
from kaluki.games.moves import Deal, MadeMove, Move, Refusal
from kaluki.games.state import GameState, Sight
from kaluki.play.games import PositionJson, SomeGame, game_of
from kaluki.play.replay import replay_actions, start
from kaluki.rulesets.ruleset import RuleSet

_SEEDS_TO_PICK_FROM = 10**9  # Such a seed is short enough to read out.
_EVERY_FRAME = 10**9
SomeSight = Sight[GameState, Move]
_LINE = re.compile(r"[^\r\n]*(?:\r+\n?|\n)")


def fresh_seed() -> int:
    return random.SystemRandom().randrange(_SEEDS_TO_PICK_FROM)


def no_legal_move() -> InputError:
    return InputError("the rules leave a bot no legal move", "`kaluki lint` may say why.")


def record_line(state: GameState, seat: int, move: Move, briefly: bool = True) -> str:
    text = move_text(move, briefly)
    return text if isinstance(move, Deal) else f"{state.players[seat]}: {text}"


@dataclass(slots=True, eq=False, repr=False)
class Match:
    """A match holds only its last step, so a move costs the same however long it has been."""

    game: SomeGame
    state: GameState
    earlier: "Match | None" = None
    moves: tuple[MadeMove[Move], ...] = ()  # A step has several if one line of a record did.
    written: str | None = None

    def make(self, move: Move, seat: int | None = None) -> "Match | Refusal":
        """Make a move for this seat, or else for the seat to act."""
        engine, state = self.game.engine, self.state
        if move.reveals_a_card and cards_of(move):  # Any ruling on it would give the stock away.
            raise InputError("nobody can name a card before drawing it", f"Just `{move.verb}`.")
        mover = state.to_act if seat is None else seat
        after = engine.apply(state, mover, move)
        if isinstance(after, Refusal):
            return after
        made = MadeMove(mover, engine.as_shown(state, move), after.events)
        return Match(self.game, after, self, (made,))

    def after(self, move: Move) -> "Match":
        """Make a move that should be legal, such as a bot's."""
        after = self.make(move)
        if isinstance(after, Refusal):
            raise no_legal_move()
        return after

    def after_dealing(self, hands: Mapping[int, Cards]) -> "Match":
        """Make the first deal, in which these seats get these cards."""
        if not hands:
            return self.after(Deal())
        state = self.game.engine.deal_hands(self.state, hands)
        given = (f"hand {state.players[seat]}: {spell(cards)}\n" for seat, cards in hands.items())
        made = MadeMove[Move](self.state.to_act, Deal(), state.events)
        return Match(self.game, state, self, (made,), "".join(["\ndeal\n", *given]))

    @property
    def last(self) -> MadeMove[Move]:
        return self.moves[-1]

    @property
    def news(self) -> str:
        return self.game.words.news(self.state, self.state.events)

    def last_move_as_seen_by(self, seat: int | None) -> Move:
        return self.game.words.as_seen_by(self.state, self.last, seat)

    def told_to(self, you: int) -> tuple[str, str]:
        """Return who made the last move and what they did, in a player's words."""
        seat, (yours, theirs) = self.last.seat, self.game.words.told(self.last_move_as_seen_by(you))
        return ("You", yours) if seat == you else (self.state.players[seat], theirs)

    def log_line(self, seat: int | None) -> str:
        """Write the last move with any card from the discards, or that this seat has drawn."""
        return record_line(self.state, self.last.seat, self.last_move_as_seen_by(seat), False)

    def legal_moves(self) -> list[Move]:
        return [] if self.state.over else self.game.engine.legal_moves(self.state)

    def read(self, text: str) -> Move:
        return self.game.notation.read_move(text, self.state)

    def position(self, seat: int | None) -> PositionJson:
        return self.game.words.position(self.state, seat)

    def sight(self, seat: int) -> SomeSight:
        history, seen_by, then = self.history(), self.game.engine.seen_by, self
        moves = len(history)
        while (
            then.earlier and moves > len(then.moves) and then.state.shuffles == self.state.shuffles
        ):
            then, moves = then.earlier, moves - len(then.moves)
        return Sight(seat, seen_by(self.state, seat), history, seen_by(then.state, seat), moves)

    def history(self) -> tuple[MadeMove[Move], ...]:
        """Return the moves since the last deal."""
        moves: list[MadeMove[Move]] = []
        for step in self.going_back():
            moves += step.moves[::-1]
            if step.moves and isinstance(step.moves[0].move, Deal):
                break
        return tuple(moves[::-1])

    def totals_around_the_hand(self) -> list[tuple[int, int]]:
        """Return each player's total before the finished hand, and after it but before buy-ins."""
        start = end = self
        for step in self.going_back():
            if not (earlier := step.earlier):
                break
            if step.state.hand_is_over and not earlier.state.hand_is_over:
                end = step
            if isinstance(step.last.move, Deal):
                start = earlier
                break
        return list(zip(start.state.totals, end.state.totals, strict=True))

    def going_back(self) -> Iterator["Match"]:
        match: Match | None = self
        while match:
            yield match
            match = match.earlier

    @property
    def text(self) -> str:
        """Return what this step adds to the record."""
        if self.written is None:
            seat, move, _ = self.last
            gap = "\n" if isinstance(move, Deal) else ""
            self.written = f"{gap}{record_line(self.state, seat, move)}\n"
        return self.written

    @property
    def record(self) -> str:
        return self.record_since(None)

    def record_since(self, earlier: "Match | None") -> str:
        steps = takewhile(lambda match: match is not earlier, self.going_back())
        return "".join([match.text for match in steps][::-1])


def new_match(
    rules: RuleSet, rules_name: str, players: Sequence[str], seed: int, dealer: int
) -> Match:
    """Return a match before its first deal. Its record names the rules as `rules_name`."""
    names, game = check_names(players), game_of(rules)
    state = game.engine.start(rules, names, seed, dealer, frozenset())
    header = header_text("record", rules_name, rules, names)
    return Match(game, state, written=f"{header}dealer: {names[dealer]}\nseed: {seed}\n")


def seated_by_lot(rules: RuleSet, rules_name: str, players: Sequence[str], seed: int) -> Match:
    seated = game_of(rules).engine.draw_seats(rules, check_names(players), seed)
    return new_match(rules, rules_name, seated, seed, dealer=0)


def open_match(record: str, find: Finder, instead: RuleSet | None = None) -> Match:
    """Return the match that a seeded record has reached, keeping its spelling and comments."""
    header, body = read_document(record, "record", find, Overrides(instead))
    if header.seed is None:
        raise InputError("this record has no `seed:` line, so its game cannot be played on")
    replayed = replay_actions(header, actions_in(header, body), most_frames=_EVERY_FRAME)
    for fault in replayed.unsettled:
        problem = f"line {fault.line.number} is an illegal move"
        raise InputError(problem, "`kaluki referee` explains it.")
    lines, game = _LINE.findall(record.rstrip() + "\n"), game_of(header.rules)
    # Each step runs up to the line of the next, so that no comment is dropped.
    ends = [*(frame.line.number - 1 for frame in replayed.frames), len(lines)]
    match = Match(game, start(header), written="".join(lines[: ends[0]]))
    for frame, first, last in zip(replayed.frames, ends, ends[1:], strict=False):
        match = Match(game, frame.state, match, frame.moves, "".join(lines[first:last]))
    return match


def match_from(state: GameState, history: tuple[MadeMove[Move], ...]) -> Match:
    """Return a match that begins in mid-hand. Its past is not known, so it has no record."""
    game = game_of(state.rules)
    return Match(game, state, Match(game, state), history)
