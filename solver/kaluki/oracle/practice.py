"""`play`: one person against bots. The record is the whole state, so nothing is kept here."""

from kaluki.games.rummy.search import best_plan
from kaluki.games.rummy.state import State
from kaluki.oracle.door import Oracle
from kaluki.oracle.operation import Reply, Request, as_number, flag_of, text_of, verdict
from kaluki.oracle.turns import in_words
from kaluki.records.lines import seat_of
from kaluki.records.notation import write_move
from kaluki.records.table import Table, new_record

YOU = "You"
MOST_CHOICES = 26
BOTS = ("North", "East", "West", "South", "Red", "Black", "Gold")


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
            else [table.lines[-1], *[table.state.news] * bool(table.state.news)]
        )
        waits = table.state.over or table.state.to_act == you or table.state.phase == "between"
        move = None if waits else table.bot_move()
    reply = verdict(table.state.rules, refusal.breaches if refusal else (), True)
    reply |= {"rules": table.state.rules.name, "record": table.record, "you": you, "log": log}
    listed = (
        []
        if table.state.over or table.state.phase == "meld"
        else table.engine.legal_moves(table.state)
    )
    reply["choices"] = [
        write_move(move, table.engine.forms, table.state) for move in listed[:MOST_CHOICES]
    ]
    reply["view"] = table.view(None if table.state.phase == "between" else you)
    return (
        {**reply, "hint": hint(table)}
        if flag_of(request, "hint") and not table.state.over
        else reply
    )


SERVICES = {"play": (_play, ("record", "seed", "move", "hint"))}
