"""Use the House rules page as its two workers do, with no browser."""

import html
import json
import re

from kaluki.site.live import own_rules
from kaluki.site.live.bridge import Bridge
from kaluki.site.solver.bridge import SolverBridge

use = Bridge("").use


def edited(text, edit, /, **fields):
    return use("house", {"text": text, "edit": edit, "fields": fields})


def text_after(text, edit, /, **fields):
    reply = edited(text, edit, **fields)
    assert "error" not in reply, reply
    return reply["own"]["text"]


def solved(text, **fields):
    asked = {"rules": own_rules.remember(text), **fields}
    said = SolverBridge("", lambda *_: None).handle(json.dumps(asked), json.dumps([text]))
    return html.unescape(re.sub("<[^>]*>", "", said))
