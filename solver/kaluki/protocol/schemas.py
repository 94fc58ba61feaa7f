"""Build the JSON Schemas of requests, replies, cases and rule files."""

from collections.abc import Callable
from typing import Any, TypedDict

from kaluki.operations.fields import TEXT, Flag, Object
from kaluki.operations.json_schema import (
    Schema,
    by_name,
    either,
    list_of,
    object_with,
    properties_of,
)
from kaluki.operations.registry import RULINGS_BY_GAME, SERVICES, operation, service
from kaluki.operations.replies import ErrorReply, Explained
from kaluki.operations.requests import Reader
from kaluki.rulesets.clauses import CLAUSE_KEYS
from kaluki.rulesets.facts import FACT_KEYS, FORMULA_KEYS
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.mistakes import SECTION as MISTAKES
from kaluki.rulesets.rulefile import CITING_KEYS, FORMAT
from kaluki.rulesets.settings import Setting, Source

_COMMON: Schema = {
    "id": {},
    "rules": TEXT,
    "with": Object.schema,
    "use": list_of(TEXT),
    "explain": Flag.schema,
}
_CITING: Schema = dict.fromkeys(CITING_KEYS, TEXT)


class _FromAnAdapter(TypedDict):
    unsupported: bool


def _request_for(op: str, reader: Reader[Any]) -> Schema:
    fields = {each.key: each.field.schema for each in reader.fields}
    required = [each.key for each in reader.fields if each.is_required]
    return object_with({"op": {"const": op}, **_COMMON, **fields}, ["op", *required])


def _request() -> Schema:
    rulings = [
        _request_for(op, operation(game, op).reader)
        for game, ops in RULINGS_BY_GAME.items()
        for op in ops
    ]
    services = [_request_for(op, service(op).reader) for op in SERVICES]
    return {"oneOf": either(rulings + services)["anyOf"]}


def _reply(is_partial: bool = False) -> Schema:
    """Return one schema for every operation's reply, since a reply does not name its operation."""
    types: list[type] = [ErrorReply, Explained, _FromAnAdapter]
    types += [operation(game, op).reply_type for game, ops in RULINGS_BY_GAME.items() for op in ops]
    types += [each for op in SERVICES for each in service(op).reply_types]
    forms: dict[str, list[Schema]] = {}
    for reply_type in types:
        for name, schema in properties_of(reply_type, is_partial).items():
            forms.setdefault(name, []).append(schema)
    return object_with({name: either(schemas) for name, schemas in forms.items()}, closed=False)


def _case() -> Schema:
    fields = {
        "format": {"const": 1},
        **dict.fromkeys(("id", "name", "topic"), TEXT),
        "values": list_of({"type": "integer"}),
        "request": _request(),
        "expect": _reply(is_partial=True),
    }
    return object_with(fields, ["name", "request", "expect"], closed=False)


def _setting(setting: Setting) -> Schema:
    kinds: list[Schema] = []
    if setting.sentences:
        kinds.append({"enum": list(setting.sentences)})
    if setting.range:
        low, high = setting.range
        kinds.append({"type": "integer", "minimum": low, "maximum": high})
    value = either(kinds or [{"type": "array"}])
    stated = {"value": value, "options": list_of(value), **_CITING, "why": TEXT}
    left_open = {"default": value, "or": list_of(value), "why": TEXT, "conflict": Flag.schema}
    forms = [value, object_with(stated, ["value"]), object_with(left_open, ["default"])]
    return {"description": setting.asks, **either(forms)}


def _rule_file() -> Schema:
    games = list(map(game_named, index()))
    sections: dict[str, dict[str, Schema]] = {}
    for key in dict.fromkeys(key for game in games for key in game.settings):
        section, _, inner = key.rpartition(".")
        forms = [_setting(game.settings[key]) for game in games if key in game.settings]
        sections.setdefault(section, {})[inner] = either(forms)
    tables = {name: object_with({**entries, **_CITING}) for name, entries in sections.items()}
    mistakes = {name.partition(".")[2]: tables.pop(name) for name in sections if "." in name}
    scopes = {"enum": list(dict.fromkeys(s for game in games for s in game.scopes + game.items))}
    fact = object_with(dict.fromkeys(FACT_KEYS, TEXT), ["equals"])
    formula = object_with({**dict.fromkeys(FORMULA_KEYS, TEXT), "scope": scopes}, ["equals"])
    clause = object_with({**dict.fromkeys(CLAUSE_KEYS, TEXT), "scope": scopes}, ["says"])
    fields = {
        "format": {"const": FORMAT},
        "game": {"enum": list(index())},
        **dict.fromkeys(("extends", "title", "about", "stated_by"), TEXT),
        "source": by_name(object_with(dict.fromkeys(Source._fields, TEXT))),
        "use": either([TEXT, list_of(TEXT)]),
        "credit": by_name(either([TEXT, object_with(_CITING)])),
        "clause": by_name(clause),
        "formula": by_name(formula),
        "fact": {**by_name(by_name(fact)), "propertyNames": scopes},
        MISTAKES: object_with(mistakes),
        **tables,
    }
    has_a_game = either([{"required": ["extends"]}, {"required": ["game"]}])
    return {**object_with(fields, ["format"]), **has_a_game}


def _titled(title: str, schema: Schema) -> Schema:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}


SCHEMAS: dict[str, Callable[[], Schema]] = {
    "request": lambda: _titled("A kaluki request", _request()),
    "reply": lambda: _titled("A kaluki reply", _reply()),
    "case": lambda: _titled("A kaluki case", _case()),
    "rules": lambda: _titled("A kaluki rule file", _rule_file()),
}
