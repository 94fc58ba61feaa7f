"""`play`: one person against bots. The record is the whole state, so nothing is kept here."""

from kaluki.cards import NAMES
from kaluki.games.rummy.search import best_plan
from kaluki.games.rummy.state import State
from kaluki.oracle.door import Oracle
from kaluki.oracle.operation import Reply, Request, as_number, flag_of, text_of, verdict
from kaluki.oracle.turns import in_words
from kaluki.records.lines import seat_of
from kaluki.records.notation import write_move
from kaluki.records.table import Table, new_record

YOU = "South"
_AMOUNTS_OFFERED = 4
BOTS = ("North", "East", "West", "Silver", "Red", "Black", "Gold")


def hint(table: Table) -> Reply:
    state = table.state
    move = write_move(table.bot_move(), table.engine.forms, state)
    plan = best_plan(state.turn) if isinstance(state, State) and state.turn else None
    if isinstance(state, State) and state.turn and plan:
        words = in_words(state.turn, plan.moves) or [
            "Nothing more can be laid.",
            f"You might {move}.",
        ]
        return {"move": move, "words": words}
    return {"move": move, "words": [f"You might {move}."]}


def told(table: Table, seat: int | None) -> str:
    """The last move, with the card if this seat has just drawn it."""
    state, line = table.state, table.lines[-1]
    if isinstance(state, State) and state.turn and state.seat == seat and line.endswith(": draw"):
        return f"{line} {NAMES[state.turn.hand[-1]]}"
    return line


def _choices(table: Table) -> list[str]:
    """Moves to offer as buttons: no two that do the same, and only the smallest amounts."""
    state, engine = table.state, table.engine
    moves = [] if state.over or state.phase == "meld" else engine.legal_moves(state)
    amounts = [move for move in moves if move.number][:_AMOUNTS_OFFERED]
    results = [engine.apply(state, move) for move in moves if not move.number]
    plain = [move for move in moves if not move.number]
    distinct = [move for i, move in enumerate(plain) if results[i] not in results[:i]]
    return [write_move(move, engine.forms, state) for move in distinct + amounts]


def _play(oracle: Oracle, request: Request) -> Reply:
    if "record" in request:
        record = text_of(request, "record")
    else:
        rules = oracle.rules_for(request)
        players = [YOU, *BOTS[: rules["players.min"] - 1]]
        record = new_record(
            rules, rules.name, players, as_number("seed", request.get("seed", 0), 0, 10**15)
        )
    table, log = Table(record, oracle.find), []
    you = seat_of(table.state.players, YOU)
    move = table.read(text_of(request, "move")) if "move" in request else None
    if move is None and not table.moves:
        move = table.bot_move()
    refusal = None
    while move and not (refusal := table.make(move)):
        log += (
            []
            if move.verb == "pass"
            else [told(table, you), *[table.state.news] * bool(table.state.news)]
        )
        waits = table.state.over or table.state.to_act == you or table.state.phase == "between"
        move = None if waits else table.bot_move()
    reply = verdict(table.state.rules, refusal.breaches if refusal else (), True)
    reply |= {"rules": table.state.rules.name, "record": table.record, "you": you, "log": log}
    reply["choices"] = _choices(table)
    reply["view"] = table.view(None if table.state.phase == "between" else you)
    return (
        {**reply, "hint": hint(table)}
        if flag_of(request, "hint") and not table.state.over
        else reply
    )


SERVICES = {"play": (_play, ("record", "seed", "move", "hint"))}
