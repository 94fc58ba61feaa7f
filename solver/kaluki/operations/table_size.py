"""Read how many are playing, which picks the pack, and tell when a ruling turns on it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Annotated

from kaluki.errors import InputError, Undecided
from kaluki.formulas.nodes import walk
from kaluki.operations.fields import Whole, in_range
from kaluki.operations.operation import Operation, RequestT, ResultT
from kaluki.operations.replies import AtTables
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.limits import FEWEST_PLAYERS, MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import players_in_words

_PLAYERS = Whole("Number of players", is_rare=True).as_option(
    "How many are playing, for the pack and for rules that ask."
)


@dataclass(kw_only=True)
class TableSizeField:
    players: Annotated[int | None, _PLAYERS] = None


def at_table(rules: RuleSet, request: object) -> RuleSet:
    """Return the rules with the pack of the request's table, or else of the usual table."""
    if not isinstance(request, TableSizeField):
        return rules
    if request.players is None:
        return rules.for_players(rules.usual_players)
    return rules.for_players(in_range("players", request.players, FEWEST_PLAYERS, MOST_PLAYERS))


def rule_at_table(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT
) -> ResultT:
    """Rule on a request. If its cards need a table that it does not name, the error says which."""
    try:
        return operation.rule(at_table(rules, request), request)
    except InputError as error:
        if error.code != "impossible":
            raise
        sizes = []
        for alike, there in _at_other_tables(rules, operation.name, request):
            with suppress(InputError, Undecided):
                operation.rule(at_table(rules, there), there)
                sizes += alike
        if not sizes:
            raise
        hint = f"It can happen with {players_in_words(sizes)}, so give the number of players."
        raise InputError(error.message, f"{error.hint} {hint}".strip(), error.code) from None


def rulings_by_table(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT, result: ResultT
) -> list[AtTables]:
    """Return the ruling at each size of table, if the request names none and they differ."""
    if not (other_tables := [*_at_other_tables(rules, operation.name, request)]):
        return []
    outcome = operation.at_issue(operation.reply(result))
    differing: dict[int, str] = {}
    for alike, there in other_tables:
        with suppress(InputError, Undecided):
            other = operation.rule_again(at_table(rules, there), there, result)
            if operation.at_issue(operation.reply(other)) != outcome:
                differing |= dict.fromkeys(alike, operation.lone_summary(other))
    if not differing:
        return []
    usual = operation.lone_summary(result)
    groups = groupby(rules.table_sizes, lambda players: differing.get(players, usual))
    return [{"players": list(sizes), "summary": summary} for summary, sizes in groups]


def summary_by_table(rulings: list[AtTables]) -> str:
    each = (
        f"With {players_in_words(ruling['players'])}: {ruling['summary']}" for ruling in rulings
    )
    return " ".join(["That depends on the number of players.", *each])


def _at_other_tables(
    rules: RuleSet, op: str, request: RequestT
) -> Iterator[tuple[list[int], RequestT]]:
    """If a request gives no number of players, yield a copy for each group of unusual sizes."""
    if isinstance(request, TableSizeField) and request.players is None:
        for alike in _unusual_sizes(rules, op):
            yield alike, replace(request, players=alike[0])


@lru_cache(maxsize=32)
def _unusual_sizes(rules: RuleSet, op: str) -> list[list[int]]:
    """Return the sizes of table that are not ruled as the usual one, grouped where ruled alike."""
    reached = rules.graph.reach([f"operation.{op}"])
    formulas = [
        rules.linker.fact(scope, name)
        for scope in rules.game.scopes
        if f"scope.{scope}" in reached and "players" in rules.game.scope(scope).givens
        for name in (LEGAL, *rules.game.scope(scope).results)
    ]
    usual = rules.usual_players
    if any(part.op == "given" and part.args[1] == "players" for part in walk(*formulas)):
        return [[players] for players in rules.table_sizes if players != usual]
    by_pack = groupby(rules.table_sizes, rules.table_pack)
    return [list(sizes) for pack, sizes in by_pack if pack != rules.table_pack(usual)]
