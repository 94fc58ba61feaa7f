"""Collect the cases that the engine really builds, in seeded games, sheets and rulings."""

from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random

import pytest

import kaluki
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.errors import InputError
from kaluki.formulas.types import INT, RECORD, ROW, TEXT
from kaluki.games.items import Item
from kaluki.games.moves import Refusal
from kaluki.games.rummy.moves import Discard
from kaluki.games.rummy.turns.turn import whole_turn
from kaluki.play.games import game_of
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet, Scope

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
MOST_MOVES_IN_A_HAND, STEPS_IN_A_SHEET = 400, 8


def table_sizes(rules):
    return range(rules["players.min"], rules["players.max"] + 1)


def _key(value, depth=0):
    """Return what tells one case from another, without the facts that have been worked out."""
    if isinstance(value, Item):
        return type(value), value
    if isinstance(value, list):
        return tuple(_key(item, depth) for item in value)
    if isinstance(value, dict):
        givens = (each for name, each in value.items() if isinstance(name, str) and depth < 2)
        return tuple(_key(each, depth + 1) for each in givens)
    return value


@contextmanager
def watching(asked, seen):
    """Add each case that the asked rules judge to `seen[scope]`, with the rules at its table."""
    owners, scope_of = {}, RuleSet.scope

    def owned(rules, name):
        scope = scope_of(rules, name)
        if rules.changes == asked.changes and not rules.corrected:
            owners[scope] = rules
        return scope

    def watched(method):
        def watch(scope, *arguments):
            if scope in owners:
                seen[scope.name][scope, _key(arguments[-1])] = owners[scope], arguments[-1]
            return method(scope, *arguments)

        return watch

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RuleSet, "scope", owned)
        for name in ("check", "check_fixed", "reckon"):
            patch.setattr(Scope, name, watched(getattr(Scope, name)))
        yield


def real_cases(rules, sizes=None, hands=2, sheets=3, rulings=3, seed=0):
    """Map each scope to the cases met at these sizes of table, each with its table's rules."""
    seen = defaultdict(dict)
    rules = replace(rules)  # The copy has no judges yet, so all of its own are watched.
    with watching(rules, seen):
        for players in sizes or table_sizes(rules):
            chance = Random(f"{seed}:{players}")
            _play(rules, players, hands, chance, seen)
            for _ in range(sheets):
                _add_up_a_sheet(rules, players, chance)
            if rules.game.name == "rummy":
                _read_written_sheets(rules, players)
                _ask_for_rulings(rules, players, rulings, chance)
    return {scope: list(cases.values()) for scope, cases in seen.items()}


def _play(rules, players, hands, chance, seen):
    """Let bots play, with one seat still to join, and with comings and goings between hands."""
    engine, seats = game_of(rules).engine, min(players + 1, MOST_PLAYERS)
    late = frozenset(range(players, seats))
    state = engine.start(rules, NAMES[:seats], chance.randrange(10**6), 0, late)
    for _ in range(hands):
        for _ in range(MOST_MOVES_IN_A_HAND):
            if state.over:
                return
            is_wild = chance.random() < 0.05
            moves = engine.legal_moves(state) if is_wild else [engine.plain_move(state, chance)]
            move, was_under_way = chance.choice(moves), not state.hand_is_over
            if isinstance(move, Discard):  # The engine tallies a legal turn, and builds no case.
                case = whole_turn(state.turn, move.card)
                seen["turn"][id(case)] = state.rules, case
            state = engine.apply(state, state.to_act, move)
            if isinstance(state, Refusal):  # The refused case is kept. Bots are tested elsewhere.
                return
            if was_under_way and state.hand_is_over:
                break
        if not state.hand_is_over:
            return
        state = _between_hands(engine.mistake_handler(state), seats, chance).state


def _between_hands(handler, seats, chance):
    with suppress(InputError):
        handler = handler.fined(chance.randrange(seats - 1), chance.choice([-60, -5, 5, 95, 160]))
    with suppress(InputError):
        handler = handler.left(chance.randrange(seats)) if chance.random() < 0.5 else handler
    with suppress(InputError):
        handler = handler.joined(seats - 1, None) if chance.random() < 0.5 else handler
    return handler


def _add_up_a_sheet(rules, players, chance):
    """Make a sheet step by step, keeping each step that can be entered. One seat joins late."""
    seats, oracle = min(players + 1, MOST_PLAYERS), Oracle({rules.name: rules})
    own_steps = _rummy_steps if rules.game.name == "rummy" else _stops_steps
    entries, playing, last = [], list(range(players)), seats - 1
    for _ in range(STEPS_IN_A_SHEET):
        somebody, points = chance.choice(playing), chance.choice([1, 25, 95, 160, 100_000])
        shared = [
            [{"fine": somebody, "points": points}],
            [{"bonus": somebody, "points": points}],
            [{"leave": somebody}],
            [{"end": True}, {"fine": somebody, "points": points}] if chance.random() < 0.2 else [],
            [{"join": chance.choice([last, chance.randrange(seats)])}],
        ]
        longer = entries + chance.choice(shared + own_steps(rules, playing, seats, chance))
        is_seated = any("join" in entry and entry["join"] == last for entry in longer)
        size = seats if is_seated else players
        cut = [{**each, "left": each["left"][:size]} if "left" in each else each for each in longer]
        request = {"op": "score", "rules": rules.name, "players": size, "hands": cut}
        if (reply := oracle.answer({**request, "explain": False})).get("legal"):
            absent = {*reply["away"], *reply.get("out", ())}
            entries, playing = longer, [seat for seat in range(size) if seat not in absent]
            if reply["winners"] or not playing:
                return


def _rummy_steps(rules, playing, seats, chance):
    winner = chance.choice(playing)

    def hand(*holdings):
        losers = set(playing) - {winner}
        left = [chance.choice(holdings) if seat in losers else 0 for seat in range(seats)]
        return {"winner": winner, "left": left, "kaluki": chance.random() < 0.3}

    over, back = {"fine": winner, "points": rules["match.limit"] + 1}, {"buy_in": winner}
    join = {"join": seats - 1, "points": chance.choice([-40, 40])}
    hands = [[hand(2, 17, 60)], [hand(0, 4000)], [hand("KS 5H", "JK AD", "2C", "9D", 7)]]
    return [*hands, [join], [over, back], [over, join, back, hand(2)]]


def _stops_steps(rules, playing, seats, chance):
    winner = chance.choice(playing)
    left = [chance.randint(1, 5) * (seat in playing and seat != winner) for seat in range(seats)]
    poker = {"won": {"poker": [winner]}} if rules["poker.played"] else {}
    return [[{"winner": winner, "left": left, **poker}]] * 3


def _read_written_sheets(rules, players):
    """Add up what only a written sheet can hold: points below zero, and a grid's large numbers."""
    winner, *losers = NAMES[:players]
    hand = "; ".join([f"hand: {winner} out", *(f"{name} -5" for name in losers)])
    grid = f"{','.join(NAMES[:players])}\n0{',90000' * len(losers)}"
    for text in (f"players: {', '.join(NAMES[:players])}\n{hand}", grid):
        with suppress(InputError):
            kaluki.score(text, rules)


def _ask_for_rulings(rules, players, number, chance):
    """Ask about melds, openings, changes and turns, many of which are not legal."""
    dealer, oracle = Dealer(rules, chance), Oracle({rules.name: rules})
    for make in [dealer.meld, dealer.opening, dealer.layoff, dealer.swap, dealer.turn] * number:
        oracle.answer({**make(), "rules": rules.name, "players": players, "explain": False})


def assumptions_broken(rules, scope, case, depth=0):
    """Yield what Z3 takes for granted of a scope's cases, and is false of this one or its parts."""
    if not case[rules.possible(scope)]:
        yield f"{scope}: possible"
    for name, given in rules.game.scope(scope).givens.items():
        declared = given.type
        if declared.kind == TEXT or given.claims_only or (declared.of == scope and depth):
            continue
        value = case[name]
        if declared.kind in (INT, ROW):
            if not declared.low <= (len(value) if declared.kind == ROW else value) <= declared.high:
                yield f"{scope}: the range of {name}"
        elif declared.kind != RECORD and value not in (declared.words or (False, True)):
            yield f"{scope}: the words of {name}"
        if declared.of == "card" and declared.kind == ROW and not all(c["exists"] for c in value):
            yield f"{scope}: no card in {name}"
        for part in (value if declared.kind == ROW else [value]) if declared.of else ():
            yield from assumptions_broken(rules, declared.of, part, depth + 1)


def all_broken(cases):
    return {
        broken
        for scope, own in cases.items()
        for rules, case in own
        for broken in assumptions_broken(rules, scope, case)
    }
