"""Test records, score sheets and `kaluki play` from the command line."""

import json
from pathlib import Path

import pytest

from helpers import ROOT, house
from kaluki.site.live.links import read_link
from kaluki.site.live.settle_form import request_of

RECORD = "kaluki record 1\nrules: classic\nplayers: Ann, Bob\n"
SHEET = "kaluki scores 1\nrules: classic\nplayers: Ann, Bob, Jack\n"
STORED = ROOT / "tests/stored"


@pytest.mark.parametrize(
    ("command", "text", "status", "words"),
    [
        ("referee", RECORD + "Ann: draw\nAnn: discard 2C", 0, "Every move is legal"),
        ("referee", RECORD + "Ann: draw\nAnn: meld AH 2H 3H", 1, "Line 5 is illegal"),
        ("referee", RECORD + "Ann: draw\nAnn: meld 5H 6H 7H\nAnn: discard 2C", 1, "worth 18"),
        (
            "referee",
            RECORD + "hand Ann: KS KH KD 3D 4D 5D\nAnn: draw 9C\nAnn: meld KS KH KD",
            1,
            "opening.count=sum",
        ),
        ("referee", RECORD + "hand Ann: 5H 5H\nAnn: draw 5H", 1, "the pack has only 2"),
        (
            "referee",
            RECORD
            + (
                "hand Ann: KC KD KH KS\nhand Bob: 9C JK\nAnn: draw 2C\nAnn: "
                "meld KC KD KH KS\nAnn: discard 2C"
            ),
            0,
            "Bob (score 24",
        ),
        ("referee", RECORD + "Ann: draw\nAnn: meld AH 2X 3H", 2, "line 5: `2X` is not a card"),
        ("referee", RECORD + "Ann: drwa", 2, "Did you mean `draw`"),
        ("referee", RECORD + "Ann: draw\nAnn: add 5H to 0", 2, "numbered from 1"),
        ("referee", RECORD + "table Bob: 5H JK JK", 2, "Pin its jokers"),
        ("referee", RECORD + "Anne: draw", 2, "line 4"),
        ("referee", RECORD + "hand Ann: 5H 5H\nhand Bob: 5H", 1, "a faulty pack"),
        ("referee", RECORD + "table Bob: 5H 6H 9H", 1, "a wrong meld"),
        ("referee", RECORD.replace("1", "2"), 2, "reads format 1"),
        (
            "referee",
            RECORD.replace("classic", "caliente") + "hand Ann: 5H\nAnn: check",
            2,
            "Bob's hand is missing",
        ),
        ("referee", SHEET, 2, "is for `kaluki score`"),
        (
            "score",
            SHEET + "hand: Ann out, Bob jack of spades, 5H, Jack 51",
            0,
            "Ann: 0, Bob: 15, Jack: 51",
        ),
        ("score", SHEET + "hand: Ann out; Bob 5; Jack 7\nbuy-in: Bob", 1, "Line 5 is illegal"),
        ("score", SHEET + "hand: Ann out; Bob K 5 A; Jack 4", 0, "Bob: 26"),
        ("score", SHEET + "hand: Ann out; Bob 5; Jack 4", 0, "Bob owes 1 unit to Ann"),
        ("score", SHEET + "hand: Ann out; Bob 5", 2, "line 4: Jack's points are missing"),
        ("score", SHEET + "hand: Ann out; Bob out; Jack 4", 2, "only one player"),
        ("score", SHEET + "hand: Ann out; Bob 5.5; Jack 4", 2, "line 4"),
        (
            "score",
            SHEET.replace("classic", "caliente")
            + "round: Ann out bet 2 won poker QH; Bob 3 bet 2; Jack 5",
            0,
            "Ann: 111, Bob: 87, Jack: 87",
        ),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_typing_error_is_told_from_an_illegal_move(kaluki, command, text, status, words):
    Path("f.txt").write_text(text)
    result = kaluki(f"{command} f.txt")
    assert (result.exit_code, words in result.output) == (status, True), result.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_a_record_as_people_save_it(kaluki, encoding):
    text = f"\n# last night\n{RECORD}\nAnn : Draws  7h  # lucky\n\nann:discards 7♥\n".upper()
    Path("f.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert json.loads(kaluki("referee f.txt --json").stdout)["position"]["discard"] == "7H"


def test_a_game_is_resumed_as_if_never_stopped(kaluki, tmp_path):
    rules = Path(house(tmp_path, "[opening]\ncount = 'sum'")).name
    Path("games").mkdir()
    kaluki(f"play --rules {rules} --bots-only --seed 4 --hands 2 --save games/whole.txt")
    kaluki(f"play --rules {rules} --bots-only --seed 4 --hands 1 --save games/parts.txt")
    kaluki("play --resume games/parts.txt --hands 1")
    assert Path("games/parts.txt").read_text() == Path("games/whole.txt").read_text()
    assert kaluki("referee games/parts.txt").exit_code == 0
    assert kaluki("play --save games/parts.txt").exit_code == 2


def test_a_person_is_told_why_and_the_record_is_saved_on_leaving(kaluki):
    result = kaluki("play --seed 3 --save g.txt", input="discard 2C\nnonsense\ndraw\nhint\nmoves\n")
    assert "Rule move-order" in result.output
    assert "`nonsense` is not a move" in result.output
    assert Path("g.txt").read_text().endswith("South: draw\n")


@pytest.mark.parametrize("path", sorted(STORED.glob("*.txt")), ids=lambda path: path.name)
def test_what_format_1_stored_still_opens(kaluki, path):
    """Never edit these files: they stand for what users have saved."""
    reply = json.loads(
        kaluki("score" if "scores" in path.name else "referee", path, "--json").stdout
    )
    assert reply["legal"]
    if "corrected" in reply and "scores" in path.name:
        assert "put the line `revision: 1`" in " ".join(reply["details"])
        kept = path.read_text().replace("players:", "revision: 1\nplayers:")
        Path("kept.txt").write_text(kept)
        reply = json.loads(kaluki("score kept.txt --json").stdout)
    standing = reply.get("position", reply)
    assert f"# ends {standing.get('scores') or standing['coins']}" in path.read_text()


def test_a_link_of_format_1_still_opens():
    link = read_link(
        "#v=1&op=opening&rules=classic&melds=KS+KH+JK+/+3D+4D+5D&with=opening.count%3Dsum"
    )
    assert request_of(link.typed) == {"op": "opening", "melds": "KS KH JK / 3D 4D 5D"}
    assert (link.rules, link.changes) == ("classic", ["opening.count=sum"])
