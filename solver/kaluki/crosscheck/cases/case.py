"""A case is one question, with the oracle's answer. A whole game is one question too."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kaluki.cards import JOKER, NAMES
from kaluki.errors import InputError, Undecided
from kaluki.games.rummy.melds.shapes import RUN
from kaluki.operations.explaining.answers import bare_reply
from kaluki.operations.fields import Json
from kaluki.operations.registry import operation_under, service
from kaluki.operations.services.hand_reply import hand_reply
from kaluki.operations.services.move import after
from kaluki.operations.services.start import started
from kaluki.proofs.questions.boundaries import PACK
from kaluki.rulesets.ruleset import RuleSet

FORMAT = 1
GAME = "game"  # This is our own name for a `start` and its moves.
TURN_SCOPES = ("turn", "opening")  # The clauses of these judge a turn as a whole.
_CARD_FIELDS = ("cards", "meld", "melds", "hand", "hands", "table")

Requests = Iterable[tuple[str, Json]]  # Each request comes with the name of its kind.


class CheckCase(NamedTuple):
    name: str
    request: Json  # It does not name the rules.
    truth: Json

    @property
    def op(self) -> str:
        return str(self.request["op"])

    @property
    def id(self) -> str:
        """Return an id that depends only on the question, and so is the same in every version."""
        told = {key: value for key, value in self.request.items() if key not in ("kind", "kinds")}
        if RUN in self.doubtful_kinds:
            told = dict(self.request)
        return f"{self.op}-{hashlib.sha256(key_of(told).encode()).hexdigest()[:12]}"

    @property
    def doubtful_kinds(self) -> list[str]:
        """Return the kinds of the table melds whose cards alone could be a set or a run."""
        request = self.request
        melds = [(request["meld"], request["kind"])] if "kind" in request else []
        melds += zip(request.get("table", ()), request.get("kinds", ()), strict=False)
        return [kind for cards, kind in melds if len(cards) - cards.count(NAMES[JOKER]) <= 1]

    def vector(self, rules: RuleSet, naming: Json) -> Json:
        """Return the case as a test vector. `naming` holds the fields that name the rule set."""
        line = {
            "format": FORMAT,
            "id": self.id,
            "name": self.name,
            "request": {"op": self.op, **naming, **self.request},
            "expect": operation_under(rules, self.op).outcome_in(self.truth),
        }
        values = sorted({reading["value"] for reading in self.truth.get("readings", ())})
        return {**line, "values": values} if len(values) > 1 else line


def key_of(request: Json) -> str:
    return json.dumps(request, sort_keys=True)


def case_for(rules: RuleSet, request: Json, name: str = "") -> CheckCase | None:
    """Return the case, or None for a position that cannot arise, which no program need handle."""
    try:
        if request["op"] == GAME:
            return CheckCase(name, request, {"replies": list(_game_replies(rules, request))})
        return CheckCase(name, request, bare_reply(rules, request))
    except (InputError, Undecided):
        return None


def _game_replies(rules: RuleSet, request: Json) -> Iterator[Json]:
    state = started(rules, service("start").reader.read(request["start"]))
    yield hand_reply(state)
    for move in request["moves"]:
        state, reply = after(state, service("move").reader.read(move))
        yield reply


def discard_move(name: str) -> Json:
    return {"move": "discard", "cards": [name]}


def steps_of(request: Json) -> Sequence[Json]:
    """Return the requests that the adapter is sent for one case."""
    return [request["start"], *request["moves"]] if request["op"] == GAME else [request]


def size_of(request: Json) -> tuple[int, int]:
    """Return a key that sorts the simplest request first."""
    text = repr(request)
    return text.count(","), text.count(NAMES[JOKER])


def card_names(value: Any) -> list[str]:
    """Return the names of the cards in a request, or in any list of lists of cards."""
    if isinstance(value, dict):
        return card_names([value[field] for field in _CARD_FIELDS if field in value])
    if isinstance(value, list):
        return [name for item in value for name in card_names(item)]
    return [value] if isinstance(value, str) else []


def without_pins(names: Iterable[str]) -> list[str]:
    """Return the names with each joker as it is held, saying nothing of what it stands for."""
    return [name.partition("=")[0] for name in names]


def vertex_of(op: str) -> str:
    """Return an operation's vertex in the graph. A whole game has that of the referee."""
    return f"operation.{'referee' if op == GAME else op}"


def settings_of(rules: RuleSet, op: str) -> tuple[str, ...]:
    """Return the keys that bear on an operation's answers, or on whether it can be asked."""
    vertex = vertex_of(op)
    return (*rules.graph.settings(vertex), *rules.graph.limits(vertex.partition(".")[2]))


def bearing_of(rules: RuleSet, op: str) -> object:
    """Return a key that is equal for any rules under which an operation has the same cases."""
    pack = (key for key in rules.game.settings if key.startswith(f"{PACK}."))
    return op, rules.definitions, *(rules[key] for key in (*settings_of(rules, op), *pack))


def with_pack_of(rules: RuleSet, request: Json) -> RuleSet:
    """Return the rules with the pack of a request's table, or else of the usual table."""
    return rules.for_players(request.get("players", rules.usual_players))
