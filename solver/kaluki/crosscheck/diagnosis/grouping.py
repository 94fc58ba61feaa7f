"""Group failures by cause: by what their smallest cases share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, zip_longest

from kaluki.cards import SUITS
from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, CaseOutcome
from kaluki.crosscheck.adapter.process import ABANDONED
from kaluki.crosscheck.cases.case import GAME, card_names
from kaluki.crosscheck.diagnosis.causes import Cause, Traits, cause_behind, signature
from kaluki.crosscheck.diagnosis.shrinking import shrunk, size_of
from kaluki.crosscheck.diagnosis.tracing import traced
from kaluki.crosscheck.diagnosis.traits import traits_of

# So many failures of an operation are shrunk. The rest go with the shrunk one most like them.
_MOST_SHRUNK = {"best": 30, "turn": 60, GAME: 16, "score": 40}
_MOST_SHRUNK_OF_OTHERS = 400


@dataclass
class FailureGroup:
    cause: Cause
    smallest: list[CaseOutcome] = field(default_factory=list)
    failures: list[CaseOutcome] = field(default_factory=list)  # These are as they were first asked.
    is_of_a_clause: bool = False

    def take_in(self, other: "FailureGroup") -> None:
        self.smallest += other.smallest
        self.failures += other.failures

    def examples(self, most: int) -> list[CaseOutcome]:
        """Return the smallest failure, and then the smallest of each other kind."""
        unlike: dict[object, CaseOutcome] = {}
        for each in sorted(self.smallest, key=size_of):
            unlike.setdefault((each.case.op, each.broken, traits_of(each)), each)
        return list(unlike.values())[:most]


def _to_shrink(alike: Iterable[list[CaseOutcome]]) -> list[CaseOutcome]:
    """Order failures for shrinking: each signature in turn, from both ends by size."""
    ordered = (sorted(each, key=size_of) for each in alike)
    both_ends = (
        [o for pair in zip(each, each[::-1], strict=True) for o in pair][: len(each)]
        for each in ordered
    )
    return [each for round in zip_longest(*both_ends) for each in round if each]


def _smallest_of_each(examiner: Examiner, failures: Sequence[CaseOutcome]) -> list[CaseOutcome]:
    behind = [traced(examiner, each) for each in failures]
    alike: dict[str, dict[object, list[CaseOutcome]]] = {}
    for each in {id(each): each for each in behind}.values():
        alike.setdefault(each.case.op, {}).setdefault(signature(each), []).append(each)
    own: dict[int, CaseOutcome] = {}
    by_signature: dict[object, CaseOutcome] = {}
    for op, groups in alike.items():
        for each in _to_shrink(groups.values())[
            : max(len(groups), _MOST_SHRUNK.get(op, _MOST_SHRUNK_OF_OTHERS))
        ]:
            small = shrunk(examiner, each)
            if (simpler := traced(examiner, small, thoroughly=True)) is not small:
                small = shrunk(examiner, simpler)
            own[id(each)] = small
            by_signature.setdefault(signature(each), small)
    return [own.get(id(each)) or by_signature[signature(each)] for each in behind]


def group_by_cause(
    examiner: Examiner, failures: Sequence[CaseOutcome], outcomes: Sequence[CaseOutcome]
) -> list[FailureGroup]:
    """Group failures by cause. All the run's `outcomes` show how far a trait goes with failing."""
    by_cause: dict[Cause, FailureGroup] = {}
    seen: set[int] = set()
    for failure, small in zip(failures, _smallest_of_each(examiner, failures), strict=True):
        cause = cause_behind(examiner.rules, small)
        group = by_cause.setdefault(cause, FailureGroup(cause, is_of_a_clause=bool(small.broken)))
        group.failures.append(failure)
        if id(small) not in seen:
            seen.add(id(small))
            group.smallest.append(small)
    groups = _by_clause([each for each in by_cause.values() if each.is_of_a_clause])
    families: dict[tuple[str, str], list[FailureGroup]] = {}
    for group in (each for each in by_cause.values() if not each.is_of_a_clause):
        families.setdefault(group.cause[:2], []).append(group)
    for family in families.values():
        groups += _by_traits(family, outcomes)
    return sorted(
        _with_one_for_miscounted_melds(groups),
        key=lambda f: (f.smallest[0].status == ERRORED, f.cause.what == ABANDONED, str(f.cause)),
    )


def _by_clause(groups: list[FailureGroup]) -> list[FailureGroup]:
    """Merge a group whose cases break several clauses into that of a clause also broken alone."""

    def is_broken_alone(group: FailureGroup) -> bool:
        return any(len(each.broken) == 1 for each in group.smallest)

    kept = [each for each in groups if is_broken_alone(each)]
    for group in (each for each in groups if not is_broken_alone(each)):
        homes = (k for k in kept if all(k.cause.where in each.broken for each in group.smallest))
        if home := next(homes, None):
            home.take_in(group)
        else:
            kept.append(group)
    return _with_one_for_doubled_cards(kept)


def _with_one_for_doubled_cards(groups: list[FailureGroup]) -> list[FailureGroup]:
    """Merge the groups about doubled cards, since overlooking one breaks any clause it meets."""
    doubled = [each for each in groups if all(map(_is_of_a_doubled_card, each.smallest))]
    doubled.sort(key=lambda each: (min(map(size_of, each.smallest)), -len(each.failures)))
    for group in doubled[1:]:
        doubled[0].take_in(group)
    return [each for each in groups if not any(each is other for other in doubled[1:])]


def _is_of_a_doubled_card(outcome: CaseOutcome) -> bool:
    """Tell whether a case doubles a card, other than in a set of five, which has to."""
    cards = card_names(outcome.case.request)
    ranks = {name[:-1] for name in cards if not name.startswith("JK")}
    return "doubled" in traits_of(outcome) and (len(ranks) > 1 or len(cards) <= len(SUITS))


def _with_one_for_miscounted_melds(groups: list[FailureGroup]) -> list[FailureGroup]:
    """Merge the groups with a miscounted meld, since a card too many is only sometimes illegal."""

    def is_miscounted(outcome: CaseOutcome) -> bool:
        given = outcome.answer.get("result") if isinstance(outcome.answer, dict) else None
        right = outcome.case.truth.get("result")
        return isinstance(given, list) and bool(right) and len(given) != len(right or ())

    by_op: dict[str, FailureGroup] = {}
    kept = []
    for group in groups:
        home = group
        if all(map(is_miscounted, group.smallest)):
            home = by_op.setdefault(group.smallest[0].case.op, group)
        if home is group:
            kept.append(group)
        else:
            home.take_in(group)
    return kept


def _by_traits(family: list[FailureGroup], outcomes: Sequence[CaseOutcome]) -> list[FailureGroup]:
    """Merge the groups with one problem in one operation, unless their traits keep them apart."""
    first = family[0].smallest[0]
    if first.case.op == GAME or not family[1:]:
        peers: list[tuple[Traits, bool]] = []
    else:
        peers = [
            (traits_of(each), each.problem == first.problem)
            for each in outcomes
            if each.case.op == first.case.op
            and each.case.truth.get("legal", True)
            and (each.status == AGREED or each.problem == first.problem)
        ]
    kept: list[FailureGroup] = []
    for group in sorted(family, key=lambda each: (len(each.cause.traits), -len(each.failures))):
        wider = (each for each in kept if each.cause.covers(group.cause))
        if home := next((each for each in wider if not _stands_out(group, each, peers)), None):
            home.take_in(group)
        else:
            kept.append(group)
    while pair := next(
        (pair for pair in combinations(kept, 2) if _are_halves(pair, kept, peers)), None
    ):
        pair[0].take_in(pair[1])
        pair[0].cause = pair[0].cause._replace(traits=pair[0].cause.traits & pair[1].cause.traits)
        kept = [each for each in kept if each is not pair[1]]
    return _with_one_for_copies(kept)


def _with_one_for_copies(family: list[FailureGroup]) -> list[FailureGroup]:
    """Merge the groups about two jokers into that about doubled cards: a joker is a copy too."""
    home = next((each for each in family if "doubled" in each.cause.traits), None)
    of_jokers = [each for each in family if "jokers" in each.cause.traits and each is not home]
    if not home:
        return family
    for group in of_jokers:
        home.take_in(group)
    return [each for each in family if not any(each is other for other in of_jokers)]


def _stands_out(
    narrow: FailureGroup, wide: FailureGroup, peers: Sequence[tuple[Traits, bool]]
) -> bool:
    """Tell whether nearly all cases with the narrow group's traits fail, and few others do."""
    inside = [fails for traits, fails in peers if narrow.cause.traits <= traits]
    outside = [
        fails
        for traits, fails in peers
        if wide.cause.traits <= traits and not narrow.cause.traits <= traits
    ]
    return (
        len(inside) >= 20
        and sum(inside) >= 0.98 * len(inside)
        and sum(outside) < 0.2 * len(outside)
    )


def _are_halves(
    pair: Sequence[FailureGroup],
    family: Sequence[FailureGroup],
    peers: Sequence[tuple[Traits, bool]],
) -> bool:
    """Tell whether two groups fill what they share, as a joker in a set and one in a run do."""
    first, second = (each.cause.traits for each in pair)
    if first <= second or second <= first:
        return False
    alike = [traits for traits, _ in peers if first & second <= traits]
    outside = [
        traits for traits in alike if not any(each.cause.traits <= traits for each in family)
    ]
    too_few_to_tell = min(len(each.failures) for each in pair) < 4
    return bool(peers) and (len(outside) <= len(alike) // 10 or too_few_to_tell)
