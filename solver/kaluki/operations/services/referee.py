"""The `referee` operation rules on a game record, given as text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from kaluki.errors import InputError, Undecided
from kaluki.formats.header import Header, Overrides, read_document
from kaluki.formats.lines import Line
from kaluki.formats.records.actions import Action, actions_in
from kaluki.games.state import GameState
from kaluki.operations import replies
from kaluki.operations.context import Context
from kaluki.operations.explaining.doubts import open_questions, other_reading
from kaluki.operations.explaining.grounds import ground_of_setting
from kaluki.operations.explaining.record_faults import FaultJson, advice, fault_in_words, fault_json
from kaluki.operations.explaining.unusual_rules import unusual_grounds
from kaluki.operations.fields import Flag, Json, Text
from kaluki.operations.operation import Service
from kaluki.operations.replies import Count, Explanation, Ground, OtherReading, Reason
from kaluki.operations.requests import Changes, Explain, RulesName
from kaluki.play.faults import Fault
from kaluki.play.games import PositionJson, game_of
from kaluki.play.other_ways import require_one_reading
from kaluki.play.replay import Replayed, replay_actions
from kaluki.rulesets.revisions import Correction, corrections, notes_on_a_game, revision_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count

MOST_FRAMES = 2000
_GO_ON = Flag().as_option("List every mistake, and play on where that can be done.")


@dataclass
class RefereeRequest:
    record: Annotated[str, Text()]
    frames: Annotated[bool, Flag()] = False
    rules: RulesName = None
    with_: Changes = None
    explain: Explain = True  # It is slow, as a legal record is replayed under each other reading.
    go_on: Annotated[bool, _GO_ON] = False


class FrameJson(TypedDict):
    line: Count
    text: str
    view: PositionJson


class RefereeReply(TypedDict):
    legal: bool | None  # A record with no move in it is neither.
    rules: str
    revision: Count
    corrected: NotRequired[list[Correction]]  # These came after that revision.
    moves: Count
    position: PositionJson
    summary: str
    faults: list[FaultJson]
    notes: list[str]  # They say how the record was read.
    frames: NotRequired[list[FrameJson]]
    depends_on: NotRequired[list[str]]
    otherwise: NotRequired[list[OtherReading]]
    # The rest are about the first fault that the record does not settle.
    broken: NotRequired[list[str]]
    line: NotRequired[Count]
    text: NotRequired[str]
    reasons: NotRequired[list[Reason]]
    grounds: NotRequired[list[Ground]]


class RecordRuling(NamedTuple):
    request: RefereeRequest
    rules: RuleSet
    replayed: Replayed
    verdict: Explanation  # It tells of the first fault that the record does not settle, if any.

    @property
    def first_fault(self) -> Fault | None:
        return next(iter(self.replayed.unsettled), None)

    @property
    def explanation(self) -> Explanation:
        found, replayed = self.verdict, self.replayed
        if self.first_fault and self.request.go_on:
            mistakes, moves = count(len(replayed.faults), "mistake"), count(replayed.moves, "move")
            found = Explanation(f"{mistakes} in {moves}.", is_yes=False)
        return found._replace(details=[*notes_on_a_game(self.rules), *replayed.notes])

    @property
    def other_faults(self) -> list[Explanation]:
        """Explain the faults that `explanation` does not tell of."""
        told = None if self.request.go_on else self.first_fault
        return [fault_in_words(fault) for fault in self.replayed.faults if fault is not told]


def open_document(
    context: Context,
    text: str,
    kind: str,
    rules: str | None,
    changes: Json | None,
    players: Sequence[str] = (),
    grid_holds: str | None = None,
) -> tuple[Header, Sequence[Line]]:
    instead = None if rules is None else context.find(rules)
    overrides = Overrides(instead, context.all_changes(changes), players, grid_holds)
    return read_document(text, kind, context.find, overrides)


def _under_other_readings(
    header: Header, actions: Sequence[Action], keys: Iterable[str]
) -> Iterator[tuple[str, object, Replayed]]:
    rules = header.rules
    for key in keys:
        for value in rules.choices[key].others if rules.choices[key].status == "open" else ():
            with suppress(InputError, Undecided):
                other = header._replace(rules=rules.changed({key: value}))
                yield key, value, replay_actions(other, actions)


def _standing(state: GameState) -> object:
    return state.totals, state.money, game_of(state.rules).words.position(state, None)["winners"]


def _keys_to_vary(header: Header) -> list[str]:
    """Return the settings to try otherwise. With another pack, a seed would deal other cards."""
    rules = header.rules
    pack = (*rules.graph.settings("play.pack"), "pack.by_players")
    dealt_by = () if header.seed is None else pack
    return [key for key in rules.choices if key not in dealt_by and rules.matters(key)]


def _rests_on(header: Header, actions: Sequence[Action], result: Replayed) -> list[OtherReading]:
    """Return the other readings under which a legal record fails, or is scored otherwise."""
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
    otherwise = _rests_on(header, actions, result) if explain else ()
    return Explanation(summary, is_yes=True, otherwise=otherwise)


def _of_a_fault(header: Header, actions: Sequence[Action], fault: Fault) -> Explanation:
    rules, faults = header.rules, replies.reasons(header.rules, fault.seen.breaches)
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
    grounds = [ground_of_setting(rules, key) for key in fault.before.state.voided_by] or grounds
    summary, told = _illegal(fault.line), advice(fault, has_gone_on=False)
    return Explanation(summary, False, (), faults, otherwise, grounds=grounds, advice=told)


def referee(context: Context, request: RefereeRequest) -> RecordRuling:
    header, lines = open_document(context, request.record, "record", request.rules, request.with_)
    actions = actions_in(header, lines)
    result = replay_actions(header, actions, request.go_on, MOST_FRAMES if request.frames else 0)
    if result.unsettled:
        require_one_reading(header, actions, result)
        verdict = _of_a_fault(header, actions, result.unsettled[0])
    elif not result.moves:
        verdict = Explanation("No move was read, so there is nothing to rule on.", is_yes=None)
    else:
        verdict = _of_a_legal_record(header, actions, result, request.explain)
    return RecordRuling(request, header.rules, result, verdict)


def referee_reply(ruling: RecordRuling) -> RefereeReply:
    request, rules, replayed, verdict = ruling
    first, position = ruling.first_fault, game_of(rules).words.position
    reply: RefereeReply = {
        "legal": verdict.is_yes,
        "rules": rules.name,
        "revision": revision_of(rules),
        "moves": replayed.moves,
        "position": position(replayed.state, None),
        "summary": ruling.explanation.summary,
        "faults": [fault_json(fault) for fault in replayed.faults],
        "notes": replayed.notes,
    }
    if corrected := corrections(rules):
        reply["corrected"] = corrected
    if first or request.explain:
        reply = {**reply, **open_questions(list(verdict.otherwise))}
    if first:
        reply["broken"] = replies.broken(first.seen.breaches)
        reply["reasons"] = list(verdict.reasons)
        reply["line"], reply["text"] = first.line.number, first.line.text
    if verdict.grounds:
        reply["grounds"] = list(verdict.grounds)
    if request.frames:
        reply["frames"] = [
            {"line": line.number, "text": line.text, "view": position(state, None)}
            for line, state, _ in replayed.frames
        ]
    return reply


SERVICE = Service(
    RefereeRequest, (RefereeReply,), lambda context, asked: referee_reply(referee(context, asked))
)
