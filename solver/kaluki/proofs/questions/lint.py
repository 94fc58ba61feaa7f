"""Find what is wrong with a rule file."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypedDict

from kaluki.errors import quote
from kaluki.formulas.nodes import FALSE
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.scores.possible_scores import most_cards_called
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.progress import Progress, unwatched
from kaluki.proofs.encoding.logic import Test, both, negation
from kaluki.proofs.questions import blame
from kaluki.proofs.questions.blame import Culprit
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED, Encoding, Inquiry, overall
from kaluki.proofs.questions.shortfalls import deals, largest_deal, shortfalls
from kaluki.proofs.spaces.openings import OpeningSpace
from kaluki.proofs.spaces.packs import table_in_words, with_each_pack
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.graph import fact_vertex
from kaluki.rulesets.provenance import house_facts_under
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

_MOST_MELDS = 5  # Lint tries this many melds before it says that nobody can open.


class LintCheck(NamedTuple):
    """A check is one `need` in a game's `lint.toml`, where its fields are described."""

    kind: str
    scope: str
    message: str
    some: str = ""
    always: str = ""
    when: str = "true"
    every: str = ""
    is_basic: bool = False


class LintProblem(TypedDict):
    kind: str
    status: str
    message: str
    summary: str  # This is the fault alone, with nothing named by its id.
    clauses: list[str]  # These clauses, facts and settings are to blame.
    facts: list[str]
    settings: list[str]


def lint(rules: RuleSet, progress: Progress = unwatched) -> list[LintProblem]:
    needs = [LintCheck(**table) for table in rules.game.read("lint.toml")["need"]]
    needs = [need for need in needs if any(_applies(need, each) for each in with_each_pack(rules))]
    checks = _arithmetic, _unread_facts, _idle_settings, _negative_amounts
    problems = [problem for check in checks for problem in check(rules)]
    for scope in rules.game.scopes:
        own = [need for need in needs if need.scope == scope]
        house = blame.own_clauses(rules, scope)
        if not (own or house):
            continue
        progress(scope)
        inquiries = [Inquiry(scope, [each]) for each in with_each_pack(rules)]
        found: list[LintProblem] = []
        for need in own:
            found += _unmet_with_some_pack(inquiries, need)
            if found and need.is_basic:
                return problems + found  # All else would fail for the same reason.
        problems += found or [
            problem for clause in house for problem in _idle(inquiries, clause.id)
        ]
    return problems


def _applies(need: LintCheck, rules: RuleSet) -> bool:
    return rules.formula(need.when, need.scope) is not FALSE


def _problem(
    kind: str, summary: str, message: str, blamed: Sequence[Culprit], status: str = PROVED
) -> LintProblem:
    return {
        "kind": kind,
        "status": status,
        "message": message,
        "summary": summary,
        "clauses": [each.name for each in blamed if each.kind == "clause"],
        "facts": [each.name for each in blamed if each.kind == "fact"],
        "settings": [each.name for each in blamed if each.kind == "setting"],
    }


def _idle(inquiries: Sequence[Inquiry], id: str) -> Iterator[LintProblem]:
    inquiry, in_force = inquiries[0], [each for each in inquiries if id in each.holds[0]]
    if not in_force:
        # Making a shipped clause always true is how it is switched off.
        if id not in inquiry.rule_sets[0].game.scope(inquiry.scope).clauses:
            yield _idle_rule(Culprit("clause", id), "is true whatever the cards.")
    elif overall(each.search(lambda e: e.breaks_only(id)) for each in in_force) == PROVED:
        why = "never decides anything: other clauses refuse all that it does."
        yield _idle_rule(Culprit("clause", id), why)


def _idle_rule(rule: Culprit, why: str) -> LintProblem:
    return _problem("never-matters", f"One of your rules {why}", f"`{rule.name}` {why}", [rule])


def _unread_facts(rules: RuleSet) -> Iterator[LintProblem]:
    """Report replaced facts that play never reads. New facts are spared, as claims may use them."""
    reached, shipped = set(rules.graph.whole_game()), shipped_definitions(rules.game)
    for key, fact in rules.definitions.house_facts.items():
        if fact_vertex(*key) not in reached and (fact.id or shipped.field_type(*key)):
            why = "changes nothing: no clause or formula in play reads it."
            yield _idle_rule(Culprit("fact", fact.label), why)


def _idle_settings(rules: RuleSet) -> Iterator[LintProblem]:
    """Report settings that change nothing, such as a price for calls where nobody may call."""
    for name, keys in blame.own_named_rules(rules).items():
        if not any(map(rules.matters, keys)):
            named = rules.named_in(rules.game.settings[keys[0]].only_if, rules.game.scopes[0])
            needed = [key for vertex in named for key in rules.graph.settings(vertex)]
            needed = [key for key in needed if _could_give_a_bearing(rules, key, keys[0])] or needed
            message = f"`{name}` changes nothing, because of {listed(map(quote, needed))}."
            blamed = [Culprit("setting", key) for key in dict.fromkeys([*keys, *needed])]
            yield _problem("never-matters", "One of your rules changes nothing.", message, blamed)


def _could_give_a_bearing(rules: RuleSet, key: str, idle: str) -> bool:
    others = rules.game.settings[key].neighbours(rules.choices[key].value)
    return any(rules.changed({key: other}).matters(idle) for other in others)


def _negative_amounts(rules: RuleSet) -> Iterator[LintProblem]:
    """Report house formulas that can take a fact below its range, which would stop play."""
    for scope in rules.game.scopes:
        for fact in rules.definitions.facts(scope).values():
            house = house_facts_under(rules, fact_vertex(scope, fact.name))
            if not (house and fact.range):
                continue
            least = fact.range[0]
            if (case := _smallest_case(rules, scope, f"{fact.name} < {least}")) is not None:
                message = f"`{fact.label}` can fall below {least}, which stops play: {case}."
                blamed = [Culprit("fact", each.label) for each in house]
                summary = f"An amount can fall below {least}, which stops play."
                yield _problem("out-of-range", summary, message, blamed)


def _smallest_case(rules: RuleSet, scope: str, formula: str) -> str | None:
    """Describe a case that meets the formula, with the first pack that has one."""
    for packed in with_each_pack(rules):
        inquiry = Inquiry(scope, [packed])
        if inquiry.find(test := inquiry.formula(formula)):
            return facts_in_words(inquiry.smallest_facts(test))
    return None


def _arithmetic(rules: RuleSet) -> Iterator[LintProblem]:
    for kind, message in shortfalls(rules):
        blamed = blame.settings_behind(rules, partial(_is_free_of, kind))
        yield _problem(kind, message, message, blamed)


def _is_free_of(kind: str, rules: RuleSet) -> bool:
    return all(each.kind != kind for each in shortfalls(rules))


def _variations(rules: RuleSet, need: LintCheck) -> dict[str, str]:
    """Map the words for each condition under which a need must be met to its formula."""
    if need.every == "hand":
        return {f" with {n} cards": f"left == {n}" for n in range(2, largest_deal(rules) + 2)}
    if need.every != "deal":
        return {"": "true"}
    # The opening must fit a hand, with any card that has to be discarded.
    called = min(most_cards_called(rules), len(whole_pack(rules)))
    spare = called + 1 if rules["out.discard"] == "optional" else called
    in_deal = " in deal {}" if len(deals(rules)) > 1 else ""
    return {
        in_deal.format(deal): f"size <= {contract_for(rules, deal).cards + spare}"
        + (f" and deal_number == {deal}" if in_deal else "")
        for deal in deals(rules)
    }


def _unmet_with_some_pack(inquiries: Sequence[Inquiry], need: LintCheck) -> Iterator[LintProblem]:
    """Report a need once, at the first table that does not meet it."""
    for inquiry in (each for each in inquiries if _applies(need, each.rule_sets[0])):
        table = "" if inquiry is inquiries[0] else f" with {table_in_words(inquiry.rule_sets)}"
        if problem := next(_unmet(inquiry, need._replace(message=need.message + table)), None):
            yield problem
            return


def _unmet(inquiry: Inquiry, need: LintCheck) -> Iterator[LintProblem]:
    rules, scope = inquiry.rule_sets[0], inquiry.scope
    if need.always:

        def is_met(each: Inquiry) -> bool:
            return not each.find(negation(each.formula(need.always)))

        if not is_met(inquiry):
            blamed = blame.own_culprits(rules, scope, is_met)
            message = f"{need.message}{blame.naming(rules, blamed, 'cause')}."
            yield _problem(need.kind, f"{need.message}.", message, blamed)
        return
    for where in _variations(rules, need):
        if problem := _no_such_case(inquiry, need, where):
            yield problem
            return


def _no_such_case(inquiry: Inquiry, need: LintCheck, where: str) -> LintProblem | None:
    def condition(rules: RuleSet) -> str:
        """Return the condition under these rules, or else under those that are being checked."""
        return (_variations(inquiry.rule_sets[0], need) | _variations(rules, need))[where]

    def sought(each: Encoding) -> Test:
        text = f"({need.some}) and {condition(each.rule_sets[0])}"
        return each.value(each.rule_sets[0].shipped_formula(text, each.scope))

    def legal_and_sought(each: Encoding) -> Test:
        return both(sought(each), each.legal[0])

    outcome = inquiry.search(legal_and_sought)
    rules, scope = inquiry.rule_sets[0], inquiry.scope
    if outcome == BOUNDED and isinstance(inquiry.space, OpeningSpace):
        inquiry = Inquiry(scope, [rules], OpeningSpace(scope, [rules], melds=_MOST_MELDS))
        outcome = FOUND if inquiry.find(legal_and_sought(inquiry)) else BOUNDED
    if outcome == FOUND:
        return None
    own = blame.own_culprits(
        rules, scope, lambda each: bool(each.find(legal_and_sought(each))), asked_of=condition
    )
    shipped = [Culprit("clause", id) for id in blame.conflict(inquiry, sought(inquiry))]
    blamed = list(dict.fromkeys([*own, *shipped]))
    fault, searched = f"{need.message}{where}", ""
    if outcome == BOUNDED:
        fault = f"As far as was searched, {fault[0].lower()}{fault[1:]}"
        searched = f" Searched: {inquiry.space.bounds}."
    message = f"{fault}{blame.naming(rules, blamed, 'forbid')}.{searched}"
    return _problem(need.kind, f"{fault}.{searched}", message, blamed, outcome)
