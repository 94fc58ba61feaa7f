"""Route a request to its operation, under the rules that it names."""

from typing import Any

from kaluki.errors import InputError, Undecided, at, quote, suggest
from kaluki.operations.context import Context
from kaluki.operations.explaining.answers import bare_reply, full_answer
from kaluki.operations.fields import Flag, Json, Object, wrong_type
from kaluki.operations.registry import RULINGS, SERVICES, service
from kaluki.operations.replies import error_reply
from kaluki.operations.requests import op_of
from kaluki.rulesets.catalogue import changes_for


def _with_named_rules(request: Json) -> Json:
    """Turn a request's `use` into changes, with those of `with` on top."""
    with at("`use`"):
        changes = changes_for(request["use"])
    rest = {key: value for key, value in request.items() if key != "use"}
    return {**rest, "with": {**changes, **Object().read("with", request.get("with", {}))}}


class Oracle(Context):
    """An oracle answers the JSON requests of the protocol."""

    def ask(self, request: Json) -> Json:
        """Return the reply, or raise the error."""
        op = op_of(request)
        if "use" in request:
            request = _with_named_rules(request)
        if op in RULINGS:
            name, explain = request.get("rules"), request.get("explain", True)
            if type(name) is not str and "rules" in request:
                raise wrong_type("rules", name, "text")
            changes = Object().read("with", request["with"]) if "with" in request else None
            rules = self.rules_for(name, changes)
            # The pipe's usual `false` needs no reading, which saves time on every request.
            if explain is not False and Flag().read("explain", explain):
                return full_answer(rules, request).reply
            return bare_reply(rules, request)
        if op not in SERVICES:
            hint = suggest(op, [*RULINGS, *SERVICES])
            raise InputError(f"{quote(op)} is not an operation", hint, "unknown-op")
        return service(op).serve(self, service(op).reader.read(request))

    def answer(self, request: Any) -> Json:
        """Return the reply as the pipe gives it, with the request's id and any error as data."""
        id = request.get("id") if isinstance(request, dict) else None
        try:
            reply = self.ask(request)
        except InputError as error:
            return error_reply(id, error.code, str(error))
        except Undecided as error:
            return error_reply(id, "undecided", str(error))
        return {"id": id, **reply} if "id" in request else reply
