"""The `play` operation plays one seat against bots. The record is the whole state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from kaluki.errors import InputError
from kaluki.formats.header import HIGHEST_SEED, rules_named_in
from kaluki.formats.names import find_seat
from kaluki.games.codec import move_text
from kaluki.games.moves import Deal, Passing, Refusal
from kaluki.games.seats import check_player_count
from kaluki.operations.context import Context
from kaluki.operations.fields import Flag, OneOf, Text, Whole, in_range
from kaluki.operations.operation import Service
from kaluki.operations.replies import Count, Reason, Verdict, judged, reasons
from kaluki.operations.requests import Changes, RulesName
from kaluki.operations.scores import NumberOrNames
from kaluki.play.bots import BOTS, CAREFUL, bot_move, hint_for
from kaluki.play.games import PositionJson
from kaluki.play.match import Match, new_match, open_match, seated_by_lot
from kaluki.rulesets.library import source_of
from kaluki.rulesets.ruleset import Breaches, RuleSet

YOU = "South"
OTHERS = ("North", "East", "West", "Silver", "Red", "Black", "Gold", "Copper")
_MOST_MATCHES_KEPT = 32


@dataclass
class PlayRequest:
    record: Annotated[str | None, Text()] = None
    seed: Annotated[int, Whole()] = 0  # The seed and the players start a new record.
    players: Annotated[int | tuple[str, ...] | None, NumberOrNames()] = None
    seat: Annotated[int | None, Whole()] = None
    bot: Annotated[str, OneOf(lambda: {name: name for name in BOTS})] = CAREFUL
    move: Annotated[str | None, Text()] = None
    hint: Annotated[bool, Flag()] = False
    rules: RulesName = None
    with_: Changes = None


class HintJson(TypedDict):
    move: str
    words: list[str]
    reason: str


class PlayReply(Verdict):
    rules: str
    record: str
    you: Count
    log: list[str]
    choices: list[str]  # These are all the legal moves.
    view: PositionJson
    reasons: NotRequired[list[Reason]]
    hint: NotRequired[HintJson]


class Played(NamedTuple):
    match: Match
    you: int
    record: str
    log: list[str]
    breaches: Breaches

    @property
    def view(self) -> PositionJson:
        """Return the position as the person sees it. Between hands, the cards are face up."""
        return self.match.position(None if self.match.state.phase == "between" else self.you)

    @property
    def is_your_move(self) -> bool:
        state = self.match.state
        return not state.over and (state.to_act == self.you or state.hand_is_over)


# The latest matches are kept by record, so that a step need not replay one. Each goes with
# the rules that its name stood for, which a changed file would not be.
_RECENT: dict[str, tuple[RuleSet, Match]] = {}


def hint(match: Match) -> HintJson:
    move, reason = hint_for(match)
    what = match.game.words.instruction(match.state, move)
    return {"move": move_text(move), "words": [what, reason], "reason": reason}


def _names(rules: RuleSet, players: int | Sequence[str] | None, seat: int) -> Sequence[str]:
    if isinstance(players, Sequence):
        return players
    check_player_count(rules, number := rules["players.min"] if players is None else players)
    others = OTHERS[: number - 1]
    return [*others[:seat], YOU, *others[seat:]]


def _new_match(context: Context, request: PlayRequest) -> Match:
    rules = context.rules_for(request.rules, request.with_)
    seed = in_range("seed", request.seed, 0, HIGHEST_SEED)
    names = _names(rules, request.players, request.seat or 0)
    if request.seat is None and not isinstance(request.players, Sequence):
        return seated_by_lot(rules, source_of(rules), names, seed)
    check_player_count(rules, len(names))
    return new_match(rules, source_of(rules), names, seed, dealer=len(names) - 1)


def _match(context: Context, request: PlayRequest) -> tuple[Match, str]:
    """Return the match that the request is about, and its record."""
    if request.record is None:
        match = _new_match(context, request)
        return match, match.record
    rules, kept = _RECENT.pop(request.record, (None, None))
    if kept and rules is context.find(rules_named_in(request.record)):
        return kept, request.record
    match = open_match(request.record, context.find)
    return match, match.record


def _keep(context: Context, record: str, match: Match) -> None:
    try:
        _RECENT[record] = context.find(rules_named_in(record)), match
    except InputError:
        return  # Another program's record may name its rules in a way that needs a full reading.
    if len(_RECENT) > _MOST_MATCHES_KEPT:
        del _RECENT[next(iter(_RECENT))]


def _your_seat(match: Match, request: PlayRequest) -> int:
    players = match.state.players
    if request.seat is not None:
        return in_range("seat", request.seat, 0, len(players) - 1)
    if (seat := find_seat(players, YOU)) is None:
        raise InputError(f"no player is called {YOU}, so `seat` is needed", code="bad-request")
    return seat


def _is_a_bots_move(match: Match, you: int) -> bool:
    """Tell whether a bot moves now. The next deal waits for the person, whoever deals."""
    state = match.state
    if state.over or state.to_act == you:
        return False
    return state.phase != "between" or not isinstance(match.legal_moves()[0], Deal)


def _log(match: Match, you: int) -> list[str]:
    if isinstance(match.last.move, Passing):
        return []
    return [line for line in (match.log_line(you), match.news) if line]


def _after_the_bots(match: Match, you: int, bot: str, log: list[str]) -> Match:
    while _is_a_bots_move(match, you):
        match = match.after(bot_move(match, bot))
        log += _log(match, you)
    return match


def played(context: Context, request: PlayRequest) -> Played:
    """Make any move that is asked for, and then the bots' moves until the person is needed."""
    start, record = _match(context, request)
    match, you, breaches = start, _your_seat(start, request), Breaches()
    log: list[str] = []
    asked = request.move
    if not match.earlier and (asked is None or match.read(asked) != Deal()):
        match = match.after(Deal())
        log += _log(match, you)
        match = _after_the_bots(match, you, request.bot, log)
    if asked is not None:
        after = match.make(match.read(asked), None if match.state.hand_is_over else you)
        if isinstance(after, Refusal):
            breaches = after.breaches
        else:
            match = after
            log += _log(match, you)
    if not breaches:
        match = _after_the_bots(match, you, request.bot, log)
    record += match.record_since(start)
    _keep(context, record, match)
    return Played(match, you, record, log, breaches)


def play(context: Context, request: PlayRequest) -> PlayReply:
    result = played(context, request)
    match, rules = result.match, result.match.state.rules
    reply: PlayReply = {
        "legal": not result.breaches,
        "rules": rules.name,
        "record": result.record,
        "you": result.you,
        "log": result.log,
        "choices": [*map(move_text, match.legal_moves())] if result.is_your_move else [],
        "view": result.view,
    }
    if result.breaches:
        reply["reasons"] = reasons(rules, result.breaches)
    if request.hint and result.is_your_move:
        reply["hint"] = hint(match)
    return judged(result.breaches, reply)


SERVICE = Service(PlayRequest, (PlayReply,), play)
