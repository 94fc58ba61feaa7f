"""Commands that put questions to Z3. It is imported only once one of them runs."""

from collections.abc import Sequence

import click

from kaluki.cli.options import Changes, chosen, json_option, named, rules_options, with_option
from kaluki.cli.output import finish, print_json, progress, say, show_groups, show_reply
from kaluki.errors import InputError, quote, suggest
from kaluki.oracle.operation import Reply
from kaluki.oracle.phrasing import question
from kaluki.oracle.sides import grouped
from kaluki.rulesets.library import shipped_names
from kaluki.wording import count, listed

_FIRST = "the first that `kaluki rules` lists"
_VERDICTS = {
    "off": "Never decides anything (proved).",
    "proved": "Never decides anything (proved).",
    "bounded": "Decides nothing within the bounds.",
}
_STATUS_COLOURS = {"proved": "green", "undecided": "yellow", "bounded": "yellow"}


@click.command("edges")
@rules_options(_FIRST)
@click.option(
    "--topic",
    "topics",
    multiple=True,
    help="Only this topic, such as aces, jokers, opening or swaps.",
)
@json_option
def edges_command(
    source: str | None, changes: Changes, topics: Sequence[str], as_json: bool
) -> None:
    """Find the smallest case that breaks each rule.

    Each comes beside its nearest legal neighbour. With --json, one case to a line.

    \b
    kaluki edges --rules bicycle --topic aces
    """
    from kaluki.proofs.edges import cases, edges

    rules = chosen(source, changes)
    with progress("Searching") as step:
        findings = edges(rules, topics, progress=step)
    if as_json:
        for case in cases(
            findings, {"rules": named(source), **({"with": changes} if changes else {})}
        ):
            print_json(case)
        return
    topic = None
    for finding in findings:
        if finding["topic"] != topic:
            say(f"{chr(10) if topic else ''}{finding['topic'].upper()}", bold=True)
            topic = finding["topic"]
        say(
            f"{finding['clause']}: {finding['title']}" if "clause" in finding else finding["title"],
            1,
            bold=finding["verdict"] != "off",
        )
        if "why" in finding:
            say(f"{_VERDICTS.get(finding['verdict'], '')} {finding['why']}".strip(), 2, dim=True)
        for case in finding["cases"]:
            reply = case["reply"]
            why = [reason["text"] for reason in reply.get("reasons", ())] or reply.get(
                "details", []
            )[:1]
            say(
                " ".join([question(case["request"]), "->", reply["summary"], *why]),
                2,
                fg="green" if reply["legal"] else "red",
            )


@click.command("compare")
@click.argument("first")
@click.argument("second")
@with_option
@json_option
def compare_command(first: str, second: str, changes: Changes, as_json: bool) -> None:
    """Show every point on which two rule sets differ.

    Each is a name or a file. --with changes the second. Exits 0 if they agree, and 1 if not.

    \b
    kaluki compare classic bicycle
    kaluki compare classic classic --with run.ace=either
    """
    from kaluki.proofs.compare import compare

    pair = chosen(first, {}), chosen(second, changes)
    with progress("Comparing") as step:
        result = compare(*pair, step)
    if as_json:
        print_json(result)
        finish(not result["differences"])
    names = [pair[0].name, pair[1].name + " (changed)" * (pair[0].name == pair[1].name)]
    for number, difference in enumerate(result["differences"], 1):
        say(f"{number}. {difference['title']}", bold=True)
        if difference["request"]:
            say(question(difference["request"]), 1)
        brief = [{**reply, "otherwise": [], "assumptions": []} for reply in difference["replies"]]
        show_groups(grouped(dict(zip(names, brief, strict=True))), 1)
        say()
    say(f"{count(len(result['differences']), 'difference')} between {listed(names)}.", bold=True)
    if result["agree"]:
        say(f"Proved: the two allow the same in every case of {listed(result['agree'])}.")
    finish(not result["differences"])


@click.command("prove")
@click.argument("claim", required=False)
@rules_options("every shipped one; for a CLAIM, the first")
@click.option(
    "--given",
    default="legal",
    show_default=True,
    metavar="FORMULA",
    help="The cases that the claim is about.",
)
@click.option(
    "--scope", help="What it is about: meld (the default), opening, layoff, swap, turn, lead, ..."
)
@click.option(
    "--other",
    metavar="NAME_OR_FILE",
    help="The rule set that `other.legal` and `other.value` speak of.",
)
@click.option("--theorem", "ids", multiple=True, metavar="ID", help="Only this shipped theorem.")
@json_option
def prove_command(
    claim: str | None,
    source: str | None,
    changes: Changes,
    given: str,
    scope: str | None,
    other: str | None,
    ids: Sequence[str],
    as_json: bool,
) -> None:
    """Prove the shipped theorems, or a claim of your own.

    A false claim gets its smallest counterexample.

    \b
    kaluki prove
    kaluki prove --rules bicycle "size >= 4" --given "legal and opens"
    kaluki prove --rules bicycle --other classic other.legal
    """
    from kaluki.proofs.theorems import Prover, Theorem, theorems_for

    if claim is not None:
        rules = chosen(source, changes)
        work = [
            (
                Theorem(
                    "claim",
                    " ".join(claim.split()),
                    claim,
                    given=given,
                    scope=scope or next(iter(rules.game.facts)),
                ),
                rules,
            )
        ]
    elif scope or other or given != "legal":
        raise InputError("--given, --scope and --other go with a CLAIM")
    else:
        rule_sets = (
            [chosen(source, changes)]
            if source or changes
            else [chosen(name, {}) for name in shipped_names()]
        )
        work = [(theorem, rules) for rules in rule_sets for theorem in theorems_for(rules)]
        known = dict.fromkeys(theorem.id for theorem, _ in work)
        for id in (id for id in ids if id not in known):
            raise InputError(f"{quote(id)} is not a theorem of these rules", suggest(id, known))
        work = [(theorem, rules) for theorem, rules in work if theorem.id in (ids or known)]
    prover, results, second = Prover(), [], chosen(other, {}) if other else None
    with progress("Proving") as step:
        for done, (theorem, rules) in enumerate(work):
            step(rules.name, done, len(work))
            results.append(prover.prove(theorem, rules, second))
    if as_json:
        print_json({"theorems": results})
    else:
        _show_theorems(results)
    statuses = {result["status"] for result in results} - {"proved"}
    click.get_current_context().exit(
        1 if statuses - {"undecided", "bounded"} else 3 * bool(statuses)
    )


def _show_theorems(results: list[Reply]) -> None:
    for result in results:
        readings = (
            f" (under all {result['readings']} readings)"
            if result["status"] == "proved" and result["readings"] > 1
            else ""
        )
        colour = _STATUS_COLOURS.get(result["status"], "red")
        say(
            f"{result['status']:9} {result['rules']}: {result['says']}{readings}",
            fg=colour,
        )
        if result["status"] == "bounded":
            say(f"Not proved, though no counterexample is among {result['bounds']}.", 2)
        if result["status"] in ("vacuous", "undecided"):
            say(result.get("why", "No case meets the premise, so this proves nothing."), 2)
        example = result.get("example", {})
        if example and result["with"]:
            say(f"With {', '.join(f'{key}={value}' for key, value in result['with'].items())}:", 2)
        if "facts" in example:
            say(", ".join(f"{name} = {value}" for name, value in example["facts"].items()), 2)
        elif example:
            say(
                f"{'Counterexample' if result['status'] == 'false' else 'Smallest'}: "
                f"{question(example['request'])}",
                2,
            )
            for name, reply in zip(
                (result["rules"], result["other"]), example["replies"], strict=False
            ):
                show_reply(name, reply, 2)
    say(
        f"{sum(result['status'] == 'proved' for result in results)} of {len(results)} proved.",
        bold=True,
    )


@click.command("lint")
@click.argument("file", required=False)
@rules_options("the FILE")
@json_option
def lint_command(file: str | None, source: str | None, changes: Changes, as_json: bool) -> None:
    """Find what is wrong with a rule file.

    Exits 1 for a fault, and 2 if the file cannot be read.

    \b
    kaluki lint house.toml
    """
    from kaluki.proofs.lint import lint

    if not (file or source):
        raise click.UsageError("Missing argument 'FILE'.")
    rules = chosen(file or source, changes)
    with progress("Checking") as step:
        faults = lint(rules, step)
    if as_json:
        print_json({"faults": faults})
        finish(not faults)
    for fault in faults:
        say(fault["message"], fg="red")
        for id in (id for id in fault["clauses"] if id in rules.clauses):
            say(f"{id}: {rules.says(rules.clauses[id])}", 1)
    say(
        f"{file or source}: {count(len(faults), 'fault') if faults else 'no fault found'}.",
        bold=True,
    )
    finish(not faults)
