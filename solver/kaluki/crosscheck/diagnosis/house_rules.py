"""Tell a house rule from a bug: find the rules that the answers fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from math import inf
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, UNSUPPORTED, CaseOutcome
from kaluki.crosscheck.adapter.problems import NO_PROBLEM, REFUSES, AnswerProblem
from kaluki.crosscheck.adapter.verdicts import rejudge
from kaluki.crosscheck.cases.case import GAME, vertex_of
from kaluki.crosscheck.diagnosis.candidates import Changes, candidates, is_playable
from kaluki.crosscheck.diagnosis.shrinking import size_of
from kaluki.crosscheck.diagnosis.traits import traits_of
from kaluki.proofs.questions.boundaries import PACK
from kaluki.rulesets.library import load, main_names
from kaluki.rulesets.ruleset import RuleSet

# A candidate is first tried on a few failures of each operation. Slow operations give fewer.
_FAILURES_TRIED = {"best": 3, "turn": 10, GAME: 2}
_FAILURES_TRIED_OF_OTHERS, _AGREEMENTS_PER_FAILURE = 40, 10
_FIXES_PER_BREAK, _NO_COINCIDENCE = 10, 3
_CANDIDATES_GLANCED_AT, _CANDIDATES_WEIGHED, _MOST_GUESSES, _RULE_SETS_FITTED = 25, 4, 10, 3
_SECOND_GUESSES_WEIGHED, _CASES_TO_JUDGE_BY = 10, 2000
_FAILURES_PER_GUESS = 4  # One more guess must save so many, to make a rule set the nearer.
_STRONG_TRAITS = frozenset({"joker", "jokers", "doubled"})


class Guess(NamedTuple):
    changes: Changes
    explained: list[CaseOutcome]  # These are as they stood without the guess.
    upset: int  # So many answers agreed without the guess, and do not with it.


class _WeighedGuess(NamedTuple):
    changes: Changes
    outcomes: list[CaseOutcome]
    fixed: int
    upset: int

    @property
    def is_clean(self) -> bool:
        return _FIXES_PER_BREAK * self.upset < self.fixed


def _by_op(outcomes: Iterable[CaseOutcome]) -> dict[str, list[CaseOutcome]]:
    found: dict[str, list[CaseOutcome]] = {}
    for outcome in outcomes:
        found.setdefault(outcome.case.op, []).append(outcome)
    return found


def _sample(outcomes: Sequence[CaseOutcome], times: int = 1) -> list[CaseOutcome]:
    """Pick some of each operation and of each kind of case, since a rule may show in only one."""
    picked: list[CaseOutcome] = []
    for op, own in _by_op(outcomes).items():
        kinds: dict[object, list[CaseOutcome]] = {}
        for each in own:
            broken = each.broken or tuple(each.case.truth.get("broken", ()))
            kinds.setdefault((each.problem, broken, traits_of(each)), []).append(each)
        in_turn = (each for round in zip_longest(*kinds.values()) for each in round if each)
        picked += islice(in_turn, times * _FAILURES_TRIED.get(op, _FAILURES_TRIED_OF_OTHERS))
    return picked


def _bears_on(rules: RuleSet, changes: Changes, op: str) -> bool:
    return not changes.keys().isdisjoint(rules.graph.settings(vertex_of(op)))


def _rejudged(
    rules: RuleSet, changes: Changes, outcomes: Iterable[CaseOutcome]
) -> Iterator[CaseOutcome]:
    trial, bears = rules.changed(changes), dict[str, bool]()
    for each in outcomes:
        if each.case.op not in bears:
            bears[each.case.op] = _bears_on(rules, changes, each.case.op)
        # A case that an earlier guess made impossible keeps its problem.
        is_compared = each.status == AGREED or (
            each.status != ERRORED and each.problem != NO_PROBLEM
        )
        yield rejudge(trial, each) if is_compared and bears[each.case.op] else each


def _is_nearer(new: CaseOutcome, old: CaseOutcome) -> bool:
    gets_further = new.differs and old.differs and new.step > old.step
    if new.status == UNSUPPORTED:  # The position cannot arise, so to refuse it is right.
        return old.differs and old.problem == REFUSES and old.case.op != GAME
    return new.distance < old.distance or gets_further


def _weighed(rules: RuleSet, changes: Changes, outcomes: Sequence[CaseOutcome]) -> _WeighedGuess:
    """Count the answers that changes fix and upset. Skip those that a remaining bug could upset."""
    after = list(_rejudged(rules, changes, outcomes))
    pairs = list(zip(outcomes, after, strict=True))
    bugs = {
        (new.case.op, new.problem, traits_of(new) & _STRONG_TRAITS)
        for old, new in pairs
        if old.differs and new.differs and old.problem == new.problem
    }
    upset = sum(
        (new.distance > old.distance and not _is_like_a_bug(new, bugs))
        or (
            old.status == AGREED and new.status == UNSUPPORTED and old.case.truth.get("legal", True)
        )
        for old, new in pairs
    )
    return _WeighedGuess(changes, after, sum(_is_nearer(new, old) for old, new in pairs), upset)


def _is_like_a_bug(
    outcome: CaseOutcome, bugs: set[tuple[str, AnswerProblem, frozenset[str]]]
) -> bool:
    op, strong = outcome.case.op, traits_of(outcome) & _STRONG_TRAITS
    is_general = (op, outcome.problem, frozenset()) in bugs
    return not outcome.broken and not is_general and (op, outcome.problem, strong) in bugs


def _promising(
    rules: RuleSet, failures: Sequence[CaseOutcome], among: Sequence[Changes]
) -> list[Changes]:
    """Return the candidates that bring some failures nearer, the best first."""
    tried, scored = _sample(failures), []
    ops = {each.case.op for each in tried}
    for changes in among:
        if any(_bears_on(rules, changes, op) for op in ops) and is_playable(rules.changed(changes)):
            nearer = sum(map(_is_nearer, _rejudged(rules, changes, tried), tried))
            scored += [(nearer, changes)] if nearer else []
    return [changes for _, changes in sorted(scored, key=lambda each: -each[0])]


def _next_guess(
    rules: RuleSet,
    outcomes: Sequence[CaseOutcome],
    promising: Sequence[Changes],
    every: Sequence[Changes],
) -> list[Changes]:
    """Return one guess that upsets next to nothing, or else two that do so together, or none."""
    failures = [each for each in outcomes if each.differs]
    agreed = [each for each in outcomes if each.status == AGREED]
    sample = _sample(failures, 3) + _sample(agreed, _AGREEMENTS_PER_FAILURE)
    glance = _sample(failures) + _sample(agreed, 2)
    glanced = (_weighed(rules, changes, glance) for changes in promising[:_CANDIDATES_GLANCED_AT])
    likeliest = sorted(glanced, key=lambda each: 2 * each.upset - each.fixed)[:_CANDIDATES_WEIGHED]
    trials = [
        _weighed(rules, each.changes, sample) for each in likeliest if 3 * each.fixed > each.upset
    ]
    trials.sort(
        key=lambda each: (
            not each.is_clean,
            each.upset - each.fixed,
            sum(o.distance for o in each.outcomes),
        )
    )
    for trial in (each for each in trials[:3] if 3 * each.fixed > each.upset):
        if trial.is_clean:
            return [trial.changes]
        if second := _mending(rules, trial, sample, every):
            return [trial.changes, second]
    return []


def _mending(
    rules: RuleSet, trial: _WeighedGuess, sample: Sequence[CaseOutcome], every: Sequence[Changes]
) -> Changes | None:
    """Return a second guess that puts right what the first upsets, and spoils least of the rest."""
    pairs = zip(sample, trial.outcomes, strict=True)
    upset = [new for old, new in pairs if new.differs and not old.differs]
    others = [each for each in every if each.keys().isdisjoint(trial.changes)]
    seconds = _promising(rules.changed(trial.changes), upset, others)[:_SECOND_GUESSES_WEIGHED]
    weighed = [(_weighed(rules, {**trial.changes, **each}, sample), each) for each in seconds]
    clean = [(both.upset - both.fixed, second) for both, second in weighed if both.is_clean]
    return min(clean, key=lambda each: each[0])[1] if clean else None


def _fit(
    rules: RuleSet, outcomes: Sequence[CaseOutcome], with_the_pack: bool
) -> tuple[list[Changes], Sequence[CaseOutcome]]:
    every = [
        each
        for each in candidates(rules)
        if with_the_pack or not any(key.startswith(f"{PACK}.") for key in each)
    ]
    guesses: list[Changes] = []
    fitted, among, seen = rules, every, set[object]()
    while len(guesses) < _MOST_GUESSES and (
        failures := [each for each in outcomes if each.differs]
    ):
        # A candidate that helped no failure of some kind will not help it later.
        kinds = {(each.case.op, each.problem, each.broken) for each in failures}
        fresh = [each for each in failures if (each.case.op, each.problem, each.broken) not in seen]
        promising = _promising(fitted, failures, among) if seen else []
        promising += [each for each in _promising(fitted, fresh, every) if each not in promising]
        seen |= kinds
        if not (step := _next_guess(fitted, outcomes, promising, every)):
            break
        changes = {key: value for each in step for key, value in each.items()}
        trial = _weighed(fitted, changes, outcomes)
        among = [each for each in promising if each not in step]
        every = [each for each in every if each not in step]
        enough = min(_NO_COINCIDENCE, len(failures))
        if trial.is_clean and trial.fixed >= enough:
            guesses, fitted, outcomes = [*guesses, *step], fitted.changed(changes), trial.outcomes
            among, every = (
                [c for c in each if c.keys().isdisjoint(changes)] for each in (among, every)
            )
    return guesses, outcomes


def _merged(guesses: Iterable[Changes]) -> Changes:
    return {key: value for each in guesses for key, value in each.items()}


def diagnose(
    rules: RuleSet, outcomes: Sequence[CaseOutcome], with_the_pack: bool
) -> tuple[list[Guess], Sequence[CaseOutcome]]:
    """Return the guesses, each with its evidence, and the outcomes under them all."""
    kept, fitted = _fit(rules, outcomes, with_the_pack)
    guesses: list[Guess] = []
    for changes in list(reversed(kept)):
        others = _merged(each for each in kept if each is not changes)
        undone = {key: others.get(key, rules.choices[key].value) for key in changes}
        undo = partial(_rejudged, rules.changed(_merged(kept)), undone)
        moved = [
            new for old, new in zip(outcomes, fitted, strict=True) if old.differs or new.differs
        ]
        # A guess may explain only answers that another guess would upset.
        for among in (moved, fitted):
            pairs = list(zip(undo(among), among, strict=True))
            if explained := sorted(
                (old for old, new in pairs if _is_nearer(new, old)), key=size_of
            ):
                break
        if explained and not _is_part_of_a_bug(explained, [new for _, new in pairs if new.differs]):
            guesses.insert(
                0, Guess(changes, explained, sum(_is_nearer(old, new) for old, new in pairs))
            )
        else:
            fitted = list(undo(fitted))
            kept = [each for each in kept if each is not changes]
    return guesses, fitted


def _is_part_of_a_bug(explained: Sequence[CaseOutcome], left: Sequence[CaseOutcome]) -> bool:
    """Tell whether a guess only explains part of a bug, as "no two jokers" does of "no joker"."""
    first = explained[0]
    alike = [
        each for each in left if (each.case.op, each.problem) == (first.case.op, first.problem)
    ]
    own = [each for each in explained if each.case.op == first.case.op]
    if first.broken:
        return (
            any(each.broken == first.broken for each in alike)
            and len({each.broken for each in own}) == 1
        )
    counts = Counter(traits_of(each) & _STRONG_TRAITS for each in alike)
    # A bug that needs no such trait fails on a few cases with one as well.
    marks = {mark for mark, n in counts.items() if frozenset() not in counts or n >= len(own)}
    marks.add(frozenset.intersection(*map(traits_of, alike)) if alike else frozenset())
    return all(
        each.problem == first.problem and any(mark and mark <= traits_of(each) for mark in marks)
        for each in own
    )


def nearest_rule_set(rules: RuleSet, outcomes: Sequence[CaseOutcome]) -> RuleSet:
    """Return the main rule set that leaves least unexplained, with fewest guesses, once fitted."""
    compared = [each for each in outcomes if each.is_compared]
    rulings = [each for each in compared if each.case.op not in _FAILURES_TRIED] or compared
    sample = _sample([o for o in rulings if o.differs], 2) + _sample(
        [o for o in rulings if not o.differs], 4
    )
    # The sample leans to where the first rule set fails, so it cannot be the judge.
    fair = rulings[:: len(rulings) // _CASES_TO_JUDGE_BY + 1]
    main = [load(name, rules.changes) for name in main_names(rules.game.name)]
    unfitted = {each: [rejudge(each, outcome) for outcome in sample] for each in main}

    def misses(judged: Sequence[CaseOutcome]) -> int:
        return sum(outcome.status != AGREED for outcome in judged)

    costs: dict[RuleSet, int] = {}
    likeliest = sorted(main, key=lambda each: misses(unfitted[each]))[:_RULE_SETS_FITTED]
    for each in dict.fromkeys([*likeliest, main[0]]):
        # Any other would need a guess too, so it cannot be nearer than one with a single guess.
        if min(costs.values(), default=inf) > _FAILURES_PER_GUESS:
            guesses, _ = _fit(each, unfitted[each], with_the_pack=False)
            fitted = list(map(partial(rejudge, each.changed(_merged(guesses))), fair))
            costs[each] = misses(fitted) + _FAILURES_PER_GUESS * len(guesses)
    return min((each for each in main if each in costs), key=costs.__getitem__)
