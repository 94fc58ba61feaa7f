"""Find again, with no cache, everything that is stored in `rules/findings`.

`python -m kaluki.findings` rewrites the files. With `--check` it fails on any difference instead.
"""

import difflib
import multiprocessing
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

from kaluki.collector import collect_less_often
from kaluki.crosscheck.cases.build import solver_goals
from kaluki.crosscheck.fitting.telling import telling_goal
from kaluki.files import bundled, write_text
from kaluki.operations.registry import CHECKABLE_BY_GAME
from kaluki.processes import cores
from kaluki.proofs.questions.compare import comparison_goal
from kaluki.proofs.questions.edges import edge_goals
from kaluki.proofs.store import stored
from kaluki.proofs.store.goals import Goal, Result, Solve, StoredFinding, new_finding
from kaluki.rulesets.game import game_named
from kaluki.rulesets.library import main_names, shipped, shipped_names
from kaluki.site.live.question_form import TypedQuestion
from kaluki.site.pages.contents import contents_for
from kaluki.site.pages.directives import questions_on
from kaluki.site.pages.page import Page
from kaluki.site.solver.answers import answer

Job = Callable[[Solve], object]  # A job passes at most one goal to the function it is given.


def _solving(goal: Goal[Any], solve: Solve) -> object:
    return solve(goal)


def _answering(asked: TypedQuestion, solve: Solve) -> object:
    return answer(asked, Page(contents_for(""), ""), solve=solve)


def comparisons_in(game: str) -> list[Goal[Any]]:
    """Compare each main rule set with the one that it extends, or else with the game's first."""
    first, *others = map(shipped, main_names(game))
    return [comparison_goal((rules.parent or first, rules)) for rules in others]


@cache
def jobs() -> list[Job]:
    """List the searches of the book, and those of `edges`, `compare` and `crosscheck`."""
    contents = contents_for("")
    goals: list[Goal[Any]] = []
    for rules in map(shipped, shipped_names()):
        goals += solver_goals(rules, CHECKABLE_BY_GAME[rules.game.name])
        goals += edge_goals(rules)
    for game, ops in CHECKABLE_BY_GAME.items():
        goals += comparisons_in(game)
        goals += (telling_goal(game_named(game), op) for op in ops)
    different: dict[str, Job] = {}
    for goal in (*goals, *contents.goals):
        different.setdefault(goal.key, partial(_solving, goal))
    pages = sorted(bundled("docs").rglob("*.md"))
    questions = (asked for page in pages for asked in questions_on(page.read_text("utf-8")))
    return [*different.values(), *(partial(_answering, each) for each in questions)]


def found_by(job: Job) -> list[tuple[str, StoredFinding]]:
    """Run a job with no cache at all, and return each finding with its kind."""
    findings = []

    def solve(goal: Goal[Result]) -> Result:
        finding = new_finding(goal)
        findings.append((goal.kind, finding))
        return cast(Result, finding["found"])

    job(solve)
    return findings


def _found_by_job_number(number: int) -> list[tuple[str, StoredFinding]]:
    return found_by(jobs()[number])


def find_everything() -> Iterator[tuple[str, StoredFinding]]:
    """Run each job in a process of its own.

    The steps that Z3 takes depend on all that its process has asked before. A search for boundaries
    gives up after so many steps, so only a fresh process finds just the same again.
    """
    numbers = range(len(jobs()))
    with multiprocessing.get_context("fork").Pool(cores(), maxtasksperchild=1) as pool:
        for findings in pool.imap(_found_by_job_number, numbers):
            yield from findings


def files_of(findings: Iterable[tuple[str, StoredFinding]]) -> dict[str, str]:
    """Return the text of each file by its name. Of findings with one key, the first is kept."""
    by_kind: dict[str, dict[str, StoredFinding]] = {}
    for kind, finding in findings:
        by_kind.setdefault(kind, {}).setdefault(finding["key"], finding)
    return {f"{kind}.json": stored.file_text(own.values()) for kind, own in by_kind.items()}


def differences(folder: Path, files: Mapping[str, str]) -> list[str]:
    """Return a diff from the files in a folder to these. It is empty if they are the same."""
    lines: list[str] = []
    kept = {path.name: path.read_text("utf-8", "replace") for path in folder.glob("*.json")}
    for name in sorted({*kept, *files}):
        old, new = (each.get(name, "").splitlines(keepends=True) for each in (kept, files))
        lines += difflib.unified_diff(old, new, f"{name} as stored", f"{name} as found")
    return lines


def rewrite(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        write_text(folder / name, text)
    for path in folder.glob("*.json"):
        if path.name not in files:
            path.unlink()


def main(arguments: list[str]) -> str | None:
    """Rewrite or check the files, and return an error message if there is one."""
    if arguments not in ([], ["--check"]):
        return __doc__
    collect_less_often()
    files = files_of(find_everything())
    if not arguments:
        rewrite(stored.FOLDER, files)
    elif lines := differences(stored.FOLDER, files):
        sys.stdout.writelines(lines)
        return "The stored findings differ from what Z3 finds. If that is meant, `make findings`."
    print(f"The {len(files)} files in {stored.FOLDER} hold just what Z3 has now found.")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
