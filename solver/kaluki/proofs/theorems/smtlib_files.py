"""Write the queries that decide a theorem as SMT-LIB files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kaluki.errors import InputError, Undecided
from kaluki.files import write_text
from kaluki.formulas.nodes import TRUE
from kaluki.proofs.encoding.smtlib import definitions, file_text, script
from kaluki.proofs.questions.inquiry import Encoding
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces import space_for
from kaluki.proofs.spaces.base import Space
from kaluki.proofs.spaces.packs import sizes_using, table_in_words
from kaluki.proofs.theorems.decisions import other_of, queries_of
from kaluki.proofs.theorems.theorem import Theorem
from kaluki.rulesets.ruleset import RuleSet

SAT, UNSAT, UNKNOWN = "sat", "unsat", "unknown"
_BEYOND = (
    "Cases beyond the bounds, of any size. Their rows are not written out: each aggregate is an "
    "unknown, tied to sample items by laws that every real row obeys. So `unsat` holds of real "
    "cards, while `sat` shows nothing."
)


def script_of(query: Query, space: Space, given: str, sought: str) -> list[str]:
    """Write a query's commands. `given` and `sought` say in words what its formulas are."""
    case = space.case(query.rules)
    possible = [space.possible(each) for each in query.rule_sets]
    premise, test = case[query.given], case[query.sought]
    assertions = [
        ("The unknowns make a well-formed case.", space.unknowns.required),
        ("The case can arise.", possible),
        (given, [premise]),
        (sought, [test]),
    ]
    named = definitions(query.rule_sets, query.scope, case)
    return script([*space.unknowns.made, *named], assertions)


def _status_of(query: Query, space: Space) -> str:
    encoding = Encoding(space, query.rule_sets)
    try:
        return SAT if encoding.solver.find(query.is_met(encoding)) else UNSAT
    except Undecided:
        return UNKNOWN


def _searches(
    query: Query, about: Sequence[str], given: str, sought: str
) -> Iterator[tuple[str, str, str]]:
    """Yield the file suffix, the status and the text of each query that `Inquiry.search` makes."""
    within = space_for(query.scope, query.rule_sets)
    status, parts = _status_of(query, within), script_of(query, within, given, sought)
    yield "", status, file_text([*about, f"Cases: {within.bounds}."], status, parts)
    if status == UNSAT and within.beyond:
        status = _status_of(query, within.beyond)
        parts = script_of(query, within.beyond, given, sought)
        yield ".beyond", status, file_text([*about, _BEYOND], status, parts)


def files_for(theorem: Theorem, rules: RuleSet, other: RuleSet | None = None) -> dict[str, str]:
    """Map each file's name to its text. They cover the rules as they stand, not other readings."""
    usual, *others = queries_of(theorem, rules.changed(theorem.changes), other_of(theorem, other))
    stem = re.sub(r"[^\w-]+", "-", f"{rules.name}--{theorem.id}")
    files = _files_of(theorem, usual, stem, f"{rules.title}: {theorem.says}")
    for query in others:
        title = f"{rules.title}, with {table_in_words(query.rule_sets)}: {theorem.says}"
        files |= _files_of(
            theorem, query, f"{stem}.{sizes_using(query.rule_sets)[0]}-players", title
        )
    return files


def _files_of(theorem: Theorem, query: Query, stem: str, title: str) -> dict[str, str]:
    given = f"The premise: {theorem.given}"
    if theorem.example:
        aim, sought = "Is there such a case? `sat` proves it.", f"Sought: {theorem.example}"
    else:
        aim = "Is there a counterexample? `unsat` says that there is none among these cases."
        sought = f"The opposite of the claim: {theorem.claim}"
    found = list(_searches(query, [title, aim], given, sought))
    files = {f"{stem}{end}.smt2": text for end, _, text in found}
    if found[0][1] == UNSAT:
        aim = "Does any case meet the premise? If none did, the theorem would say nothing."
        premises = _searches(query._replace(sought=TRUE), [title, aim], given, "")
        files |= {f"{stem}.premise{end}.smt2": text for end, _, text in premises}
    return files


def write_files(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder ({error.strerror})") from None
    for name, text in files.items():
        write_text(folder / name, text)
