"""Each input gives a result or a clear error. `KALUKI_FUZZ=20000 pytest` on this file
runs longer.
"""

import json
import re
from contextlib import suppress

from hypothesis import example, given, strategies as st

from helpers import CASES, ROOT
from kaluki.card_reading import read_cards
from kaluki.cards import NAMES, spell
from kaluki.errors import InputError
from kaluki.formulas.evaluate import as_function
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.pipe import answer_line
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
RECORDS += [
    "Friday\nrules: british\n1. Ann picks up 7H, lays 6, 7, 8 of clubs / 2S-3S-4S (taken back)\n"
    "Ann throws ♠9. Bo draws from the stock\nBo: meld KS KH QD\nBo: fined 5, let stand\n"
    "Bo swaps 6H for the joker in Ann’s run\nredeal\njoin: Cy 40\ndeal",
    "rules: classic\nopened: Ann\nhand Ann: QH\ntable Bo: QC QD QS\n"
    "Ann: draw 2C\nAnn: add QH\nAnn: discard 2C\nBo: counts 5",
    "rules: caliente\nhand Ann: 5H 6H QH 2C\nhand Bo: 7H KH 3S\nleader: Ann\nAnn leads 5H, 6H\n"
    "Bo passes\nBo: put right\nAnn takes Q&K\nAnn: taken back\nBo raises by 2",
]
SHEETS += [
    "rules: bicycle\ngrid: points\nNight\nHand\tAnn\tBo\tCy\n1\t0\t23\t40\nfine\t\t5\n"
    "2\tout\t3 kings\t9\nTotal\t1\t2\t3",
    "rules: rami\nPlayer,1,2,Total\nAnn,-10,15,5\nBo,23,kaluki,23\n",
    "rules: classic\nAnn 0 Bo 23+25 Cy KH 5S = 15\nDan joins at 40\nBo is fined 50\nleave: Ann",
    "rules: classic\nhand: Ann out; Bo 23\nnew rules: british\nend: early\nfine: Bo 5",
    "rules: caliente\n- Ann out bet 2 won poker, 7,8,9; Bo 3 bet 2 won Q&K\njoin: Cy\ntotal: Ann 5",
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
    """Make a good text with a few words changed, or a line moved."""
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
    """Make a good request with one value, at any depth, replaced."""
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
@example("kaluki record \n: caliente\nplayers: A, B, C\nB: check")
def test_records(text):
    assert is_reply(ORACLE.answer({"op": "referee", "record": text}))
    assert is_reply(
        ORACLE.answer({"op": "referee", "record": text, "go_on": True, "explain": False})
    )


@given(damaged(SHEETS))
def test_score_sheets(text):
    assert is_reply(ORACLE.answer({"op": "sheet", "sheet": text, "csv": True}))


SERVICES = [
    {"op": "sides", "request": {"op": "penalty", "cards": ["JK"]}, "rule_sets": ["classic"]},
    {"op": "sheet", "rules": "classic", "players": ["A", "B"], "hand": ["out", "5"]},
    {"op": "play", "rules": "classic", "seed": 1, "move": "draw", "hint": True},
    {"op": "mistake", "rules": "classic", "what": "misdeal", "noticed": "same-hand"},
    {
        "op": "score",
        "rules": "classic",
        "players": 3,
        "hands": [{"join": 2, "points": 5}, {"fine": 1, "points": 5}, {"leave": 0}],
    },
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
    reply = BRIDGE.use("settle", {"link": link})
    assert "problem" in reply["error"] if "error" in reply else reply["html"]


def test_the_samples_are_read_when_they_are_not_damaged():
    """A reader that refused everything would pass all the other tests here."""
    requests = [{"op": "referee", "record": text, "explain": False} for text in RECORDS]
    requests += [{"op": "sheet", "sheet": text} for text in SHEETS]
    assert [each for each in (*requests, *SERVICES) if "error" in ORACLE.answer(each)] == []
