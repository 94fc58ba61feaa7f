"""Choose a short list of questions whose answers tell all the known rules of a game apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import FIELDS
from kaluki.crosscheck.cases.build import built_requests, seeded_requests
from kaluki.crosscheck.cases.case import (
    Requests,
    bearing_of,
    card_names,
    key_of,
    settings_of,
    size_of,
)
from kaluki.crosscheck.cases.fairness import fair_case
from kaluki.crosscheck.cases.style import Style
from kaluki.crosscheck.fitting.candidates import is_playable, known_changes, readings
from kaluki.crosscheck.fitting.samples import SLOWNESS
from kaluki.crosscheck.lists import grouped, interleaved
from kaluki.operations.fields import Json
from kaluki.operations.registry import CHECKABLE_BY_GAME
from kaluki.proofs.atlas.goals import charts
from kaluki.proofs.questions.named_rules import example_of
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import whole_game
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.library import main_names, shipped, shipped_names
from kaluki.rulesets.ruleset import RuleSet

_NAME = "where rules part"
_FOR_EACH_SIDE, _MOST_TRIED = 3, 400
_MOMENT = ("round", "deal_number", "highest_opening")
_MOMENT_OF_A_HAND = ("round", "unopened", "calls")


class _Pair(NamedTuple):
    first: RuleSet
    second: RuleSet


def telling_requests(game: GameDefinition, style: Style) -> Requests:
    """Yield the questions, the most telling first, but none with a field that the style ignores."""
    atlas = charts([*map(shipped, main_names(game.name))], remembered).values()
    points = [point["request"] for chart in atlas for point in chart["points"]]
    chosen = [
        remembered(telling_goal(game, op)) for op in CHECKABLE_BY_GAME[game.name] if op in style.ops
    ]
    examples = map(example_of, catalogue(game).values())
    for request in (*points, *interleaved(chosen), *examples):
        if not request:
            continue
        is_moment_ignored = not style.moment and _has_a_moment(request)
        is_table_size_ignored = not style.players and _has_a_table_size(request)
        if not (is_moment_ignored or is_table_size_ignored):
            yield _NAME, request


def _has_a_moment(request: Json) -> bool:
    if request["op"] == "score":
        return any(key in hand for hand in request["hands"] for key in _MOMENT_OF_A_HAND)
    return any(key in request for key in (("opened",) if request["op"] == "penalty" else _MOMENT))


def _has_a_table_size(request: Json) -> bool:
    return request["op"] != "score" and "players" in request


def telling_goal(game: GameDefinition, op: str) -> Goal[list[Json]]:
    bases = [*map(shipped, shipped_names(game.name))]

    def depends_on() -> object:
        return op, [whole_game(each) for each in bases], known_changes(bases[0])

    return Goal("telling", f"{game.name} {op}", depends_on, lambda: _Chooser(bases, op).chosen())


def _pairs(bases: Sequence[RuleSet], op: str) -> Iterator[_Pair]:
    """Yield the rules to tell apart: two rule sets, or one without and with a known change."""
    usual, keys = bases[0], settings_of(bases[0], op)
    pairs = [_Pair(*two) for two in combinations(bases, 2)]
    pairs += (_Pair(base, base.changed(each)) for base in bases for each in readings(base))
    for changes in known_changes(usual):
        homes = (base for base in bases if all(map(base.changed(changes).matters, changes)))
        home = next(homes, usual)
        pairs.append(_Pair(home, home.changed(changes)))
    for pair in pairs:
        if is_playable(pair.second) and any(pair.first[key] != pair.second[key] for key in keys):
            yield pair


class _Question(NamedTuple):
    key: str
    request: Json
    arranged: Json  # Rules that differ in this style, which says least, differ in every style.


def _kind_of(question: _Question) -> tuple[bool, bool, int]:
    """Return what may keep a question from a program: its moment, its jokers or its deal."""
    request = question.request
    return _has_a_moment(request), "JK" in "".join(card_names(request)), request.get("deal", 1)


class _Chooser:
    """A chooser picks the smallest questions of each kind that tell each pair of rules apart."""

    def __init__(self, bases: Sequence[RuleSet], op: str) -> None:
        self._bases, self._op, self._style = bases, op, Style((op,), own=True, moment=True)
        self._pools = {base.name: grouped(self._pool(base), _kind_of) for base in bases}
        self._rulings: dict[object, dict[str, list[object] | None]] = {}

    def _pool(self, rules: RuleSet) -> list[_Question]:
        made = (make(rules, self._style, 0, False) for make in (built_requests, seeded_requests))
        requests = {key_of(request): request for _, request in chain(*made)}
        arranged = ((key, each, self._style.arrange(each)) for key, each in requests.items())
        pool = [_Question(key, each, styled) for key, each, styled in arranged if styled]
        return sorted(pool, key=lambda each: size_of(each.request))

    def chosen(self) -> list[Json]:
        """Return first a question for each pair, then a second for each, and so on."""
        ranks: dict[str, int] = {}
        picked: list[_Question] = []
        for pair in _pairs(self._bases, self._op):
            earlier = grouped(picked, _kind_of)
            for kind, pool in self._pools[pair.second.name].items():
                step = len(pool) * SLOWNESS.get(self._op, 1) // _MOST_TRIED + 1
                tried = {each.key: each for each in (*earlier.get(kind, ()), *pool[::step])}
                for rank, each in enumerate(self._that_part(pair, tried.values())):
                    picked += [] if each.key in ranks else [each]
                    ranks[each.key] = min(rank, ranks.get(each.key, rank))
        return [each.request for each in sorted(picked, key=lambda each: ranks[each.key])]

    def _that_part(self, pair: _Pair, questions: Iterable[_Question]) -> list[_Question]:
        """Return questions that only one side allows, or else some whose values differ."""
        found: dict[object, list[_Question]] = {True: [], False: [], None: []}
        kept = [self._rulings.setdefault(bearing_of(rules, self._op), {}) for rules in pair]
        for each in questions:
            for rules, own in zip(pair, kept, strict=True):
                if each.key not in own:
                    own[each.key] = self._ruling(rules, each)
            first, second = (own[each.key] for own in kept)
            if first and second and first != second:
                is_of_the_verdict = "legal" in FIELDS[self._op] and first[0] != second[0]
                found[first[0] if is_of_the_verdict else None].append(each)
        sides = [found[True], found[False]] if found[True] or found[False] else [found[None]]
        return interleaved(side[:_FOR_EACH_SIDE] for side in sides)

    def _ruling(self, rules: RuleSet, question: _Question) -> list[object] | None:
        case = fair_case(rules, self._style, question.arranged)
        return case and [case.truth.get(field) for field in FIELDS[self._op] if field != "moves"]
