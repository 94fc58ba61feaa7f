"""`play`: one seat against bots. The record is the whole state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from kaluki.cards import NAMES
from kaluki.errors import InputError
from kaluki.formats.header import HIGHEST_SEED, rules_named_in
from kaluki.formats.names import find_seat
from kaluki.games.moves import Move, Refusal, check_table_size
from kaluki.games.rummy import state as rummy
from kaluki.operations.context import Context
from kaluki.operations.fields import Flag, OneOf, Text, Whole, in_range
from kaluki.operations.operation import Service
from kaluki.operations.replies import Count, Reason, Verdict, judged, reasons
from kaluki.operations.requests import Changes, RulesName
from kaluki.operations.rummy.moves import instructions
from kaluki.operations.scores import NumberOrNames
from kaluki.play.bots import BOTS, CAREFUL, advice, bot_move
from kaluki.play.games import View
from kaluki.play.match import Match, new_table, open_table, seated_by_lot
from kaluki.rulesets.library import source_of
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.wording import sentence

YOU = "South"
OTHERS = ("North", "East", "West", "Silver", "Red", "Black", "Gold", "Copper")
_MOST_GAMES_KEPT = 32


@dataclass
class PlayRequest:
    record: Annotated[str | None, Text()] = None
    seed: Annotated[int, Whole()] = 0  # to start a record
    players: Annotated[int | tuple[str, ...] | None, NumberOrNames()] = None  # likewise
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
    choices: list[str]  # every legal move
    view: View
    reasons: NotRequired[list[Reason]]
    hint: NotRequired[HintJson]


class Played(NamedTuple):
    table: Match
    you: int
    record: str
    log: list[str]
    breaches: Breaches

    @property
    def view(self) -> View:
        """Between hands, the cards are face up."""
        return self.table.view(None if self.table.state.phase == "between" else self.you)

    @property
    def is_your_move(self) -> bool:
        state = self.table.state
        return not state.over and (state.to_act == self.you or state.hand_is_over)


# The latest replies' games by record, so that a step need not replay the match. Each goes with
# the rules that its name stood for, which a changed file would not be.
_RECENT: dict[str, tuple[RuleSet, Match]] = {}


def hint(table: Match) -> HintJson:
    move, reason = advice(CAREFUL, table.sight(table.state.to_act))
    turn = table.state.turn if isinstance(table.state, rummy.State) else None
    is_laid = turn and move.verb != "discard"
    what = instructions(turn, [move])[0] if turn and is_laid else sentence(table.write(move))
    return {"move": table.write(move), "words": [what, reason], "reason": reason}


def last_move_as_seen(table: Match, seat: int | None) -> str:
    """With any card from the discards, or one that this seat has just drawn from the stock."""
    move, line = table.events[-1].move, table.text.strip()
    turn = table.state.turn if isinstance(table.state, rummy.State) else None
    if turn and move.verb == "draw" and move.seat == seat:
        return f"{line} {NAMES[turn.hand[-1]]}"
    return f"{line} {NAMES[move.cards[0]]}" if move.verb == "take" else line


def _names(rules: RuleSet, players: int | Sequence[str] | None, seat: int) -> Sequence[str]:
    if isinstance(players, Sequence):
        return players
    check_table_size(rules, number := rules["players.min"] if players is None else players)
    others = OTHERS[: number - 1]
    return [*others[:seat], YOU, *others[seat:]]


def _new_table(context: Context, request: PlayRequest) -> Match:
    rules = context.rules_for(request.rules, request.with_)
    seed = in_range("seed", request.seed, 0, HIGHEST_SEED)
    names = _names(rules, request.players, request.seat or 0)
    if request.seat is None and not isinstance(request.players, Sequence):
        return seated_by_lot(rules, source_of(rules), names, seed)
    check_table_size(rules, len(names))
    return new_table(rules, source_of(rules), names, seed, dealer=len(names) - 1)


def _table(context: Context, request: PlayRequest) -> tuple[Match, str]:
    """With its record."""
    if request.record is None:
        table = _new_table(context, request)
        return table, table.record
    rules, kept = _RECENT.pop(request.record, (None, None))
    if kept and rules is context.find(rules_named_in(request.record)):
        return kept, request.record
    table = open_table(request.record, context.find)
    return table, table.record


def _keep(context: Context, record: str, table: Match) -> None:
    try:
        _RECENT[record] = context.find(rules_named_in(record)), table
    except InputError:
        return  # a record from another hand may name its rules in a way that needs reading
    if len(_RECENT) > _MOST_GAMES_KEPT:
        del _RECENT[next(iter(_RECENT))]


def _your_seat(table: Match, request: PlayRequest) -> int:
    players = table.state.players
    if request.seat is not None:
        return in_range("seat", request.seat, 0, len(players) - 1)
    if (seat := find_seat(players, YOU)) is None:
        raise InputError(f"no player is called {YOU}, so `seat` is needed", code="bad-request")
    return seat


def _is_a_bots_move(table: Match, you: int) -> bool:
    """The next deal waits for the person, whoever deals."""
    state = table.state
    if state.over or state.to_act == you:
        return False
    return state.phase != "between" or table.legal_moves()[0].verb != "deal"


def _log(table: Match, you: int) -> list[str]:
    if table.events[-1].move.verb == "pass":
        return []
    return [line for line in (last_move_as_seen(table, you), table.state.news) if line]


def _after_the_bots(table: Match, you: int, bot: str, log: list[str]) -> Match:
    while _is_a_bots_move(table, you):
        table = table.made(bot_move(table, bot))
        log += _log(table, you)
    return table


def played(context: Context, request: PlayRequest) -> Played:
    """Any move that is asked for, and then the bots' until the person is needed."""
    start, record = _table(context, request)
    table, you, breaches = start, _your_seat(start, request), Breaches()
    log: list[str] = []
    asked = request.move
    if not table.earlier and (asked is None or table.read(asked).verb != "deal"):
        table = table.made(Move("deal", seat=table.state.dealer))
        log += _log(table, you)
        table = _after_the_bots(table, you, request.bot, log)
    if asked is not None:
        after = table.make(table.read(asked, None if table.state.hand_is_over else you))
        if isinstance(after, Refusal):
            breaches = after.breaches
        else:
            table = after
            log += _log(table, you)
    if not breaches:
        table = _after_the_bots(table, you, request.bot, log)
    record += table.record_since(start)
    _keep(context, record, table)
    return Played(table, you, record, log, breaches)


def play(context: Context, request: PlayRequest) -> PlayReply:
    result = played(context, request)
    table, rules = result.table, result.table.state.rules
    reply: PlayReply = {
        "legal": not result.breaches,
        "rules": rules.name,
        "record": result.record,
        "you": result.you,
        "log": result.log,
        "choices": [*map(table.write, table.legal_moves())] if result.is_your_move else [],
        "view": result.view,
    }
    if result.breaches:
        reply["reasons"] = reasons(rules, result.breaches)
    if request.hint and result.is_your_move:
        reply["hint"] = hint(table)
    return judged(result.breaches, reply)


SERVICE = Service(PlayRequest, (PlayReply,), play)
