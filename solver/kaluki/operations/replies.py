"""Define the parts that many replies share, and the explanation of a ruling."""

from collections.abc import Sequence
from typing import Annotated, Any, Generic, NamedTuple, NotRequired, TypedDict, TypeVar, cast

from kaluki.rulesets.provenance import ClauseCredit, Credit, describe_clause
from kaluki.rulesets.ruleset import Breaches, RuleSet

ReplyT = TypeVar("ReplyT", covariant=True)
# What follows a type in `Annotated` is added to its JSON Schema.
Count = Annotated[int, ("minimum", 0)]
CardName = Annotated[str, ("pattern", "^(JK|(JK=)?([2-9AJQK]|10)[CDHS]|JK=([2-9AJQK]|10))$")]
# These fields of a reply list the ids of the clauses that refused something.
REFUSING_FIELDS = ("broken", "stopped_by", "unclaimed_by")


class Verdict(TypedDict):
    legal: bool
    broken: NotRequired[list[str]]


VerdictT = TypeVar("VerdictT", bound=Verdict)


class Reason(ClauseCredit):
    text: str


class Ground(Credit):
    """A ground is a rule that a ruling rests on, and that is not broken."""

    id: str  # It is a clause's id, or a setting's key.


class OtherReading(TypedDict):
    key: str
    value: Any
    asks: str
    says: str
    summary: str
    standing: str  # It is "silent", or "two-ways" if the text says two things.


class OpenQuestions(TypedDict):
    depends_on: list[str]
    otherwise: list[OtherReading]


class AtTables(TypedDict):
    """A ruling that turns on how many play has one of these for each group of table sizes."""

    players: list[int]
    summary: str


class Explained(OpenQuestions):
    """A ruling's reply gains these fields, unless the request says `"explain": false`."""

    assumes: list[str]
    assumptions: list[str]
    summary: str
    details: NotRequired[list[str]]
    reasons: NotRequired[list[Reason]]
    grounds: NotRequired[list[Ground]]
    by_players: NotRequired[list[AtTables]]


class ErrorJson(TypedDict):
    code: str
    message: str


class ErrorReply(TypedDict):
    id: Any
    error: ErrorJson


class Explanation(NamedTuple):
    """An explanation is all that is shown of a ruling."""

    summary: str
    is_yes: bool | None = None  # It is None if the answer is neither a yes nor a no.
    details: Sequence[str] = ()
    reasons: Sequence[Reason] = ()
    otherwise: Sequence[OtherReading] = ()
    assumptions: Sequence[str] = ()
    grounds: Sequence[Ground] = ()
    assumed_keys: Sequence[str] = ()
    advice: Sequence[str] = ()  # It says what to do about a mistake.
    by_players: Sequence[AtTables] = ()  # It is empty unless the ruling turns on how many play.
    provisos: Sequence[str] = ()  # These details say what reading of the cards the ruling needs.

    def without_grounds(self) -> "Explanation":
        """Leave out the grounds and advice, for an example that stands beside its rule."""
        return self._replace(grounds=(), advice=())

    def without_doubts(self) -> "Explanation":
        return self._replace(otherwise=(), assumptions=(), assumed_keys=(), grounds=(), advice=())


class Answer(NamedTuple, Generic[ReplyT]):
    reply: ReplyT
    explanation: Explanation


def broken(breaches: Breaches) -> list[str]:
    if len(breaches) == 1:
        return [breaches[0].clause.id]
    return list({breach.clause.id: None for breach in breaches})


def verdict(breaches: Breaches) -> Verdict:
    if not breaches:
        return {"legal": True}
    return {"legal": False, "broken": broken(breaches)}


def judged(breaches: Breaches, reply: VerdictT) -> VerdictT:
    """Return the reply with the ids of any broken clauses added."""
    return cast(VerdictT, {**verdict(breaches), **reply})


def reasons(rules: RuleSet, breaches: Breaches) -> list[Reason]:
    texts = {rules.refusal(breach): breach.clause for breach in breaches}
    return [{"text": text, **describe_clause(rules, clause)} for text, clause in texts.items()]


def refusal_in_words(rules: RuleSet, breaches: Breaches) -> Explanation:
    return Explanation("Not allowed.", is_yes=False, reasons=reasons(rules, breaches))


def error_reply(id: Any, code: str, message: str) -> ErrorReply:
    return {"id": id, "error": {"code": code, "message": message}}
