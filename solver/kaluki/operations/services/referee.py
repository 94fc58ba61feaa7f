"""`referee`: rule on a game record, given as text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from kaluki.errors import InputError, Undecided
from kaluki.formats.header import Header, read_document
from kaluki.formats.lines import Line
from kaluki.formats.records.actions import Action, actions_in
from kaluki.games.rummy.engine import STOCK_RAN_OUT
from kaluki.games.rummy.state import State as RummyState
from kaluki.operations.context import Context
from kaluki.operations.explaining.doubts import open_questions, other_reading
from kaluki.operations.explaining.grounds import ground_of_setting
from kaluki.operations.explaining.record_faults import FaultJson, advice, fault_in_words, fault_json
from kaluki.operations.explaining.unusual_rules import unusual_grounds
from kaluki.operations.fields import Flag, Json, Text
from kaluki.operations.operation import Service
from kaluki.operations.replies import (
    Count,
    Explanation,
    Ground,
    OtherReading,
    Reason,
    Verdict,
    broken,
    reasons,
)
from kaluki.operations.requests import Changes, Explain, RulesName
from kaluki.play.faults import Fault
from kaluki.play.games import State, View, engine_for
from kaluki.play.replay import Replayed, replay_actions
from kaluki.rulesets.revisions import Correction, corrections, notes_on_a_game, revision_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count

MOST_FRAMES = 2000


@dataclass
class RefereeRequest:
    record: Annotated[str, Text()]
    frames: Annotated[bool, Flag()] = False
    rules: RulesName = None
    with_: Changes = None
    explain: Explain = True  # a legal record is replayed under each other reading, which is slow
    go_on: Annotated[bool, Flag()] = False


class FrameJson(TypedDict):
    line: Count
    text: str
    view: View


class RefereeReply(Verdict):
    rules: str
    revision: Count
    corrected: NotRequired[list[Correction]]  # since that revision
    moves: Count
    position: View
    summary: str
    faults: list[FaultJson]
    notes: list[str]  # on how it was read
    frames: NotRequired[list[FrameJson]]
    depends_on: NotRequired[list[str]]
    otherwise: NotRequired[list[OtherReading]]
    # The rest are about the first fault that the record does not settle.
    line: NotRequired[Count]
    text: NotRequired[str]
    reasons: NotRequired[list[Reason]]
    grounds: NotRequired[list[Ground]]


class Refereed(NamedTuple):
    reply: RefereeReply
    explanation: Explanation
    faults: list[Explanation]  # those that the explanation does not tell of
    rules: RuleSet


def open_document(
    context: Context, text: str, kind: str, rules: str | None, changes: Json | None
) -> tuple[Header, Sequence[Line]]:
    instead = None if rules is None else context.find(rules)
    return read_document(text, kind, context.find, instead, context.all_changes(changes))


def _under_other_readings(
    header: Header, actions: Sequence[Action], keys: Iterable[str]
) -> Iterator[tuple[str, object, Replayed]]:
    rules = header.rules
    for key in keys:
        for value in rules.choices[key].others if rules.choices[key].status == "open" else ():
            with suppress(InputError, Undecided):
                other = header._replace(rules=rules.changed({key: value}))
                yield key, value, replay_actions(other, actions)


def _standing(state: State) -> object:
    view: Json = engine_for(state.rules).view(state, None)
    return [view.get(field) for field in ("scores", "money", "coins", "winners")]


def _keys_to_vary(header: Header) -> list[str]:
    """With another pack, a seed deals other cards, and that is simply another game."""
    rules = header.rules
    dealt_by = (
        () if header.seed is None else (*rules.graph.settings("play.pack"), "pack.by_players")
    )
    return [key for key in rules.choices if key not in dealt_by and rules.matters(key)]


def _rests_on(header: Header, actions: Sequence[Action], result: Replayed) -> list[OtherReading]:
    """The other readings under which a legal record would fail, or be scored otherwise."""
    rules, found = header.rules, []
    for key, value, other in _under_other_readings(header, actions, _keys_to_vary(header)):
        if other.unsettled:
            found.append(other_reading(rules, key, value, _illegal(other.unsettled[0].line)))
        elif _standing(other.state) != _standing(result.state):
            found.append(other_reading(rules, key, value, "The scores or the money would differ."))
    return found


def _illegal(line: Line) -> str:
    return f"Line {line.number} is illegal: {line.text}"


def _of_a_legal_record(
    header: Header, actions: Sequence[Action], result: Replayed, explain: bool
) -> Explanation:
    summary = f"Every move is legal: {count(result.moves, 'move')}."
    if result.faults:
        mistakes = count(len(result.faults), "mistake")
        summary = f"{count(result.moves, 'move')}, with {mistakes} that the table settled."
    return Explanation(
        summary, True, otherwise=_rests_on(header, actions, result) if explain else ()
    )


def _of_a_fault(header: Header, actions: Sequence[Action], fault: Fault) -> Explanation:
    rules, faults = header.rules, reasons(header.rules, fault.slip.breaches)
    keys = dict.fromkeys(key for reason in faults for key in reason["settings"])
    so_far = [action for action in actions if action.line.number <= fault.line.number]
    otherwise = [
        other_reading(rules, key, value, "The move is legal.")
        for key, value, other in _under_other_readings(header, so_far, keys)
        if not other.unsettled
    ]

    def is_legal_under(other: RuleSet) -> bool:
        return not replay_actions(header._replace(rules=other), so_far).unsettled

    unnamed = [key for key in _keys_to_vary(header) if key not in keys]
    grounds = list(unusual_grounds(rules, unnamed, is_legal_under))
    state = fault.before.state
    if isinstance(state, RummyState) and state.why_void == STOCK_RAN_OUT:
        grounds = [ground_of_setting(rules, "stock.reshuffles")]
    told = advice(fault, has_gone_on=False)
    return Explanation(
        _illegal(fault.line), False, (), faults, otherwise, grounds=grounds, advice=told
    )


def referee(context: Context, request: RefereeRequest) -> Refereed:
    header, lines = open_document(context, request.record, "record", request.rules, request.with_)
    actions, view = actions_in(header, lines), engine_for(header.rules).view
    result = replay_actions(header, actions, request.go_on, MOST_FRAMES if request.frames else 0)
    first = result.unsettled[0] if result.unsettled else None
    if first:
        explanation = _of_a_fault(header, actions, first)
    else:
        explanation = _of_a_legal_record(header, actions, result, request.explain)
    reply: RefereeReply = {
        "legal": not first,
        "rules": header.rules.name,
        "revision": revision_of(header.rules),
        "moves": result.moves,
        "position": view(result.state, None),
        "summary": explanation.summary,
        "faults": [fault_json(fault) for fault in result.faults],
        "notes": result.notes,
    }
    if corrected := corrections(header.rules):
        reply["corrected"] = corrected
    if first or request.explain:
        reply = {**reply, **open_questions(list(explanation.otherwise))}
    if first:
        reply["broken"], reply["reasons"] = broken(first.slip.breaches), list(explanation.reasons)
        reply["line"], reply["text"] = first.line.number, first.line.text
    if explanation.grounds:
        reply["grounds"] = list(explanation.grounds)
    if request.frames:
        reply["frames"] = [
            {"line": line.number, "text": line.text, "view": view(state, None)}
            for line, state, _ in result.frames
        ]
    if first and request.go_on:
        reply["summary"] = (
            f"{count(len(result.faults), 'mistake')} in {count(result.moves, 'move')}."
        )
        explanation = Explanation(reply["summary"], is_yes=False)
    told = [fault for fault in result.faults if request.go_on or fault is not first]
    explanation = explanation._replace(details=[*notes_on_a_game(header.rules), *result.notes])
    return Refereed(reply, explanation, [*map(fault_in_words, told)], header.rules)


SERVICE = Service(
    RefereeRequest, (RefereeReply,), lambda context, request: referee(context, request).reply
)
