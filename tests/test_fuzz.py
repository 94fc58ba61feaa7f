"""Each input gives a result or a clear error. `KALUKI_FUZZ=20000 pytest tests/test_fuzz.py`
runs longer.
"""

import json
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from helpers import CASES, ROOT
from kaluki.card_reading import read_cards
from kaluki.cards import NAMES, spell
from kaluki.errors import InputError
from kaluki.formulas.evaluate import as_function
from kaluki.oracle import Oracle
from kaluki.oracle.pipe import answer_line
from kaluki.rulesets.document import Document
from kaluki.rulesets.library import load
from kaluki.rulesets.rulefile import RuleFile
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.links import link_to

ORACLE, BRIDGE, CLASSIC = Oracle(), Bridge(""), load("classic")
DOCS = "".join(
    (ROOT / "docs/programs" / name).read_text() for name in ("records.md", "house-rules.md")
)
RECORDS, SHEETS = (
    re.findall(rf"(?s)```text\n(kaluki {kind}.*?)```", DOCS) for kind in ("record", "scores")
)
RECORDS += [
    case["request"]["record"].replace("\n", f"\nrules: {case['request']['rules']}\n", 1)
    for case in CASES
    if "record" in case["request"]
]
RULE_FILES = re.findall(r"(?s)```toml\n(.*?)```", DOCS)
WORDS = sorted({*re.findall(r"[\w.-]+|\S", DOCS), *NAMES.values(), "\n", "-1", "9" * 30, "²"})
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 200)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5)
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3)
    ),
    max_leaves=8,
)


@st.composite
def damaged(draw, samples):
    """A good text with a few words changed, or a line moved."""
    parts = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        i = len(parts) - 1 - draw(st.integers(0, len(parts) - 1))
        lines = [f"\n{line}\n" for sample in samples for line in sample.splitlines()]
        parts[i] = draw(
            st.sampled_from(["", *parts])
            | st.sampled_from(WORDS)
            | st.sampled_from(lines)
            | st.text(max_size=3)
        )
    return "".join(parts)


@st.composite
def bent(draw, value):
    """A good request with one value, at any depth, replaced."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 4)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value = value.copy()
        value[key] = draw(bent(value[key]))
        return value
    return draw(st.sampled_from(list(NAMES.values())) | ANYTHING)


def is_reply(reply):
    return reply["error"]["code"] != "internal" if "error" in reply else bool(reply)


@given(st.text() | damaged(["10♥ queen of spades, JK=7H 🂡 joker"]))
def test_cards(text):
    with suppress(InputError):
        cards = read_cards(text)
        assert read_cards(spell(cards)) == cards


@given(
    st.text()
    | damaged(
        [c.text for c in CLASSIC.game.scope("meld").clauses.values()]
        + [fact.text for fact in CLASSIC.game.scope("meld").facts.values()]
        + ["'A' in joker_ranks and rank in (2, 'K') and -size * 2 < (1 if true else 0)"]
    )
)
def test_formulas(text):
    with suppress(InputError):
        assert callable(as_function(CLASSIC.formula(text, "meld", "bool", "int", "set")))


@given(damaged(RULE_FILES))
def test_rule_files(text):
    with suppress(InputError):
        parent = load("caliente") if "board" in text else CLASSIC
        assert RuleFile(Document("f", text)).build("f", parent).clauses


@given(damaged(RECORDS))
def test_records(text):
    assert is_reply(ORACLE.answer({"op": "referee", "record": text}))


@given(damaged(SHEETS))
def test_score_sheets(text):
    assert is_reply(ORACLE.answer({"op": "sheet", "sheet": text}))


SERVICES = [
    {"op": "sides", "request": {"op": "penalty", "cards": ["JK"]}, "rule_sets": ["classic"]},
    {"op": "sheet", "rules": "classic", "players": ["A", "B"], "hand": ["out", "5"]},
    {"op": "play", "rules": "classic", "seed": 1, "move": "draw", "hint": True},
    {"op": "interview", "answers": {"corner": "yes"}},
    {
        "op": "score",
        "rules": "caliente",
        "players": 2,
        "hands": [{"winner": 0, "left": [0, 2], "won": {"poker": [1]}, "bets": [1, 1]}],
    },
]


@given(
    st.sampled_from(SERVICES * 5 + [case["request"] for case in CASES])
    .flatmap(bent)
    .map(lambda r: json.dumps(r).encode())
    | st.binary()
)
def test_protocol_lines(line):
    assert is_reply(json.loads(answer_line(ORACLE, line)))


@given(
    damaged(
        [
            link_to(
                {k: v for k, v in case["request"].items() if k not in ("rules", "with")},
                case["request"]["rules"],
            )
            for case in CASES[::3]
        ]
    )
)
def test_links(link):
    reply = BRIDGE.use("link", {"link": link})
    assert (
        "problem" in reply["error"]
        if "error" in reply
        else BRIDGE.use("settle", reply["form"])["html"]
    )
