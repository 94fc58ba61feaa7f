"""The `mistake` operation says what to do when something goes wrong, in either game."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, TypedDict

from kaluki.errors import InputError, quote
from kaluki.games.prescriptions import Prescription, prescribe
from kaluki.operations.fields import OneOf
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import Count
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.mistakes import Mistake, moments
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed, sentence

SILENCE = "The source of these rules does not say what to do about this."


@cache
def _by_name() -> dict[str, Mistake]:
    """Return every game's mistakes, by id and by each other name."""
    every = [each for game in map(game_named, index()) for each in game.mistakes.values()]
    return {name: each for each in every for name in (each.id, *each.other_names)}


def _games_with(id: str) -> list[str]:
    return [name for name in index() if id in game_named(name).mistakes]


def _titles() -> dict[str, str]:
    """Return each mistake's title by id. One that only one game has names that game."""
    titles = {}
    for id, mistake in ((each.id, each) for each in _by_name().values()):
        game, *others = _games_with(id)
        titles[id] = mistake.title if others else f"{mistake.title} ({game_named(game).title})"
    return titles


class _What(OneOf):
    def read(self, key: str, value: object) -> str:
        if not isinstance(value, str):
            return super().read(key, value)
        name = "-".join(value.lower().split())
        if when := next((id for id in moments() if f"-{id}-" in f"-{name}-"), None):
            hint = f"Give that as `--noticed {when}`, or as `noticed` in a request."
            raise InputError(f"{quote(when)} is when it was noticed", hint, "bad-request")
        # Other words round a name do no harm, as in "dealt too many cards".
        named = {each.id for known, each in _by_name().items() if f"-{known}-" in f"-{name}-"}
        if len(named) != 1:
            hint = f"Choose from {listed(map(quote, sorted(named) or _titles()), 'or')}."
            raise InputError(f"{quote(value)} is not one mistake that we know", hint, "bad-request")
        return named.pop()


def _moments() -> dict[str, str]:
    return {id: moment.label for id, moment in moments().items()}


_NOTICED = OneOf(_moments, "When it was noticed").as_option(
    f"{', '.join(moments())}. Default: the first.", "WHEN"
)


@dataclass
class MistakeRequest:
    what: Annotated[str, _What(_titles, "What happened")]
    noticed: Annotated[str, _NOTICED] = next(iter(moments()))


class MistakeReply(TypedDict):
    what: str
    noticed: str
    in_time: bool
    remedy: str
    fine: Count


class MistakeOperation(Operation[MistakeRequest, Prescription]):
    name = "mistake"
    label = "A mistake at the table"
    request_type = MistakeRequest
    reply_type = MistakeReply
    outcome = ("remedy", "fine")

    def games_for(self, request: MistakeRequest) -> list[str]:
        return _games_with(request.what)

    def rule(self, rules: RuleSet, request: MistakeRequest) -> Prescription:
        if request.what not in rules.game.mistakes:
            rules.require_game(game_named(_games_with(request.what)[0]), request.what)
        return prescribe(rules, request.what, request.noticed)

    def reply(self, result: Prescription) -> MistakeReply:
        return {
            "what": result.mistake.id,
            "noticed": result.noticed,
            "in_time": result.in_time,
            "remedy": result.remedy,
            "fine": result.fine,
        }

    def question(self, request: MistakeRequest) -> list[str]:
        when = moments()[request.noticed].label.lower()
        return [sentence(f"{_by_name()[request.what].title}, noticed {when}")]

    def summary(self, result: Prescription) -> str:
        return str(result)

    def words(self, rules: RuleSet, request: MistakeRequest, result: Prescription) -> Words:
        details = [f"The fault: {result.mistake.fault}"]
        if result.fine:
            details.append(f"The fine: {result.mistake.fine_says}")
        if all(rules.choices[key].status == "suggested" for key in result.decided_by):
            details.append(f"{SILENCE} Agree on it before you play.")
        return Words(details)

    def settings_behind(self, result: Prescription) -> tuple[str, ...]:
        return result.decided_by


OPERATION = MistakeOperation()
