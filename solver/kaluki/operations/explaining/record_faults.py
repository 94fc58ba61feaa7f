"""Put a record's fault into a reply, and into words."""

from typing import NotRequired, TypedDict

from kaluki.games.prescriptions import Prescription
from kaluki.operations.explaining.grounds import ground_of_setting
from kaluki.operations.replies import Count, Explanation, Ground, Reason, broken, reasons
from kaluki.play import faults
from kaluki.play.faults import Fault
from kaluki.rulesets.mistakes import moments
from kaluki.rulesets.provenance import origin
from kaluki.wording import count, listed

_AS_THE_RECORD_SAYS = {
    faults.STOOD: "it stood",
    faults.TAKEN_BACK: "it was put right",
    faults.REDEALT: "the hand was dealt again",
    faults.PASSED_OVER: "the move was not made",
}
_AS_WE_TAKE_IT = {
    faults.STOOD: "Play goes on with it standing.",
    faults.TAKEN_BACK: "The record goes on as if it was taken back, and so do we.",
    faults.PASSED_OVER: "The move cannot be made, so it is passed over.",
}


class FaultJson(TypedDict):
    line: Count
    text: str
    what: str
    seat: int | None
    broken: list[str]
    reasons: list[Reason]
    noticed: str  # This is where the record settles it, or else where the record ends.
    remedy: str
    fine: Count
    says: str
    grounds: list[Ground]
    done: str
    settled: bool
    why: NotRequired[str]  # It says what the broken clauses do not.


def _grounds(fault: Fault, prescription: Prescription) -> list[Ground]:
    return [ground_of_setting(fault.before.state.rules, key) for key in prescription.decided_by]


def fault_json(fault: Fault) -> FaultJson:
    seen, prescription = fault.seen, fault.prescription()
    found: FaultJson = {
        "line": fault.line.number,
        "text": fault.line.text,
        "what": seen.mistake,
        "seat": seen.seat,
        "broken": broken(seen.breaches),
        "reasons": reasons(fault.before.state.rules, seen.breaches),
        "noticed": fault.noticed,
        "remedy": prescription.remedy,
        "fine": prescription.fine,
        "says": str(prescription),
        "grounds": _grounds(fault, prescription),
        "done": fault.done,
        "settled": fault.is_settled,
    }
    return {**found, "why": seen.words} if seen.words else found


def _remedy(fault: Fault, noticed: str, lead_in: str) -> str:
    prescription = fault.prescription(noticed)
    credits = [origin(each, with_places=False) for each in _grounds(fault, prescription)]
    return f"{lead_in}: {prescription} ({'; '.join(dict.fromkeys(credits))})"


def advice(fault: Fault, has_gone_on: bool) -> list[str]:
    """Return sentences that say what the mistake is, and what is to be done."""
    mistake, first, last = fault.prescription().mistake, fault.first_noticed, fault.noticed
    lines = [f"The mistake: {mistake.title.lower()}. {fault.seen.words}".strip()]
    when = moments()[last].label.lower()
    if fault.is_settled:
        what = _AS_THE_RECORD_SAYS[fault.done]
        done = ["the remedy was followed" if fault.is_by_the_rules else what]
        done += [f"the fine was {count(fault.fined, mistake.fine_is_in)}"] if fault.fined else []
        rule = _remedy(fault, last, f"The rule, if noticed {when}")
        return [*lines, f"The record says that {listed(done)}.", rule]
    lines.append(_remedy(fault, first, f"If noticed {moments()[first].label.lower()}"))
    if str(fault.prescription(first)) != str(fault.prescription(last)):
        lines.append(_remedy(fault, last, f"If noticed only now, {when}"))
    return [*lines, _AS_WE_TAKE_IT[fault.done]] if has_gone_on else lines


def fault_in_words(fault: Fault) -> Explanation:
    is_yes, illegal = (None, "") if fault.is_settled else (False, " is illegal")
    summary = f"Line {fault.line.number}{illegal}: {fault.line.text}"
    faulted = reasons(fault.before.state.rules, fault.seen.breaches)
    return Explanation(summary, is_yes, reasons=faulted, advice=advice(fault, has_gone_on=True))
