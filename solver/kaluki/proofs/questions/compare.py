"""List every point on which two rule sets differ, with an example wherever one can be found."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NotRequired, TypedDict

from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.operations.replies import Explanation
from kaluki.progress import Progress, unwatched
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.encoding.logic import Test, negation
from kaluki.proofs.questions.agreement import Agreement, Output, agreements, with_setting_from
from kaluki.proofs.questions.inquiry import Inquiry, Witness
from kaluki.proofs.questions.probes import probes
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import whole_game
from kaluki.protocol.examples import example_answer, example_outcome, example_reply
from kaluki.rulesets.asking import require_one_game
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex
from kaluki.rulesets.provenance import deciding_settings
from kaluki.rulesets.ruleset import RuleSet

Pair = tuple[RuleSet, RuleSet]


class SideSummary(TypedDict):
    """A side's summary stands in for its reply, where no request can show a difference."""

    summary: str
    value: NotRequired[Any]


class Difference(TypedDict):
    topic: str
    title: str
    refused_by: int | None  # If the title is a clause, this is the side that has it.
    settings: list[str]
    request: Json | None
    versions: list[SideSummary]


class Compared(TypedDict):
    differences: list[Difference]
    agree: list[str]  # In these scopes, the same moves are proved to be legal.


def compare(first: RuleSet, second: RuleSet, progress: Progress = unwatched) -> Compared:
    comparison = RuleSetComparison(first, second)
    differences = list(comparison.differences(progress))
    usual, *others = (each.scopes() for each in comparison.agreements)
    agree = [scope for scope in usual if all(scope in each for each in others)]
    return {"differences": differences, "agree": agree}


def comparison_goal(pair: Pair, progress: Progress = unwatched) -> Goal[Compared]:
    return Goal(
        "comparisons",
        " and ".join(names_of(pair)),
        lambda: (what_is_compared(pair), [_words_of(rules) for rules in pair]),
        lambda: compare(*pair, progress),
        pair,
    )


def what_is_compared(pair: Pair) -> object:
    """Return all that can change which differences are found, and their examples."""
    require_one_game(*pair)
    game = pair[0].game
    judged = [scope for scope in game.scopes if game.scope(scope).takes_clauses]
    return [whole_game(rules) for rules in pair], list(probes(*pair)), game.engine, judged


def _words_of(rules: RuleSet) -> object:
    """Return every sentence that a difference can quote."""
    settings = [(each.asks, rules.sentence(key)) for key, each in rules.game.settings.items()]
    clauses = [*rules.clauses.values(), *rules.house_clauses.values()]
    facts = [fact.says for fact in rules.definitions.house_facts.values()]
    return settings, [rules.says(clause) for clause in clauses], facts, rules.unchecked


def names_of(pair: Pair) -> tuple[str, str]:
    first, second = (rules.name for rules in pair)
    return first, f"{second} (changed)" if second == first else second


def title_of(difference: Difference, pair: Pair) -> str:
    side, title = difference["refused_by"], difference["title"]
    return title if side is None else f"Under {names_of(pair)[side]}: {title}"


def explanations_of(difference: Difference, pair: Pair) -> list[Explanation]:
    if request := difference["request"]:
        return [example_answer(rules, request).explanation.without_doubts() for rules in pair]
    return [Explanation(version["summary"]) for version in difference["versions"]]


def comparison_json(compared: Compared, pair: Pair) -> Json:
    def difference_json(difference: Difference) -> Json:
        request = difference["request"]
        replies = [example_answer(rules, request).reply for rules in pair] if request else []
        return {
            "topic": difference["topic"],
            "title": title_of(difference, pair),
            "settings": difference["settings"],
            "request": request,
            "replies": replies or difference["versions"],
        }

    return {
        "rules": [rules.name for rules in pair],
        "differences": [difference_json(each) for each in compared["differences"]],
        "agree": compared["agree"],
    }


class RuleSetComparison:
    def __init__(self, first: RuleSet, second: RuleSet) -> None:
        self.pair, self.agreements = (first, second), agreements(first, second)
        self.agreement = self.agreements[0]  # This one answers questions that ignore the pack.
        # Each side's clauses join its list once they have been tried.
        self._refusing: tuple[list[str], list[str]] = [], []
        self._listed: set[str] = set()  # Some difference covers each of these graph vertices.

    def differences(self, progress: Progress = unwatched) -> Iterator[Difference]:
        """Yield a difference for everything that is not proved the same, with any example."""
        agreement = self.agreement
        steps = list(product(agreement.outputs, self.agreements))
        for done, (output, at_table) in enumerate(steps):
            progress(output[0], done, len(steps))
            for difference in () if at_table.is_same(output) else self._examples(at_table, output):
                self._listed.update(SETTING + key for key in difference["settings"])
                yield difference
        for key in filter(self._is_still_in_doubt, agreement.changed):
            self._listed.add(SETTING + key)
            yield _of_setting(self.pair, key)
        yield from self._other_house_rules()
        yield from _in_words_only(self.pair)
        for scope, name in self._unproved():
            if not self._listed & agreement.reach(fact_vertex(scope, name)):
                title = f"`{name}` in the scope `{scope}` is not proved to be the same"
                yield _without_example(scope, title, ["As its own rules have it."] * 2)

    def _unproved(self) -> list[Output]:
        return list(dict.fromkeys(output for each in self.agreements for output in each.unproved))

    def _is_still_in_doubt(self, key: str) -> bool:
        """Tell whether a changed setting still needs a difference of its own."""
        # If it matters on one side only, the setting that switches it off is listed instead.
        if SETTING + key in self._listed or not all(rules.matters(key) for rules in self.pair):
            return False
        changes = (a.is_changed_by(output, key) for a in self.agreements for output in a.unproved)
        return self.agreement.is_read_by_python(key) or any(changes)

    def _examples(self, agreement: Agreement, output: Output) -> Iterator[Difference]:
        inquiry = agreement.inquiry(output[0])
        fair = inquiry.solver.define(inquiry.space.comparable(*agreement.pair))
        if output[1] == LEGAL:
            yield from self._refusals(inquiry, 0, fair)
            yield from self._refusals(inquiry, 1, fair)
        else:
            yield from self._results(agreement, output, fair)

    def _refusals(self, inquiry: Inquiry, side: int, fair: Test) -> Iterator[Difference]:
        """Yield cases that only this side refuses, until each such case breaks a listed clause."""
        rules, holds, done = inquiry.rule_sets[side], inquiry.holds[side], self._refusing[side]
        sought = [fair, inquiry.legal[1 - side], negation(inquiry.legal[side])]
        sought += [holds[id] for id in done if id in holds]
        while witness := inquiry.witness(*sought, first=[inquiry.breaches(side)]):
            broken = witness.replies[side][inquiry.space.broken_field]
            clause = rules.clauses[next(id for id in broken if id in holds)]
            sought.append(holds[clause.id])
            done.append(clause.id)
            if self._tells_apart(witness):
                self._listed.add(clause_vertex(clause.scope, clause.id))
                keys = deciding_settings(rules, clause)
                if any(each.larger_pack for each in inquiry.rule_sets):
                    keys += [each for key in keys for each in rules.game.settings[key].overruled_by]
                keys = [key for key in dict.fromkeys(keys) if key in self.agreement.changed]
                difference = _difference(clause.topic, rules.says(clause), keys, witness.request)
                yield {**difference, "refused_by": side}

    def _tells_apart(self, witness: Witness) -> bool:
        """Tell whether the outcomes differ, since different clauses can lead to one ruling."""
        first, second = (example_outcome(self.pair[0], witness.request, r) for r in witness.replies)
        return first != second

    def _results(self, agreement: Agreement, output: Output, fair: Test) -> Iterator[Difference]:
        """Yield a case for each setting that alone changes a result, and one for house facts."""
        (first, second), inquiry = agreement.pair, agreement.inquiry(output[0])

        def differs_under(rules: RuleSet) -> Test:
            values = (inquiry.value(each.linker.fact(*output)) for each in (first, rules))
            return negation(alike(*values))

        sought = [fair, *map(inquiry.space.is_reckoned, agreement.pair), differs_under(second)]
        for key in agreement.changed:
            if SETTING + key not in self._listed and agreement.is_changed_by(output, key):
                mixed = with_setting_from(first, second, key).for_players(agreement.players)
                witness = inquiry.witness(*sought, differs_under(mixed))
                if witness and self._tells_apart(witness):
                    asks = first.game.settings[key].asks
                    yield _difference(key.partition(".")[0], asks, [key], witness.request)
        reached = agreement.reach(fact_vertex(*output)) - self._listed
        if titles := {v: title for v, title, _ in _house_changes(self.pair) if v in reached}:
            witness = inquiry.witness(*sought)
            if witness and self._tells_apart(witness):
                self._listed.update(titles)
                yield _difference("house", "; ".join(titles.values()), [], witness.request)

    def _other_house_rules(self) -> Iterator[Difference]:
        reach = self.agreement.reach
        unsure = {v for output in self._unproved() for v in reach(fact_vertex(*output))}
        shown = {v for vertex in self._listed for v in reach(vertex)}
        for vertex, title, sentences in _house_changes(self.pair):
            if vertex in unsure - self._listed:
                self._listed.add(vertex)
                note = "" if vertex in shown else ", for which no example was found"
                yield _without_example("house", title + note, sentences)


def _house_changes(pair: Pair) -> Iterator[tuple[str, str, list[str]]]:
    """Yield the vertex, a title and both texts of each clause or fact that the two differ on."""
    for rules in pair:
        for key, fact in rules.definitions.house_facts.items():
            facts = [each.definitions.fact(*key) for each in pair]
            texts = [each.text if each else "No such formula." for each in facts]
            if texts[0] != texts[1]:
                says = f": {fact.says}" if fact.says else ""
                yield fact_vertex(*key), f"`{fact.label}`{says}", texts
        for id, clause in rules.house_clauses.items():
            clauses = [each.definitions.clauses(clause.scope).get(id) for each in pair]
            if len({each and each.text for each in clauses}) > 1:
                versions = zip(pair, clauses, strict=True)
                sentences = [r.says(each) if each else "No such rule." for r, each in versions]
                yield clause_vertex(clause.scope, id), f"The clause `{id}`", sentences


def _in_words_only(pair: Pair) -> Iterator[Difference]:
    for words in dict.fromkeys(each for rules in pair for each in rules.unchecked):
        sentences = [words if words in rules.unchecked else "No such rule." for rules in pair]
        if sentences[0] != sentences[1]:
            yield _without_example("house", "A rule in words only, not checked", sentences)


def _difference(topic: str, title: str, keys: list[str], request: Json | None) -> Difference:
    return Difference(
        topic=topic, title=title, refused_by=None, settings=keys, request=request, versions=[]
    )


def _without_example(topic: str, title: str, sentences: list[str]) -> Difference:
    versions = [SideSummary(summary=sentence) for sentence in sentences]
    return {**_difference(topic, title, [], None), "versions": versions}


def _of_setting(pair: Pair, key: str) -> Difference:
    first, second = pair
    topic, title = key.partition(".")[0], first.game.settings[key].asks
    rule_sets = first, with_setting_from(first, second, key), second
    for request in probes(first, second):
        try:
            own, *others = (
                example_outcome(rules, request, example_reply(rules, request))
                for rules in rule_sets
            )
        except InputError:
            continue
        if own not in others:
            return _difference(topic, title, [key], request)
    versions = [SideSummary(summary=r.sentence(key), value=r.choices[key].value) for r in pair]
    return {**_difference(topic, title, [key], None), "versions": versions}
