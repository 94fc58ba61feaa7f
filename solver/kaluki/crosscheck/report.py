"""Write a cross-check's report as text or as JUnit XML."""

import json
from collections.abc import Iterator
from functools import partial
from textwrap import indent
from typing import Any, TypedDict
from xml.etree import ElementTree

from kaluki.crosscheck.adapter.outcomes import NOT_BEST, UNSUPPORTED
from kaluki.crosscheck.adapter.process import printable
from kaluki.crosscheck.coverage import Coverage
from kaluki.crosscheck.describing import Evidence, FailureExample, FailureReport
from kaluki.crosscheck.gaps import Gap
from kaluki.crosscheck.lists import grouped
from kaluki.errors import quote
from kaluki.rulesets.settings import as_typed
from kaluki.wording import count, listed

BUDGET, INTERRUPTED = "budget", "interrupted"
_LONGEST_ANSWER, _LONGEST_COMMAND = 400, 1500
_WithField = TypedDict("_WithField", {"with": dict[str, Any]})


class Diagnosis(_WithField):
    use: list[str]  # The changes amount to these named house rules.
    says: list[str]
    corrected: list[str]  # For these keys, the program plays by a default since corrected.
    explains: int
    evidence: list[Evidence]  # Each house rule has one entry.
    file: str


class CrosscheckReport(_WithField):
    ok: bool
    rules: str
    also_fits: list[str]  # These rule sets would need no more house rules.
    cut_short: str | None  # It is `budget` or `interrupted`.
    unasked: int
    not_reached: list[Gap]
    counts: dict[str, int]
    compared: int
    ops: dict[str, dict[str, int]]
    clauses: Coverage
    facts: Coverage
    settings: Coverage
    undecided: list[str]  # Z3 could not tell whether some side of these has a case.
    diagnosis: Diagnosis | None
    findings: list[FailureReport]
    stray_lines: list[str]
    known_failures: int
    no_longer_failing: list[str]
    failing: list[str]


def _both_answers(example: FailureExample) -> list[str]:
    lines = [f"oracle: {json.dumps(example['expected'])[:_LONGEST_ANSWER]}"]
    if example["answer"] is None:
        return lines
    return [f"yours:  {json.dumps(example['answer'], default=repr)[:_LONGEST_ANSWER]}", *lines]


def _failure(failure: FailureReport) -> str:
    stderr = failure["stderr"]
    said = ["Its standard error ended:", indent(stderr, "  | ")] if stderr else []
    if not failure["asked"]:
        return "\n".join([*said, "Mend the faults above, and these cases will be asked."])
    lines = [failure["question"], *_both_answers(failure), " ".join(failure["explanation"])]
    other_rules = (rule for rule in failure["rules"] if rule["id"] not in failure["title"])
    lines += [f"Rule {rule['id']}: {rule['says']}" for rule in other_rules]
    if record := failure["record"].rstrip():
        lines += ["The game, for `kaluki referee` or the Replay page:", indent(record, "    ")]
    else:  # A step means nothing without its game.
        lines += [f"Also: {example['question']}" for example in failure["examples"]]
    lines += said
    is_short = len(failure["reproduce"]) <= _LONGEST_COMMAND
    hint = "For a command that sends this again, run with --json."
    lines.append(failure["reproduce"] if is_short else hint)
    return "\n".join(filter(None, lines))


def _evidence(evidence: Evidence) -> str:
    rule, explains = evidence["cause"].partition(" ")[2], count(evidence["explains"], "answer")
    heading = f"`{rule}` explains {explains}, and goes against {evidence['upsets'] or 'none'}."
    if not evidence["explains"]:
        heading = f"`{rule}` is needed beside the others."
    example = "\n".join([evidence["example"]["question"], *_both_answers(evidence["example"])])
    return f"{heading} Without it:\n{indent(example, '  ')}\n"


def _diagnosis(report: CrosscheckReport, diagnosis: Diagnosis) -> str:
    settings = report["with"] | diagnosis["with"]
    changes = listed(f"`{key}={as_typed(value)}`" for key, value in settings.items())
    says = [*diagnosis["says"], *(f"That is `--use {name}`." for name in diagnosis["use"])]
    if keys := listed(map(quote, diagnosis["corrected"])):
        says.append(f"For {keys}, that was our own default until we corrected it.")
    still_differs = any(each["status"] != "errored" for each in report["findings"])
    verb = "Comes nearer to" if still_differs else "Agrees with"
    return (
        f"{verb} `{report['rules']}` if {changes}. That explains "
        f"{count(diagnosis['explains'], 'disagreement')}.\n"
        f"{' '.join(says)}\n{''.join(map(_evidence, diagnosis['evidence']))}"
        "If that is your house rule, save this and pass it to --rules:\n\n"
        f"{indent(diagnosis['file'], '    ')}"
    ).rstrip()


def _troubles(report: CrosscheckReport) -> Iterator[tuple[str, str, str]]:
    """Yield each thing that fails the run, as JUnit's word for it, a title and a text."""
    if report["diagnosis"]:
        yield "failure", "House rules", _diagnosis(report, report["diagnosis"])
    for failure in report["findings"]:
        kind = "error" if failure["status"] == "errored" else "failure"
        title = f"{failure['title']} ({count(failure['failures'], 'case')})"
        yield kind, title, _failure(failure)
    if report["stray_lines"]:
        text = "\n".join(["Send anything but replies to standard error.", *report["stray_lines"]])
        yield "error", "The adapter printed stray lines", text
    if mended := report["no_longer_failing"]:
        text = f"Take them off the list: {', '.join(mended[:10])}{', …' if mended[10:] else ''}"
        yield "failure", f"{count(len(mended), 'known failure')} did not fail", text
    if report["cut_short"] and not report["ok"]:
        yield "error", "The run was cut short", _cut_short(report)
    if not report["compared"]:
        yield "error", "Nothing was compared", "No case got an answer that could be checked."


def _cut_short(report: CrosscheckReport) -> str:
    why = "It was interrupted" if report["cut_short"] == INTERRUPTED else "Its budget ran out"
    left = f"with {count(report['unasked'], 'case')} unasked"
    return f"{why}, {left if report['unasked'] else 'before every failure was followed up'}."


def _coverage(report: CrosscheckReport) -> Iterator[str]:
    kinds = {
        "clause": report["clauses"],
        "fact": report["facts"],
        "numeric setting": report["settings"],
    }
    asked = (count(len(own), noun) for noun, each in kinds.items() if (own := each["exercised"]))
    yield f"Exercised on both sides: {listed(asked) or 'nothing'}."
    for noun, each in kinds.items():
        if each["not_exercised"]:
            yield f"{noun.capitalize()}s not exercised: {', '.join(each['not_exercised'])}."
    for why, gaps in grouped(report["not_reached"], lambda gap: gap["why"]).items():
        yield f"Not reached: {listed(gap['what'] for gap in gaps)}. {why}"
    if report["undecided"]:
        names = dict.fromkeys(vertex.rpartition(".")[2] for vertex in report["undecided"])
        yield f"Our search for edge cases gave up, so some may be missing, for: {', '.join(names)}."


def nearest_in_words(report: CrosscheckReport) -> str:
    others = listed(map(quote, report["also_fits"]))
    as_near = f" What was compared fits {others} just as well." if others else ""
    so_far = " so far" if report["cut_short"] else ""
    return f"The nearest rule set{so_far} is `{report['rules']}`.{as_near}"


def as_text(report: CrosscheckReport) -> str:
    troubles = enumerate(_troubles(report), 1)
    parts = [f"{n}. {title}\n{indent(text, '   ')}\n" for n, (_, title, text) in troubles]
    counts = [f"{n:,} {name}" for name, n in report["counts"].items() if n or name != NOT_BEST]
    tally = ", ".join(counts).replace(NOT_BEST, "legal but not the best")
    answered = [op for op, each in report["ops"].items() if each.keys() - {UNSUPPORTED}]
    ops, known = listed(answered) or "no operation", report["known_failures"]
    of_them = f" {known:,} of the failures are known." if known else ""
    parts.append(f"Against `{report['rules']}`, on {ops}: {tally}.{of_them}")
    verdict = "PASS" if report["ok"] else "FAIL"
    if report["cut_short"] and report["ok"]:
        verdict = f"PASS so far, but the run was cut short. {_cut_short(report)}"
    return printable("\n".join([*parts, *_coverage(report), verdict]))


def as_junit(report: CrosscheckReport) -> str:
    suite = ElementTree.Element("testsuite", name=printable(f"kaluki crosscheck {report['rules']}"))
    add_case = partial(ElementTree.SubElement, suite, "testcase", classname="kaluki")
    for op, counts in report["ops"].items():
        if counts.get("agreed"):
            add_case(name=f"{op}: answers that agree")
        if counts.get("unsupported"):
            case = add_case(name=f"{op}: unsupported")
            ElementTree.SubElement(case, "skipped", message=count(counts["unsupported"], "case"))
    if report["cut_short"] and report["ok"]:
        case = add_case(name="The run was cut short")
        ElementTree.SubElement(case, "skipped", message=_cut_short(report))
    for kind, title, text in _troubles(report):
        case = add_case(name=printable(title))
        ElementTree.SubElement(case, kind, message=printable(title)).text = printable(text)
    suite.set("tests", str(len(suite)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"*/{tag}"))))
    return ElementTree.tostring(suite, encoding="unicode", xml_declaration=True) + "\n"
