"""Group the rule sets that explain a ruling alike."""

from collections.abc import Mapping
from typing import TypedDict

from kaluki.operations.replies import Explanation, Ground, OtherReading
from kaluki.rulesets.provenance import origin


class Note(TypedDict):
    text: str
    rule_sets: list[str]  # The note applies to these of the group.


class SharedReading(OtherReading):
    rule_sets: list[str]


class SharedReason(TypedDict):
    id: str
    text: str
    says: str
    origins: list[Note]


class SharedGround(TypedDict):
    id: str
    says: str
    origins: list[Note]
    rule_sets: list[str]


class Group(TypedDict):
    rule_sets: list[str]
    legal: bool | None
    summary: str
    details: list[str]
    reasons: list[SharedReason]
    grounds: list[SharedGround]
    otherwise: list[SharedReading]
    assumptions: list[Note]
    advice: list[str]


def grouped(explanations: Mapping[str, Explanation]) -> list[Group]:
    groups: dict[tuple[str, ...], Group] = {}
    with_places = len(explanations) == 1  # Side by side, the places cited would bury the rulings.
    for name, each in explanations.items():
        key = (each.summary, *each.details, *(reason["text"] for reason in each.reasons))
        if key not in groups:
            groups[key] = _empty_group(each)
        group = groups[key]
        group["rule_sets"].append(name)
        for shared, reason in zip(group["reasons"], each.reasons, strict=True):
            _add_note(shared["origins"], origin(reason, with_places), name)
        for ground in each.grounds:
            _add_ground(group["grounds"], ground, origin(ground, with_places), name)
        for other in each.otherwise:
            _add_reading(group["otherwise"], other, name)
        for sentence in each.assumptions:
            _add_note(group["assumptions"], sentence, name)
    return list(groups.values())


def _empty_group(explanation: Explanation) -> Group:
    return {
        "rule_sets": [],
        "legal": explanation.is_yes,
        "summary": explanation.summary,
        "details": list(explanation.details),
        "reasons": [
            {"id": reason["id"], "text": reason["text"], "says": reason["says"], "origins": []}
            for reason in explanation.reasons
        ],
        "grounds": [],
        "otherwise": [],
        "assumptions": [],
        "advice": list(explanation.advice),
    }


def _add_note(notes: list[Note], text: str, name: str) -> None:
    for note in notes:
        if note["text"] == text:
            note["rule_sets"].append(name)
            return
    notes.append({"text": text, "rule_sets": [name]})


def _add_ground(grounds: list[SharedGround], ground: Ground, credit: str, name: str) -> None:
    shared = next((each for each in grounds if each["says"] == ground["says"]), None)
    if not shared:
        shared = SharedGround(id=ground["id"], says=ground["says"], origins=[], rule_sets=[])
        grounds.append(shared)
    shared["rule_sets"].append(name)
    _add_note(shared["origins"], credit, name)


def _add_reading(readings: list[SharedReading], other: OtherReading, name: str) -> None:
    for reading in readings:
        if other.items() <= reading.items():
            reading["rule_sets"].append(name)
            return
    readings.append({**other, "rule_sets": [name]})
