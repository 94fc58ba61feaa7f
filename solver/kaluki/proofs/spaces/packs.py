"""Split a question by the packs that its rules use. Z3 is asked once for each of them."""

from collections.abc import Iterable, Sequence

from kaluki.rulesets.limits import FEWEST_PLAYERS, MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import players_in_words

_EVERY_SIZE = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


def players_for_each_pack(
    rule_sets: Sequence[RuleSet], sizes: Iterable[int] = _EVERY_SIZE
) -> list[int]:
    """Return one of these sizes of table for each different choice of packs, the usual first."""
    different: dict[object, int] = {}
    for players in sorted(sizes, key=lambda size: size != rule_sets[0].usual_players):
        different.setdefault(tuple(rules.table_pack(players) for rules in rule_sets), players)
    return list(different.values())


def shared_sizes(first: RuleSet, second: RuleSet) -> list[int]:
    return [size for size in first.table_sizes if size in second.table_sizes]


def players_to_compare(first: RuleSet, second: RuleSet) -> list[int]:
    """Return a size of table for each choice of packs among the tables that both seat.

    Rule sets that share no size of table are compared at the first one's usual table.
    """
    sizes = shared_sizes(first, second) or [first.usual_players]
    return players_for_each_pack((first, second), sizes)


def with_each_pack(rules: RuleSet) -> list[RuleSet]:
    return [rules.for_players(players) for players in players_for_each_pack([rules])]


def paired_with_each_pack(
    rules: RuleSet, other: RuleSet | None
) -> list[tuple[RuleSet, RuleSet | None]]:
    sizes = players_for_each_pack([rules, other] if other else [rules])
    return [(rules.for_players(size), other and other.for_players(size)) for size in sizes]


def as_written(rules: RuleSet) -> RuleSet:
    """Return the rules as a user names them, before any table has picked its pack."""
    return rules.as_written or rules


def sizes_using(rule_sets: Sequence[RuleSet]) -> list[int]:
    """Return the numbers of players for which these rule sets use the packs that they now have."""
    return [n for n in _EVERY_SIZE if all(r.table_pack(n) == r.larger_pack for r in rule_sets)]


def has_usual_pack(rules: RuleSet) -> bool:
    return rules.table_pack(rules.usual_players) == rules.larger_pack


def table_in_words(rule_sets: Sequence[RuleSet]) -> str:
    """Name the numbers of players who use these packs, as in "7 or 8 players"."""
    seated = {size for rules in rule_sets for size in rules.table_sizes}
    return players_in_words([size for size in sizes_using(rule_sets) if size in seated])
