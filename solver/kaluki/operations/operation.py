"""Declare an operation once. Its schemas, link fields, form and options are derived."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from kaluki.formulas.evaluate import Record
from kaluki.operations.context import Context
from kaluki.operations.fields import Json
from kaluki.operations.requests import Reader
from kaluki.rulesets.ruleset import Breaches, RuleSet

RequestT = TypeVar("RequestT")
ResultT = TypeVar("ResultT")


class Words(NamedTuple):
    """`Words` are what follows a ruling's summary. A part that is None is left out of the reply."""

    details: list[str] | None = None
    faults: Breaches | None = None
    advice: Mapping[str, object] = {}  # These are more fields for the reply.
    provisos: Sequence[str] = ()  # These end the details, and say what reading the ruling needs.


class Operation(ABC, Generic[RequestT, ResultT]):
    """An operation gives a ruling, in steps that stay apart.

    `reader` turns JSON into a request. `rule` turns that into a result, and sees neither JSON nor
    words. `reply` turns the result into JSON, and the other methods put it into words.
    """

    name: str
    request_type: type[RequestT]
    reply_type: type
    outcome: tuple[str, ...]  # These fields of the reply are the ruling itself.
    label = ""  # With a label, the operation is offered in the Settle it form.
    is_slow_to_explain = False

    def __init__(self) -> None:
        self.reader = Reader(self.request_type)

    @abstractmethod
    def rule(self, rules: RuleSet, request: RequestT) -> ResultT: ...

    def rule_again(self, rules: RuleSet, request: RequestT, earlier: ResultT) -> ResultT:
        """Rule under other settings. Only the outcome is used, so `earlier` may save work."""
        return self.rule(rules, request)

    @abstractmethod
    def reply(self, result: ResultT) -> Mapping[str, object]: ...

    @abstractmethod
    def question(self, request: RequestT) -> list[str]:
        """Return the request in plain words, line by line."""

    @abstractmethod
    def summary(self, result: ResultT) -> str: ...

    def lone_summary(self, result: ResultT) -> str:
        """Return a summary that is shown by itself, and so must say a little more."""
        return self.summary(result)

    def is_yes(self, result: ResultT) -> bool | None:
        """Tell whether the ruling is a yes. Return None if it is neither a yes nor a no."""
        return cast(bool | None, self.reply(result).get("legal"))

    @abstractmethod
    def words(self, rules: RuleSet, request: RequestT, result: ResultT) -> Words: ...

    def judged_case(self, rules: RuleSet, request: RequestT, result: ResultT) -> Record | None:
        """Return the case that decides which rules of `grounds.toml` a yes names."""
        return None

    def settings_behind(self, result: ResultT) -> Sequence[str]:
        """Return the settings to name as grounds, besides those of `grounds.toml`."""
        return ()

    def games_for(self, request: RequestT) -> list[str]:
        """Return the games in which this request can arise, for an operation of any game."""
        return []

    def rests_on(self, request: RequestT, result: ResultT) -> list[str]:
        """Return the assumed settings behind the result that trying another value cannot find."""
        return []

    def outcome_in(self, reply: Json) -> dict[str, object]:
        return {field: reply[field] for field in self.outcome if field in reply}

    def at_issue(self, reply: Json) -> dict[str, object]:
        """Return what a doubt must change to be worth raising. For a no, that is only the no."""
        return self.outcome_in(reply) if reply.get("legal", True) else {"legal": False}


class Service(Generic[RequestT]):
    """A service is an operation that gives no ruling on one case. It chooses its own rules."""

    def __init__(
        self,
        request_type: type[RequestT],
        reply_types: tuple[type, ...],
        serve: Callable[[Context, RequestT], Json],
    ) -> None:
        self.reader, self.reply_types, self.serve = Reader(request_type), reply_types, serve
