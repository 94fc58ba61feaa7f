"""Tell a house rule from a bug: find the rules that the answers fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, UNSUPPORTED, CaseOutcome, by_op
from kaluki.crosscheck.adapter.problems import NO_PROBLEM, REFUSES
from kaluki.crosscheck.adapter.verdicts import rejudge
from kaluki.crosscheck.cases.case import GAME, vertex_of
from kaluki.crosscheck.diagnosis.candidates import Changes, candidates, is_playable
from kaluki.crosscheck.diagnosis.shrinking import size_of
from kaluki.crosscheck.diagnosis.traits import traits_of
from kaluki.crosscheck.lists import grouped, interleaved, merged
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

    @property
    def is_hopeful(self) -> bool:
        return 3 * self.fixed > self.upset

    def rank(self) -> tuple[bool, int, int]:
        """Return a key that sorts the best guess first."""
        return not self.is_clean, self.upset - self.fixed, sum(o.distance for o in self.outcomes)


def _kind_of(outcome: CaseOutcome) -> object:
    broken = outcome.broken or tuple(outcome.case.truth.get("broken", ()))
    return outcome.problem, broken, traits_of(outcome)


def _sample(outcomes: Sequence[CaseOutcome], times: int = 1) -> list[CaseOutcome]:
    """Pick some of each operation and of each kind of case, since a rule may show in only one."""
    picked: list[CaseOutcome] = []
    for op, own in by_op(outcomes).items():
        most = times * _FAILURES_TRIED.get(op, _FAILURES_TRIED_OF_OTHERS)
        picked += interleaved(grouped(own, _kind_of).values())[:most]
    return picked


def _bears_on(rules: RuleSet, changes: Changes, op: str) -> bool:
    return not changes.keys().isdisjoint(rules.graph.settings(vertex_of(op)))


def _rejudged(
    rules: RuleSet, changes: Changes, outcomes: Iterable[CaseOutcome]
) -> Iterator[CaseOutcome]:
    trial, bears = rules.changed(changes), dict[str, bool]()
    for each in outcomes:
        if each.op not in bears:
            bears[each.op] = _bears_on(rules, changes, each.op)
        # A case that an earlier guess made impossible keeps its problem.
        has_a_problem = each.status != ERRORED and each.problem != NO_PROBLEM
        is_compared = each.status == AGREED or has_a_problem
        yield rejudge(trial, each) if is_compared and bears[each.op] else each


def _is_nearer(new: CaseOutcome, old: CaseOutcome) -> bool:
    gets_further = new.differs and old.differs and new.step > old.step
    if new.status == UNSUPPORTED:  # The position cannot arise, so to refuse it is right.
        return old.differs and old.problem == REFUSES and old.op != GAME
    return new.distance < old.distance or gets_further


def _weighed(rules: RuleSet, changes: Changes, outcomes: Sequence[CaseOutcome]) -> _WeighedGuess:
    """Count the answers that changes fix and upset. Skip those that a remaining bug could upset."""
    after = list(_rejudged(rules, changes, outcomes))
    bugs = {
        (new.op, new.problem, _strong_traits(new))
        for old, new in zip(outcomes, after, strict=True)
        if old.differs and new.differs and old.problem == new.problem
    }

    def is_upset(old: CaseOutcome, new: CaseOutcome) -> bool:
        if new.distance > old.distance:
            is_general = (new.op, new.problem, frozenset()) in bugs
            is_like_a_bug = (new.op, new.problem, _strong_traits(new)) in bugs
            return bool(new.broken) or is_general or not is_like_a_bug
        was_legal: bool = old.case.truth.get("legal", True)
        return old.status == AGREED and new.status == UNSUPPORTED and was_legal

    fixed, upset = sum(map(_is_nearer, after, outcomes)), sum(map(is_upset, outcomes, after))
    return _WeighedGuess(changes, after, fixed, upset)


def _strong_traits(outcome: CaseOutcome) -> frozenset[str]:
    return traits_of(outcome) & _STRONG_TRAITS


def _promising(
    rules: RuleSet, failures: Sequence[CaseOutcome], among: Sequence[Changes]
) -> list[Changes]:
    """Return the candidates that bring some failures nearer, the best first."""
    tried, scored = _sample(failures), []
    ops = {each.op for each in tried}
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
    trials = [_weighed(rules, each.changes, sample) for each in likeliest if each.is_hopeful]
    trials.sort(key=_WeighedGuess.rank)
    for trial in (each for each in trials[:3] if each.is_hopeful):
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
    others = _apart_from(trial.changes, every)
    seconds = _promising(rules.changed(trial.changes), upset, others)[:_SECOND_GUESSES_WEIGHED]
    weighed = [(_weighed(rules, {**trial.changes, **each}, sample), each) for each in seconds]
    clean = [(both.upset - both.fixed, second) for both, second in weighed if both.is_clean]
    return min(clean, key=lambda each: each[0])[1] if clean else None


def _changes_the_pack(changes: Changes) -> bool:
    return any(key.startswith(f"{PACK}.") for key in changes)


def _fit(
    rules: RuleSet, outcomes: Sequence[CaseOutcome], with_the_pack: bool
) -> tuple[list[Changes], Sequence[CaseOutcome]]:
    every = [each for each in candidates(rules) if with_the_pack or not _changes_the_pack(each)]
    guesses: list[Changes] = []
    fitted, among, seen = rules, every, set[object]()
    while len(guesses) < _MOST_GUESSES and (failures := [o for o in outcomes if o.differs]):
        # A candidate that helped no failure of some kind will not help it later.
        fresh = [each for each in failures if (each.op, each.problem, each.broken) not in seen]
        promising = _promising(fitted, failures, among) if seen else []
        promising += [each for each in _promising(fitted, fresh, every) if each not in promising]
        seen |= {(each.op, each.problem, each.broken) for each in fresh}
        if not (step := _next_guess(fitted, outcomes, promising, every)):
            break
        changes = merged(step)
        trial = _weighed(fitted, changes, outcomes)
        among = [each for each in promising if each not in step]
        every = [each for each in every if each not in step]
        enough = min(_NO_COINCIDENCE, len(failures))
        if trial.is_clean and trial.fixed >= enough:
            guesses, fitted, outcomes = [*guesses, *step], fitted.changed(changes), trial.outcomes
            among, every = _apart_from(changes, among), _apart_from(changes, every)
    return guesses, outcomes


def _apart_from(changes: Changes, among: Iterable[Changes]) -> list[Changes]:
    """Return the candidates that set none of these changes' settings."""
    return [each for each in among if each.keys().isdisjoint(changes)]


def diagnose(
    rules: RuleSet, outcomes: Sequence[CaseOutcome], with_the_pack: bool
) -> tuple[list[Guess], Sequence[CaseOutcome]]:
    """Return the guesses, each with its evidence, and the outcomes under them all."""
    kept, fitted = _fit(rules, outcomes, with_the_pack)
    guesses: list[Guess] = []
    for changes in list(reversed(kept)):
        others = merged(each for each in kept if each is not changes)
        undone = {key: others.get(key, rules.choices[key].value) for key in changes}
        undo = partial(_rejudged, rules.changed(merged(kept)), undone)
        before_and_after = zip(outcomes, fitted, strict=True)
        moved = [new for old, new in before_and_after if old.differs or new.differs]
        # A guess may explain only answers that another guess would upset.
        for among in (moved, fitted):
            pairs = list(zip(undo(among), among, strict=True))
            explained = sorted((old for old, new in pairs if _is_nearer(new, old)), key=size_of)
            if explained:
                break
        if explained and not _is_part_of_a_bug(explained, [new for _, new in pairs if new.differs]):
            upset = sum(_is_nearer(old, new) for old, new in pairs)
            guesses.insert(0, Guess(changes, explained, upset))
        else:
            fitted = list(undo(fitted))
            kept = [each for each in kept if each is not changes]
    return guesses, fitted


def _is_part_of_a_bug(explained: Sequence[CaseOutcome], left: Sequence[CaseOutcome]) -> bool:
    """Tell whether a guess only explains part of a bug, as "no two jokers" does of "no joker"."""
    first = explained[0]
    alike = [each for each in left if (each.op, each.problem) == (first.op, first.problem)]
    own = [each for each in explained if each.op == first.op]
    if first.broken:
        is_of_one_kind = len({each.broken for each in own}) == 1
        return is_of_one_kind and any(each.broken == first.broken for each in alike)
    counts = Counter(map(_strong_traits, alike))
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
    rulings = [each for each in compared if each.op not in _FAILURES_TRIED] or compared
    sample = _sample([each for each in rulings if each.differs], 2)
    sample += _sample([each for each in rulings if not each.differs], 4)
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
            fitted = list(map(partial(rejudge, each.changed(merged(guesses))), fair))
            costs[each] = misses(fitted) + _FAILURES_PER_GUESS * len(guesses)
    return min((each for each in main if each in costs), key=costs.__getitem__)
