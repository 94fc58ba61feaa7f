"""Group failures by cause: by what their smallest cases share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, zip_longest

from kaluki.cards import SUITS
from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, Outcome
from kaluki.crosscheck.adapter.process import ABANDONED
from kaluki.crosscheck.cases.case import GAME, card_names
from kaluki.crosscheck.diagnosis.causes import Cause, Traits, cause_behind, signature
from kaluki.crosscheck.diagnosis.shrinking import shrunk, size_of
from kaluki.crosscheck.diagnosis.tracing import traced
from kaluki.crosscheck.diagnosis.traits import traits_of

# How many failures of an operation are shrunk. The rest go with the shrunk one most like them.
_MOST_SHRUNK = {"best": 30, "turn": 60, GAME: 16, "score": 40}
_MOST_SHRUNK_OF_OTHERS = 400


@dataclass
class FailureGroup:
    cause: Cause
    smallest: list[Outcome] = field(default_factory=list)
    failures: list[Outcome] = field(default_factory=list)  # as they were first asked
    is_of_a_clause: bool = False

    def take_in(self, other: "FailureGroup") -> None:
        self.smallest += other.smallest
        self.failures += other.failures

    def examples(self, most: int) -> list[Outcome]:
        """The smallest, and then those least like the ones before."""
        unlike: dict[object, Outcome] = {}
        for each in sorted(self.smallest, key=size_of):
            unlike.setdefault((each.case.op, each.broken, traits_of(each)), each)
        return list(unlike.values())[:most]


def _to_shrink(alike: Iterable[list[Outcome]]) -> list[Outcome]:
    """Some of each signature in turn, from both ends by size."""
    ordered = (sorted(each, key=size_of) for each in alike)
    both_ends = (
        [o for pair in zip(each, each[::-1], strict=True) for o in pair][: len(each)]
        for each in ordered
    )
    return [each for round in zip_longest(*both_ends) for each in round if each]


def _smallest_of_each(examiner: Examiner, failures: Sequence[Outcome]) -> list[Outcome]:
    behind = [traced(examiner, each) for each in failures]
    alike: dict[str, dict[object, list[Outcome]]] = {}
    for each in {id(each): each for each in behind}.values():
        alike.setdefault(each.case.op, {}).setdefault(signature(each), []).append(each)
    own: dict[int, Outcome] = {}
    by_signature: dict[object, Outcome] = {}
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


def group(
    examiner: Examiner, failures: Sequence[Outcome], outcomes: Sequence[Outcome]
) -> list[FailureGroup]:
    """`outcomes` are all of the run's, which show how widely a trait goes with failing."""
    by_cause: dict[Cause, FailureGroup] = {}
    seen: set[int] = set()
    for failure, small in zip(failures, _smallest_of_each(examiner, failures), strict=True):
        cause = cause_behind(examiner.rules, small)
        finding = by_cause.setdefault(cause, FailureGroup(cause, is_of_a_clause=bool(small.broken)))
        finding.failures.append(failure)
        if id(small) not in seen:
            seen.add(id(small))
            finding.smallest.append(small)
    findings = _by_clause([each for each in by_cause.values() if each.is_of_a_clause])
    families: dict[tuple[str, str], list[FailureGroup]] = {}
    for finding in (each for each in by_cause.values() if not each.is_of_a_clause):
        families.setdefault(finding.cause[:2], []).append(finding)
    for family in families.values():
        findings += _by_traits(family, outcomes)
    return sorted(
        _with_one_for_miscounted_melds(findings),
        key=lambda f: (f.smallest[0].status == ERRORED, f.cause.what == ABANDONED, str(f.cause)),
    )


def _by_clause(findings: list[FailureGroup]) -> list[FailureGroup]:
    """A case that breaks several clauses goes with one that is also broken alone."""

    def is_broken_alone(finding: FailureGroup) -> bool:
        return any(len(each.broken) == 1 for each in finding.smallest)

    kept = [each for each in findings if is_broken_alone(each)]
    for finding in (each for each in findings if not is_broken_alone(each)):
        homes = (k for k in kept if all(k.cause.where in each.broken for each in finding.smallest))
        if home := next(homes, None):
            home.take_in(finding)
        else:
            kept.append(finding)
    return _with_one_for_doubled_cards(kept)


def _with_one_for_doubled_cards(findings: list[FailureGroup]) -> list[FailureGroup]:
    """Overlooking a doubled card breaks whichever clause the card happens to meet."""
    doubled = [each for each in findings if all(map(_is_of_a_doubled_card, each.smallest))]
    doubled.sort(key=lambda each: (min(map(size_of, each.smallest)), -len(each.failures)))
    for finding in doubled[1:]:
        doubled[0].take_in(finding)
    return [each for each in findings if not any(each is other for other in doubled[1:])]


def _is_of_a_doubled_card(outcome: Outcome) -> bool:
    """A set of five must double a card, and that is a fault of its own."""
    cards = card_names(outcome.case.request)
    ranks = {name[:-1] for name in cards if not name.startswith("JK")}
    return "doubled" in traits_of(outcome) and (len(ranks) > 1 or len(cards) <= len(SUITS))


def _with_one_for_miscounted_melds(findings: list[FailureGroup]) -> list[FailureGroup]:
    """A card too many in a changed meld makes it illegal only some of the time."""

    def is_miscounted(outcome: Outcome) -> bool:
        given = outcome.answer.get("result") if isinstance(outcome.answer, dict) else None
        right = outcome.case.truth.get("result")
        return isinstance(given, list) and bool(right) and len(given) != len(right or ())

    by_op: dict[str, FailureGroup] = {}
    kept = []
    for finding in findings:
        first = finding.smallest[0]
        home = (
            by_op.setdefault(first.case.op, finding)
            if all(map(is_miscounted, finding.smallest))
            else finding
        )
        if home is finding:
            kept.append(finding)
        else:
            home.take_in(finding)
    return kept


def _by_traits(family: list[FailureGroup], outcomes: Sequence[Outcome]) -> list[FailureGroup]:
    """Findings with one problem in one operation are one, unless their traits keep them apart."""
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
    for finding in sorted(family, key=lambda each: (len(each.cause.traits), -len(each.failures))):
        wider = (each for each in kept if each.cause.covers(finding.cause))
        if home := next((each for each in wider if not _stands_out(finding, each, peers)), None):
            home.take_in(finding)
        else:
            kept.append(finding)
    while pair := next(
        (pair for pair in combinations(kept, 2) if _are_halves(pair, kept, peers)), None
    ):
        pair[0].take_in(pair[1])
        pair[0].cause = pair[0].cause._replace(traits=pair[0].cause.traits & pair[1].cause.traits)
        kept = [each for each in kept if each is not pair[1]]
    return _with_one_for_copies(kept)


def _with_one_for_copies(family: list[FailureGroup]) -> list[FailureGroup]:
    """To a program that overlooks the second copy of a card, a second joker is one too."""
    home = next((each for each in family if "doubled" in each.cause.traits), None)
    of_jokers = [each for each in family if "jokers" in each.cause.traits and each is not home]
    if not home:
        return family
    for finding in of_jokers:
        home.take_in(finding)
    return [each for each in family if not any(each is other for other in of_jokers)]


def _stands_out(
    narrow: FailureGroup, wide: FailureGroup, peers: Sequence[tuple[Traits, bool]]
) -> bool:
    """Nearly every case with its traits fails, and few others do: that is a bug of its own."""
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
    """Together they fill what they share, as a joker in a set and a joker in a run do."""
    first, second = (each.cause.traits for each in pair)
    if first <= second or second <= first:
        return False
    alike = [traits for traits, _ in peers if first & second <= traits]
    outside = [
        traits for traits in alike if not any(each.cause.traits <= traits for each in family)
    ]
    too_few_to_tell = min(len(each.failures) for each in pair) < 4
    return bool(peers) and (len(outside) <= len(alike) // 10 or too_few_to_tell)
