"""Group failures by cause: by what their smallest cases share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from kaluki.cards import SUITS
from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, CaseOutcome, by_op
from kaluki.crosscheck.adapter.process import ABANDONED
from kaluki.crosscheck.cases.case import GAME, card_names
from kaluki.crosscheck.diagnosis.causes import Cause, Traits, cause_behind, signature
from kaluki.crosscheck.diagnosis.shrinking import shrunk, size_of
from kaluki.crosscheck.diagnosis.tracing import traced
from kaluki.crosscheck.diagnosis.traits import traits_of
from kaluki.crosscheck.lists import from_both_ends, grouped, interleaved

# So many failures of an operation are shrunk. The rest go with the shrunk one most like them.
_MOST_SHRUNK = {"best": 30, "turn": 60, GAME: 16, "score": 40}
_MOST_SHRUNK_OF_OTHERS = 400

Peers = list[tuple[Traits, bool]]  # Each case has its traits, and whether it has the problem.


@dataclass(eq=False)
class FailureGroup:
    cause: Cause
    smallest: list[CaseOutcome]
    failures: list[CaseOutcome]  # These are as they were first asked.
    is_of_a_clause: bool

    def take_in(self, other: "FailureGroup") -> None:
        self.smallest += other.smallest
        self.failures += other.failures

    def examples(self, most: int) -> list[CaseOutcome]:
        """Return the smallest failure, and then the smallest of each other kind."""
        by_size = sorted(self.smallest, key=size_of)
        kinds = grouped(by_size, lambda each: (each.op, each.broken, traits_of(each)))
        return [kind[0] for kind in kinds.values()][:most]


def _to_shrink(op: str, failures: list[CaseOutcome]) -> list[CaseOutcome]:
    """Pick an operation's failures to shrink: each signature in turn, from both ends by size."""
    alike = grouped(failures, signature).values()
    in_turn = interleaved(from_both_ends(sorted(each, key=size_of)) for each in alike)
    return in_turn[: max(len(alike), _MOST_SHRUNK.get(op, _MOST_SHRUNK_OF_OTHERS))]


def _each_once(outcomes: Iterable[CaseOutcome]) -> list[CaseOutcome]:
    return list({id(each): each for each in outcomes}.values())


def _smallest_of_each(examiner: Examiner, failures: Sequence[CaseOutcome]) -> list[CaseOutcome]:
    behind = [traced(examiner, each) for each in failures]
    own: dict[int, CaseOutcome] = {}
    by_signature: dict[object, CaseOutcome] = {}
    for op, different in by_op(_each_once(behind)).items():
        for each in _to_shrink(op, different):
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
    pairs = zip(failures, _smallest_of_each(examiner, failures), strict=True)
    by_cause = []
    for cause, own in grouped(pairs, lambda pair: cause_behind(examiner.rules, pair[1])).items():
        smallest, asked = _each_once(small for _, small in own), [failure for failure, _ in own]
        by_cause.append(FailureGroup(cause, smallest, asked, bool(smallest[0].broken)))
    groups = _by_clause([each for each in by_cause if each.is_of_a_clause])
    of_no_clause = (each for each in by_cause if not each.is_of_a_clause)
    for family in grouped(of_no_clause, lambda each: each.cause[:2]).values():
        groups += _by_traits(family, outcomes)
    return sorted(
        _with_one_for_miscounted_melds(groups),
        key=lambda f: (f.smallest[0].status == ERRORED, f.cause.what == ABANDONED, str(f.cause)),
    )


def _joined(groups: list[FailureGroup], alike: Sequence[FailureGroup]) -> list[FailureGroup]:
    """Return the groups after the first of those that are alike has taken in the others."""
    for group in alike[1:]:
        alike[0].take_in(group)
    return [each for each in groups if each not in alike[1:]]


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
    return _joined(groups, doubled)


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

    miscounted = (each for each in groups if all(map(is_miscounted, each.smallest)))
    for alike in grouped(miscounted, lambda each: each.smallest[0].op).values():
        groups = _joined(groups, alike)
    return groups


def _by_traits(family: list[FailureGroup], outcomes: Sequence[CaseOutcome]) -> list[FailureGroup]:
    """Merge the groups with one problem in one operation, unless their traits keep them apart."""
    first = family[0].smallest[0]
    peers: Peers = []
    if first.op != GAME and family[1:]:
        peers = [
            (traits_of(each), each.problem == first.problem)
            for each in outcomes
            if each.op == first.op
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
    while pair := next((p for p in combinations(kept, 2) if _are_halves(p, kept, peers)), None):
        pair[0].cause = pair[0].cause._replace(traits=pair[0].cause.traits & pair[1].cause.traits)
        kept = _joined(kept, pair)
    return _with_one_for_copies(kept)


def _with_one_for_copies(family: list[FailureGroup]) -> list[FailureGroup]:
    """Merge the groups about two jokers into that about doubled cards: a joker is a copy too."""
    home = next((each for each in family if "doubled" in each.cause.traits), None)
    of_jokers = [each for each in family if "jokers" in each.cause.traits and each is not home]
    return _joined(family, [home, *of_jokers]) if home else family


def _stands_out(narrow: FailureGroup, wide: FailureGroup, peers: Peers) -> bool:
    """Tell whether nearly all cases with the narrow group's traits fail, and few others do."""
    inside = [fails for traits, fails in peers if narrow.cause.traits <= traits]
    wider = ((traits, fails) for traits, fails in peers if wide.cause.traits <= traits)
    outside = [fails for traits, fails in wider if not narrow.cause.traits <= traits]
    nearly_all_fail = len(inside) >= 20 and sum(inside) >= 0.98 * len(inside)
    return nearly_all_fail and sum(outside) < 0.2 * len(outside)


def _are_halves(pair: Sequence[FailureGroup], family: Sequence[FailureGroup], peers: Peers) -> bool:
    """Tell whether two groups fill what they share, as a joker in a set and one in a run do."""
    first, second = (each.cause.traits for each in pair)
    if first <= second or second <= first:
        return False
    alike = [traits for traits, _ in peers if first & second <= traits]
    outside = [own for own in alike if not any(each.cause.traits <= own for each in family)]
    too_few_to_tell = min(len(each.failures) for each in pair) < 4
    return bool(peers) and (len(outside) <= len(alike) // 10 or too_few_to_tell)
