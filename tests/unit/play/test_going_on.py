"""Test `referee --go-on`, and records that say what was done about a mistake."""

from pathlib import Path

import pytest

from kaluki.errors import InputError
from written import HANDS, document, refereed

SHORT = "hand Ann: 5H 6H 7H 2C 9D KS | Ann: draw 3C | Ann: meld 5H 6H 7H | "
ROUND = "Bo: draw | Bo: discard 4S | Cy: draw | Cy: discard 5S | "


def found(body, *header):
    reply = refereed(body, *header, go_on=True)
    return [(each["what"], each["seat"], each["done"]) for each in reply["faults"]]


@pytest.mark.parametrize(
    ("body", "what", "seat"),
    [
        (SHORT + "Ann: discard 2C | Bo: draw", "short-opening", 0),
        ("Ann: draw | Ann: meld 5H 6H 7H | Ann: discard 2C | Bo: draw", "short-opening", 0),
        ("Ann: draw | Ann: meld 5H 6H 7D | Ann: discard 2C", "wrong-meld", 0),
        ("opened: Ann | table Bo: QC QD QS | Ann: draw | Ann: add 5H to 1", "wrong-meld", 0),
        ("opened: Ann | table Bo: 5H JK 7H | Ann: draw | Ann: swap 6H in 1", "wrong-joker", 0),
        ("Ann draws twice | Ann discards 2C", "wrong-draw", 0),
        ("Ann draws and forgets to discard | Bo draws", "missing-discard", 0),
        ("Ann: draw | Ann: draw | Ann: discard 2C | Bo: draw", "wrong-draw", 0),
        ("Ann: draw | Bo: draw | Ann: discard 2C | Bo: discard 3C", "wrong-draw", 1),
        ("Ann: draw | Bo: draw | Bo: discard 3C | Cy: draw", "missing-discard", 0),
        ("table Bo: 5H 6H 7D | Ann: draw | Ann: discard 2C", "wrong-meld", 1),
        ("hand Ann: 5H 5H | Ann: draw 5H | Ann: discard 5H | Bo: draw", "faulty-pack", None),
        ("hand Ann: 14 cards | Ann: discard 2C | Bo: draw", "misdeal", 0),
        (
            "opened: Ann | hand Ann: 2C | hand Bo: KH 5S | table Bo: QC QD QS | "
            "Ann: draw QH | Ann: add QH | Ann: discard 2C | Bo: counts 25",
            "wrong-count",
            1,
        ),
    ],
)
def test_one_mistake_is_one_fault(body, what, seat):
    assert found(body) == [(what, seat, "stood")]
    stopped = refereed(body)
    assert (stopped["legal"], len(stopped["faults"])) == (False, 1)


@pytest.mark.parametrize(
    ("moves", "what", "seat"),
    [
        ("Ann: lead 5H | Ann: play 6H | Ann: lead 2C", "failing-to-follow", 1),
        ("Ann: lead 5H | Ann: play 6H | Bo: pass", "failing-to-follow", 1),
        ("Ann: lead 5H | Bo: lead 4D | Bo: lead 3S", "wrong-colour", 1),
        ("Ann: lead 5H | Cy takes the kitty", "wrong-pot", 2),
    ],
)
def test_mistakes_in_caliente(moves, what, seat):
    assert found(HANDS + moves, "caliente") == [(what, seat, "stood")]


def test_hands_of_fourteen_and_twelve_are_a_misdeal(kaluki):
    Path("f.txt").write_text(document("record", "hand Ann: 14 cards | hand Bo: 12 cards"))
    shown = kaluki("referee f.txt --go-on")
    assert shown.exit_code == 1
    assert "Ann holds 14 cards, where 13 are dealt" in shown.output
    assert "Bo holds 12 cards" in shown.output
    assert "the same dealer deals again" in shown.output


def test_every_fault_is_listed_with_the_remedy_for_now():
    body = SHORT + "Ann: discard 2C | Bo: draw | Bo: draw | Bo: discard 4S | Cy: draw | Ann: draw"
    faults = refereed(body, go_on=True)["faults"]
    assert [(each["line"], each["noticed"], each["remedy"]) for each in faults] == [
        (7, "same-hand", "take-back"),
        (10, "same-round", "even-up"),
        (13, "same-round", "even-up"),
    ]


def test_a_record_that_goes_on_as_if_a_move_was_taken_back():
    assert found(SHORT + "Ann: discard 5H") == [("short-opening", 0, "taken-back")]


def test_an_opening_is_taken_back_two_turns_later():
    bo_adds = "Bo: draw | Bo: add 8H to 1 | Bo: discard 4S | Cy: draw | Cy: discard 5S"
    reply = refereed(f"opened: Bo | {SHORT}Ann: discard 2C | {bo_adds} | Ann: takes it back")
    position = reply["position"]
    assert (reply["legal"], position["table"], position["opened"]) == (True, [], [1])
    assert position["hands"][0] == ["3C", "9D", "5H", "6H", "7H", "KS"]


@pytest.mark.parametrize(
    ("remark", "table", "score"),
    [("taken back", 0, 0), ("let stand", 1, 0), ("fined 25", 1, 25), ("fined 5, taken back", 0, 5)],
)
def test_a_record_says_what_was_done(remark, table, score):
    reply = refereed(f"{SHORT}Ann: {remark} | Ann: discard 2C")
    assert reply["legal"]
    assert (len(reply["position"]["table"]), reply["position"]["scores"][0]) == (table, score)


def test_putting_right_follows_the_rules_own_remedy_and_fine():
    body = "hand Ann: 5H 5C 5D 2C 9D | Ann: draw 3C | Ann: meld 5H 5C 5D | Ann: put right"
    reply = refereed(f"{body} | Ann: meld 5H 5C 5D", "jamaican")
    assert (reply["position"]["scores"], reply["line"]) == ([50, 0, 0], 9)
    assert "may lay nothing more" in reply["faults"][1]["why"]


def test_a_hand_is_evened_up_and_cannot_go_out_before():
    extra = "Ann: draw | Ann: draw | Ann: discard 2C | " + ROUND
    reply = refereed(extra + "Ann: put right | Ann: discard 3C | Bo: draw")
    assert (reply["legal"], len(reply["position"]["hands"][0])) == (True, 13)
    short = "hand Ann: 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH | hand Bo: 13 cards | Ann: draw 2C | "
    out = "Ann: meld 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH | Ann: discard 2C"
    assert [what for what, *_ in found(short + out)] == ["misdeal", "misdeal"]


def test_a_discard_that_was_taken_out_of_turn_cannot_be_given_to_a_caller():
    record = "Ann: draw | Ann: discard 2C | Cy: call | Ann: take | Ann: let stand | Bo: allow"
    assert [done for *_, done in found(record, "jamaican")] == ["stood", "passed-over"]


def test_a_new_deal_keeps_the_dealer_and_the_coins():
    reply = refereed(f"{HANDS}Ann: lead 5H | Bo: lead 4D | redeal", "caliente")
    position = reply["position"]
    assert (reply["legal"], position["coins"], position["dealer"]) == (True, [100] * 3, 2)


def test_a_legal_move_may_be_taken_back_at_once():
    assert refereed("Ann: draw | Ann: discard 2C (taken back) | Ann: discard 3C")["legal"]
    with pytest.raises(InputError, match="Bo has made no mistake in this hand, nor the last move"):
        refereed("Ann: draw | Bo: taken back")


def test_only_the_cards_named_are_taken_back():
    two = "opened: Ann | Ann: draw | Ann: meld 2C 2D 3S | Ann: meld 4C 5C 7C | "
    reply = refereed(two + "Ann takes back 2C 2D 3S | Ann: let stand")
    assert [meld["cards"] for meld in reply["position"]["table"]] == [["4C", "5C", "7C"]]
    assert refereed("Ann draws 2C | Ann draws 5C | Ann puts 5C back, no fine")["legal"]
    with pytest.raises(InputError, match="5H cannot be taken back here"):
        refereed("Ann: draw | Ann: discard KS | Ann takes back 5H")


def test_a_record_that_says_both_gets_a_question():
    with pytest.raises(InputError, match="taken back, or did it stand"):
        refereed(SHORT + "Ann: taken back | We let it stand")


def test_an_unreadable_line_after_a_mistake_is_mentioned():
    assert "Line 8 cannot be read" in refereed(SHORT + "never mind")["notes"][0]


def test_play_goes_on_after_a_redeal():
    assert refereed("Ann was dealt 14 cards | redeal | Ann draws | Ann discards 2C")["legal"]


def test_fines_and_late_players_in_a_record():
    void = "stock: 0 | discards: 4D | Ann: draw"
    reply = refereed(f"{void} | fine: Bo 50 | join: Dan | leave: Cy | deal | Ann: draw")
    position = reply["position"]
    assert (reply["legal"], position["scores"]) == (True, [0, 50, 0, 50])
    assert [len(hand) for hand in position["hands"]] == [14, 13, 0, 13]


EARLY_MELD = "opened: Bo | hand Bo: 5H 6H 7H KS 2C | Ann: draw | Bo: meld 5H 6H 7H | "


@pytest.mark.parametrize(
    ("rest", "held"),
    [
        ("Bo: let stand | Ann: discard 9C", 2),
        ("Ann: discard 9C | Bo: fined 10 | Bo: draw 8H | Bo: add 8H to 1", 2),
        ("Bo: taken back | Ann: discard 9C", 5),
        ("Ann: discard 9C | Bo: taken back", 5),
        ("Bo: fined 10 | Ann: discard 9C | Bo: draw 3C | Bo: meld 5H 6H 7H", 3),
    ],
)
def test_a_meld_out_of_turn_stands_or_goes_back_as_the_record_says(rest, held):
    reply = refereed(EARLY_MELD + rest)
    assert (reply["legal"], len(reply["faults"])) == (True, 1)
    position = reply["position"]
    assert (len(position["hands"][1]), len(position["table"])) == (held, held < 5)
