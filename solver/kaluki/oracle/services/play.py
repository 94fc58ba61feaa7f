"""`play`: one person against bots. The record is the whole state, so nothing is kept here."""

from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from kaluki.cards import NAMES
from kaluki.games.moves import Move
from kaluki.games.rummy import state as rummy
from kaluki.games.rummy.best_play import best_plan
from kaluki.games.rummy.turn import Turn
from kaluki.oracle.dispatch import Oracle
from kaluki.oracle.fields import Flag, Text, Whole, in_range
from kaluki.oracle.operation import Service
from kaluki.oracle.reading import Changes, RulesName
from kaluki.oracle.replies import Count, Reason, Verdict, judged, reasons
from kaluki.oracle.rummy.moves import instructions
from kaluki.records.games import State, View
from kaluki.records.names import seat_of
from kaluki.records.notation import write_move
from kaluki.records.table import Table, new_record
from kaluki.rulesets.ruleset import Breaches

YOU = "South"
BOTS = ("North", "East", "West", "Silver", "Red", "Black", "Gold", "Copper")
_AMOUNTS_OFFERED = 4
_HIGHEST_SEED = 10**15


@dataclass
class PlayRequest:
    record: Annotated[str | None, Text()] = None
    seed: Annotated[int, Whole()] = 0  # to start a record
    move: Annotated[str | None, Text()] = None
    hint: Annotated[bool, Flag()] = False
    rules: RulesName = None
    with_: Changes = None


class Hint(TypedDict):
    move: str
    words: list[str]


class PlayReply(Verdict):
    rules: str
    record: str
    you: Count
    log: list[str]
    choices: list[str]
    view: View
    reasons: NotRequired[list[Reason]]
    hint: NotRequired[Hint]


def _turn_under_way(state: State) -> Turn | None:
    return state.turn if isinstance(state, rummy.State) else None


def hint(table: Table) -> Hint:
    move = write_move(table.bot_move(), table.engine.forms, table.state)
    words = [f"You might {move}."]
    if (turn := _turn_under_way(table.state)) and (plan := best_plan(turn)):
        words = instructions(turn, plan.moves) or ["Nothing more can be laid.", *words]
    return {"move": move, "words": words}


def last_move_as_seen(table: Table, seat: int | None) -> str:
    """With the card, if this seat has just drawn it from the stock."""
    move, turn = table.last_move, _turn_under_way(table.state)
    if turn and move == Move("draw", seat=move.seat) and move.seat == seat:
        return f"{table.lines[-1]} {NAMES[turn.hand[-1]]}"
    return table.lines[-1]


def _choices(table: Table) -> list[str]:
    """Moves to offer as buttons: no two that do the same, and only the smallest amounts."""
    state, engine = table.state, table.engine
    moves = [] if state.over or state.phase == "meld" else engine.legal_moves(state)
    amounts = [move for move in moves if move.number][:_AMOUNTS_OFFERED]
    plain = [move for move in moves if not move.number]
    results = [engine.apply(state, move) for move in plain]
    distinct = [move for i, move in enumerate(plain) if results[i] not in results[:i]]
    return [write_move(move, engine.forms, state) for move in distinct + amounts]


def _table(oracle: Oracle, request: PlayRequest) -> Table:
    if request.record is not None:
        return Table(request.record, oracle.find)
    rules = oracle.rules_for(request.rules, request.with_)
    players = [YOU, *BOTS[: rules["players.min"] - 1]]
    seed = in_range("seed", request.seed, 0, _HIGHEST_SEED)
    return Table(new_record(rules, rules.name, players, seed), oracle.find)


def _play_on(table: Table, move: Move, you: int) -> tuple[list[str], Breaches]:
    """Make a move, and then the bots' until the person is needed. Gives what happened."""
    log: list[str] = []
    while not (refusal := table.make(move)):
        state = table.state
        if move.verb != "pass":
            log.append(last_move_as_seen(table, you))
            if state.news:
                log.append(state.news)
        if state.over or state.to_act == you or state.phase == "between":
            return log, ()
        move = table.bot_move()
    return log, refusal.breaches


def play(oracle: Oracle, request: PlayRequest) -> PlayReply:
    table = _table(oracle, request)
    rules, you = table.state.rules, seat_of(table.state.players, YOU)
    if request.move is not None:
        log, breaches = _play_on(table, table.read(request.move), you)
    elif not table.moves:
        log, breaches = _play_on(table, table.bot_move(), you)
    else:
        log, breaches = [], ()
    reply: PlayReply = {
        "legal": not breaches,
        "rules": rules.name,
        "record": table.record,
        "you": you,
        "log": log,
        "choices": _choices(table),
        "view": table.view(None if table.state.phase == "between" else you),
    }
    if breaches:
        reply["reasons"] = reasons(rules, breaches)
    if request.hint and not table.state.over:
        reply["hint"] = hint(table)
    return judged(breaches, reply)


SERVICE = Service(PlayRequest, (PlayReply,), play)
