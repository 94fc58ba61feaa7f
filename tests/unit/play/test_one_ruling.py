"""Test that the same cards, written the same way, get the same verdict by every way in."""

import pytest

import kaluki
import ways_in
from helpers import RELATIVES, RUMMY, STOPS, game_at, run
from kaluki.games.rummy.turns import readings
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.links import link_to
from written import document, refereed

MELDS = ["JK 2H 3H", "5S 6S 7S", "8S 8D 8C"]
OPENING = "".join(f"Ann: meld {meld} | " for meld in MELDS)
HAND = f"{' '.join(MELDS)} KD 9C"
SAYS_SO = "This turns on what a joker stands for, and holds for 2H 3H JK=4H."


@pytest.mark.parametrize("name", [*RUMMY, *RELATIVES])
@pytest.mark.parametrize("check", ways_in.KALUKI_CHECKS)
def test_kaluki_rulings_agree(check, name):
    for seed in range(4):
        check(name, {}, seed)


@pytest.mark.parametrize("name", STOPS)
def test_caliente_rulings_agree(name):
    ways_in.check_a_round(name, {}, seed=0)


def test_a_joker_that_must_be_read_high_opens_everywhere_and_the_ruling_says_so():
    opening = kaluki.opening(" / ".join(MELDS), "rami")
    assert (opening.legal, opening.value) == (True, 51)
    turn = kaluki.turn(HAND, [*(f"meld {meld}" for meld in MELDS), "discard KD"], "rami")
    assert turn.table[0] == ("2H", "3H", "JK=4H")
    record = document("record", f"Ann: draw | {OPENING}Ann: discard KD", "rami")
    assert kaluki.referee(record).legal
    site = Bridge("")
    link = link_to({"op": "opening", "melds": " / ".join(MELDS)}, "rami")
    pages = site.use("settle", {"link": link}), site.use("replay", {"record": record, "rules": ""})
    for text in (opening.text, turn.text, kaluki.referee(record).text):
        assert SAYS_SO in text
    assert all("This turns on what a joker stands for" in page["html"] for page in pages)


def test_a_game_lists_and_tells_what_another_reading_allows():
    start = f"hand Ann: {HAND} 9D | Ann: draw 9H | {OPENING}"  # The nines could still make up 51.
    game = game_at(document("record", start, "rami"))
    assert game.view(0).table[0].cards == ("JK=AH", "2H", "3H")
    assert all(map(game.is_legal, game.legal_moves()))
    assert kaluki.Move("discard", "KD") in game.legal_moves()
    game = game.play("discard KD")
    assert game.view(0).table[0].cards == ("2H", "3H", "JK=4H")
    assert game.history[-1].news == SAYS_SO


def test_a_miss_is_told_by_its_best_reading():
    melds = [meld.replace("5S 6S 7S", "4S 5S 6S") for meld in MELDS]
    moves = "".join(f"Ann: meld {meld} | " for meld in melds)
    reply = refereed(f"Ann: draw | {moves}Ann: discard KD", "rami")
    assert "add up to 48" in reply["reasons"][-1]["text"]
    assert kaluki.opening(" / ".join(melds), "rami").value == 48


@pytest.mark.parametrize(
    ("moves", "table"),
    [
        (["meld JK 5H 6H"], "JK=4H 5H 6H"),
        (["meld 5H 6H JK", "add 7H to 2"], "JK=4H 5H 6H 7H"),
        (["meld 5H JK JK", "add 5S to 2"], "5H 5S JK=5 JK=5"),
        (["add JK to 1"], "9C 10C JC JK=QC"),
        (["add JK to 1", "add QC to 1"], "JK=8C 9C 10C JC QC"),
        (["meld 5H 6H JK=7H", "add 7H to 2"], None),
    ],
)
def test_a_joker_moves_only_if_it_is_unpinned_and_its_turn_needs_it(moves, table):
    hand, position = "5H 6H 7H 5S QC JK JK 2D", {"opened": True, "table": "9C 10C JC"}
    turn = kaluki.turn(hand, [*moves, "discard 2D"], "classic", **position)
    assert (" ".join(turn.table[-1]) if turn.legal else None) == table


def next_turn(laid, move):
    start = "table Bo: 9C 10C JC | opened: Ann | Ann: draw"
    return refereed(f"{start} | Ann: {laid} | Ann: discard 2D | Bo: draw | Bo: {move}", "british")


def test_a_joker_is_fixed_once_its_turn_ends():
    assert next_turn("meld JK 5H 6H", "swap 4H in 2")["legal"]
    assert next_turn("meld JK 5H 6H", "add 4H to 2")["broken"] == ["layoff-joker-place"]


@pytest.mark.parametrize(
    ("laid", "move", "readings"),
    [
        ("meld QH JK JK", "add QS to 2", "QH JK=KH JK=AH or QH JK=Q JK=Q"),
        ("add JK to 1", "add QC to 1", "9C 10C JC JK=QC or JK=8C 9C 10C JC"),
    ],
)
def test_a_record_is_asked_about_a_joker_that_it_left_open(laid, move, readings):
    with pytest.raises(kaluki.InputError, match=f"line 11: `{laid}` .* as in {readings}"):
        next_turn(laid, move)


def test_a_table_meld_is_read_as_a_new_one_is():
    assert kaluki.layoff("5H 7H JK", "8H", "classic").result == ("5H", "JK=6H", "7H", "8H")
    with pytest.raises(kaluki.InputError, match="Pin its jokers"):
        kaluki.layoff("5H JK 6H", "7H", "classic")
    for ruling in (
        kaluki.layoff("QH JK JK", "QS", "classic"),
        kaluki.best("QS 2C", "classic", opened=True, table="QH JK JK"),
        kaluki.turn("QS 2C", ["add QS", "discard 2C"], "classic", opened=True, table="QH JK JK"),
    ):
        assert "and holds for QH JK=Q JK=Q." in ruling.text


def test_an_opening_says_when_a_game_would_count_it_lower():
    output = run("open JK 5H 6H / KS KH KD --rules british").output
    assert "Opens, with 48" in output and "also opens with JK=4H 5H 6H, for 45 points" in output


def test_an_opening_that_the_table_took_back_is_still_a_mistake():
    rest = "Ann: discard KD | Bo: draw | Bo: discard 4C | Ann: taken back, fined 25"
    reply = refereed(f"Ann: draw | {OPENING}{rest}", "rami")
    assert [fault["what"] for fault in reply["faults"]] == ["short-opening"]
    assert (reply["legal"], reply["position"]["table"]) == (True, [])


def test_too_many_readings_are_undecided(monkeypatch):
    monkeypatch.setattr(readings, "MOST_READINGS", 1)
    with pytest.raises(kaluki.Undecided, match="pin their jokers"):
        kaluki.turn("JK 2H 3H KD 9C", ["meld JK 2H 3H", "discard KD"], "rami")
