"""Write the sentences that go with an answer, in a terminal or on a page. This needs no Z3."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count, players_in_words

if TYPE_CHECKING:
    from kaluki.proofs.questions.counting import MeldCount
    from kaluki.proofs.questions.find import FoundJson
    from kaluki.proofs.questions.lint import LintProblem

NO_CLAUSE_NEEDED = (
    "None of these rules' clauses is needed to forbid anything. The claim follows from what they "
    "allow, from how things are counted, or from any other rule set that it names."
)


def clause_sentences(rules: RuleSet, ids: Sequence[str]) -> dict[str, str]:
    return {id: _with_each_pack(rules, id) for id in ids}


def _with_each_pack(rules: RuleSet, id: str) -> str:
    """Return a clause's sentence, and then what it says at each table where that differs."""
    said: dict[str, list[int]] = {}
    for players in rules.table_sizes or [rules.usual_players]:
        if clause := (seated := rules.for_players(players)).clauses.get(id):
            said.setdefault(seated.says(clause), []).append(players)
    first, *others = said
    return " ".join([first, *(f"With {players_in_words(said[each])}: {each}" for each in others)])


def rules_behind(rules: RuleSet, problem: "LintProblem") -> Iterator[tuple[str, str]]:
    """Yield the name and the words of each setting, clause and fact that a problem blames."""
    for key in problem["settings"]:
        yield key, rules.sentence(key)
    in_force = [id for id in problem["clauses"] if id in rules.clauses]
    yield from clause_sentences(rules, in_force).items()
    for fact in rules.definitions.house_facts.values():
        if fact.label in problem["facts"]:
            yield fact.label, fact.text


def search_outcome(found: "FoundJson") -> list[str]:
    """Return the answer to a search in one sentence, followed by any notes."""
    cases = "legal case" if found["given"] == LEGAL else "case"
    if found["status"] == "none":
        return [f"There is no such {cases}. That is proved."]
    if found["status"] == "bounded":
        return [
            f"No such {cases} was found, though a larger one is not ruled out.",
            f"Searched: {found['bounds']}.",
        ]
    number = len(found["cases"])
    plainest = f"The plainest {cases}." if number == 1 else f"The {number} plainest {cases}s."
    lines = [f"{count(number, cases)}, and there are no others." if found["is_all"] else plainest]
    if extreme := found.get("extreme"):
        end = "lowest" if extreme["kind"] == "least" else "highest"
        value = f"The {end} `{extreme['of']}` is {extreme['value']}"
        if extreme["status"] == "proved":
            lines.insert(0, f"{value}. That is proved.")
        else:
            lines.insert(0, f"{value}, as far as was searched.")
            lines.append(f"Searched: {found['bounds']}.")
    return [*lines, found["why"]] if "why" in found else lines


def count_outcome(counted: "MeldCount") -> list[str]:
    melds = "meld" if counted["count"] == 1 else "melds"
    if counted["given"] == LEGAL:
        return [f"{counted['count']:,} legal {melds}.", "The same cards count once, as a new meld."]
    among = "Only sets and runs that the pack can supply are tried, each once, as a new meld."
    return [f"{counted['count']:,} {melds}.", among]
