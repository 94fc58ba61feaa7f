"""Group the rule sets that explain a ruling alike."""

from collections.abc import Mapping
from typing import TypedDict, TypeVar

from kaluki.operations.replies import Explanation, OtherReading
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


SharedT = TypeVar("SharedT", Note, SharedGround, SharedReading)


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
            new = SharedGround(id=ground["id"], says=ground["says"], origins=[], rule_sets=[])
            origins = _share(group["grounds"], new, {"says": ground["says"]}, name)["origins"]
            _add_note(origins, origin(ground, with_places), name)
        for other in each.otherwise:
            reading: SharedReading = {**other, "rule_sets": []}
            _share(group["otherwise"], reading, other, name)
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


def _share(shared: list[SharedT], new: SharedT, alike: Mapping[str, object], name: str) -> SharedT:
    """Add a rule set's name to the item that has the fields of `alike`, or else to a new one."""
    found = next((each for each in shared if alike.items() <= each.items()), new)
    if found is new:
        shared.append(new)
    found["rule_sets"].append(name)
    return found


def _add_note(notes: list[Note], text: str, name: str) -> None:
    _share(notes, Note(text=text, rule_sets=[]), {"text": text}, name)
