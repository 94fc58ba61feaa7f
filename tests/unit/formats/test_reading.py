"""Records and score sheets are read as people write them."""

import csv
import io
import json
from pathlib import Path

import pytest

import kaluki
from helpers import house
from kaluki.errors import InputError
from written import HANDS, document, refereed


def added(body, *header, **fields):
    return kaluki.ask({"op": "sheet", "sheet": document("scores", body, *header), **fields})


TABLE = "opened: Ann | table Bo: 5H JK 7H / QC QD QS | discards: 4D | "


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Ann: picks up 4D", "Ann: take"),
        ("Ann: picks up 7H", "Ann: draw 7H"),
        ("Ann: draw from stock", "Ann: draw"),
        ("Ann drew a card from the top of the deck.", "Ann: draw"),
        ("Ann - draws from the discard pile", "Ann: take"),
        ("1. Ann takes the discard", "Ann: take"),
        ("• ANN\ttook the 4 of diamonds", "Ann: take"),
        ("Ann: draw | Ann: open KS KH KD KC", "Ann: draw | Ann: meld KS KH KD KC"),
        ("Ann: draw | Ann: discard the 2 of clubs", "Ann: draw | Ann: discard 2C"),
        ("Ann draws and throws away a 2 of clubs", "Ann: draw | Ann: discard 2C"),
        (
            "Ann: draws, lays down 6, 7, 8 of clubs / 2S-3S-4S; then lays off QH and discards ♠9",
            "Ann: draw | Ann: meld 6C 7C 8C | Ann: meld 2S 3S 4S | "
            "Ann: add QH to 2 | Ann: discard 9S",
        ),
        (
            "Ann: draw | Ann: melds 2S 3S 4S and 9C 9D 9H",
            "Ann: draw | Ann: meld 2S 3S 4S | Ann: meld 9C 9D 9H",
        ),
        (
            "Ann: draw | Ann: puts 8H on Bo’s run, QH onto meld 2",
            "Ann: draw | Ann: add 8H to 1 | Ann: add QH to 2",
        ),
        ("Ann: draw | Ann: swaps 6H for the joker", "Ann: draw | Ann: swap 6H in 1"),
        ("Ann: draw | Ann: takes the joker from 5H 7H with 6H", "Ann: draw | Ann: swap 6H in 1"),
        ("Ann: draw; discard 2C. Bo: draw", "Ann: draw | Ann: discard 2C | Bo: draw"),
    ],
)
def test_moves_in_other_words(written, plain):
    rules = "british\nwith: draw.discard=always"
    ours, theirs = refereed(TABLE + plain, rules), refereed(TABLE + written, rules)
    assert ours["legal"]
    assert (theirs["position"], theirs["moves"]) == (ours["position"], ours["moves"])


@pytest.mark.parametrize(
    ("written", "question"),
    [
        ("Ann: picks up", "line 8: did the card come from the stock, or from the discards"),
        ("Ann: draw | Ann: plays 8H", "is 8H discarded, or added to a meld"),
        ("Ann: draw | Ann: lays K-K-Joker", "which suit is the king"),
        ("Ann: draw | Ann: adds JK", "more than one meld on the table takes JK.*1 is.*2 is"),
        ("Ann: draw | Ann: goes out with 2C", "discarded, or laid"),
        ("Anne draws", "`Anne` is not a player.*Did you mean `Ann`"),
    ],
)
def test_a_move_that_can_be_read_two_ways_gets_a_question(written, question):
    with pytest.raises(InputError, match=question):
        refereed(TABLE + written)


def test_the_last_discard_written_is_the_top_one():
    assert refereed("discards: 4D ? | Ann: take 9S")["legal"]
    assert not refereed("discards: ? 4D | Ann: take 9S")["legal"]


def test_commas_between_melds():
    table = refereed("table Bo: 5H 6H 7H, 8H 9H 10H")["position"]["table"]
    assert [len(meld["cards"]) for meld in table] == [3, 3]
    laid = refereed("Ann: draw | Ann: meld 5H 6H 7H, 8H 9H 10H")
    assert len(laid["position"]["table"]) == 1  # Version 1.0.0 read it so.
    assert "The other way is `5H 6H 7H / 8H 9H 10H`" in laid["notes"][0]


def test_a_move_in_a_void_hand_is_told_so(kaluki):
    body = "stock: 0 | discards: 4D 5D | Ann: draw | Ann: discard 2C | Bo: draw | Bo: discard 3C"
    Path("f.txt").write_text(document("record", f"{body} | Cy: draw | Cy: discard 4C"))
    shown = kaluki("referee f.txt").output
    assert "The hand is void" in shown
    assert "That is done once in a hand. [our assumption]" in shown
    assert "for good, the hand is void." in shown
    assert "A turn is one draw" not in shown


def test_a_kaluki_shows_as_opened_with_its_money(kaluki):
    cards = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"
    body = f"Ann: draw | Ann: meld {cards} | Ann: discard 2C and calls up"
    Path("f.txt").write_text(document("record", body))
    shown = kaluki("referee f.txt").output
    assert "Ann (score 0, opened)" in shown
    assert "after paying into the pool: Ann -1, Bo -7, Cy -7. The pool holds 15." in shown


def test_cards_that_follow_may_be_written_and_are_checked():
    whole = refereed(HANDS + "Ann: lead 5H | Ann: play 6H | Bo: play 7H | Bo: lead 3S", "caliente")
    assert (whole["legal"], whole["position"]["played"]) == (True, ["5H", "6H", "7H", "3S"])
    assert refereed(HANDS + "Ann plays 5H, 6H; Bo follows with 7H", "caliente")["legal"]
    assert refereed(HANDS + "Ann: lead 5H | Cy: play 6H", "caliente")["line"] == 10


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "Friday at Nana’s\nDate: 3 March\n\nkaluki record 1\nrules: classic\nplayers: Ann, Bo",
            {},
        ),
        ("rules: Classic Kaluki\nplayers: Ann and Bo", {}),
        ("Rules = classic\nPlayers - Ann & Bo", {}),
        ("Friday night", {"rules": "classic"}),
        ("", {"rules": "classic"}),
    ],
)
def test_the_top_of_a_record(text, fields):
    record = f"{text}\n- Ann: draw\n- Ann: discard 2C\n- Bo: take 2C"
    reply = kaluki.ask({"op": "referee", "record": record, **fields})
    assert (reply["position"]["players"], reply["moves"]) == (["Ann", "Bo"], 3)


@pytest.mark.parametrize(
    ("players", "hand", "names"),
    [
        ("Ann and Bo", "Ann out; Bo 5", ["Ann", "Bo"]),
        ("Ann, Bo and Cy", "Ann out; Bo 5; Cy 5", ["Ann", "Bo", "Cy"]),
        ("Ann, Mum and Dad", "Ann out; Mum and Dad 5", ["Ann", "Mum and Dad"]),
        ("Mary Jo and D'Arcy", "Mary Jo out, D’Arcy 5", ["Mary Jo", "D'Arcy"]),
    ],
)
def test_lists_of_players(players, hand, names):
    assert added(f"hand: {hand}", "classic", players)["players"] == names


def test_a_new_sheet_keeps_a_name_with_and_in_it():
    names = ["Ann", "Mum and Dad"]
    assert kaluki.ask({"op": "sheet", "rules": "classic", "players": names})["players"] == names


@pytest.mark.parametrize(
    "line",
    [
        "hand: Ann out Bo 48 Cy 40",
        "hand:\tAnn\tout\tBo\t48\tCy\t40",
        "hand: Ann 0; Bo 48; Cy 40",
        "Hand 1 - Ann calls up, Bo 48 points and Cy 40 pts.",
        "1) Ann: went out / Bo: 23+25 / Cy: K-K-Q-10",
        "* Ann wins; Bo has 48; Cy (40)",
        "hand: Ann, out, Bo, 48, Cy, 40\n#, a comment",
        "Ann (out), Bo = 48, Cy 4 tens",
        "hand: Ann out; Bo 9, 10, J, K of hearts, 9S; Cy KH KS QD QC = 40",
    ],
)
def test_hands_in_other_words(line):
    reply = added(line)
    assert (reply["legal"], reply["scores"], reply["money"]) == (True, [0, 48, 40], [-3, -6, -6])


@pytest.mark.parametrize(
    ("line", "rules", "scores"),
    [
        ("hand: Ann -10; Bo 50; Cy 100", "classic", [-10, 50, 100]),
        ("hand: Ann out –10; Bo 50; Cy unopened", "rami", [-10, 50, 100]),
        ("hand: Ann 0; Bo 50; Cy never opened", "rami", [-10, 50, 100]),
        ("hand: Ann 73; Bo 0; Cy 0", "bicycle", [73, 0, 0]),
        ("hand: Ann 0; Bo 23; Cy 50", "bicycle", [73, 0, 0]),
        ("Bo fined 25 for seeing Ann's hand, Cy 10 and Ann fined 1", "classic", [1, 25, 10]),
        ("fine: Bo and Cy 25 each", "classic", [0, 25, 25]),
        ("Ann out, Bo and Cy 20 each | Cy goes home | Ann out, Bo 5", "classic", [0, 25, 20]),
        ("fine: Bo 50 | bonus: Cy 25", "classic", [0, 50, -25]),
        ("Bo is fined 50 for peeking | Cy gets a bonus of 25", "bicycle", [0, -50, 25]),
    ],
)
def test_points_below_zero_fines_and_bonuses(line, rules, scores):
    reply = added(line, rules)
    assert (reply["legal"], reply["scores"]) == (True, scores)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hand: Ann 0; Bo 0; Cy 5", "who went out, Ann or Bo"),
        ("hand: Ann-10; Bo 5; Cy 5", "does Ann have 10, or minus 10"),
        ("hand: Ann out; Bo 23 JK; Cy 5", "Bo: is `23 JK` points, or cards"),
        ("hand: Ann out; Bo 5X; Cy 5", "line 5: Bo: `5X` is not a card"),
        ("hand: Ann out; Bob 5; Cy 5", "`Bob` is not a name here. Did you mean `Bo`"),
        ("hand: Ann out; Bo unopened; Cy 5", "Bo's points are missing.*no flat score"),
        ("hand: Ann out; Bo 5; Cy 5; Dan 5 | join: Dan", "Dan has not yet joined"),
        ("leave: Cy | hand: Ann out; Bo 5; Cy 5", "Cy has left"),
        ("Bo fined 25 for a misdeal, Cy out, Ann 5", "`out` cannot be read"),
        ("hand: Ann out; Bo 23 (fined 25); Cy 5", "Bo has a fine.*a line of its own"),
        ("fine: Bo -5", "a fine, or a bonus"),
    ],
)
def test_an_error_names_the_player_and_the_cause(line, words):
    with pytest.raises(InputError, match=words):
        added(line)


@pytest.mark.parametrize(
    ("rules", "line", "reason"),
    [
        ("classic", "Ann out; Bo 5; Cy 10 KH KH KH KH", "the pack has only 2"),
        ("classic", "Ann out; Bo KH KH; Cy KH", "the pack has only 2"),
        ("classic", "Ann out; Bo 0; Cy 5", "Bo cannot be left with 0: a loser holds at least one"),
        ("classic", "Ann out; Bo 5; Cy 900", "Cy cannot be left with 900: the most is 148"),
        ("classic", "Ann out; Bo KH 5S = 25; Cy 5", "Bo's cards add up to 15, not 25"),
        ("caliente", "Ann out won poker QH; Bo 3 won QH; Cy 5", "Ann and Bo cannot each win QH"),
        ("caliente", "Ann out won poker QKH; Bo 3 won QH; Cy 5 won KH", "only one of them"),
        ("caliente", "Ann out won poker; Bo 3 won kitty; Cy 5", "Bo did not go out"),
    ],
)
def test_an_impossible_hand_is_flagged_and_the_sheet_still_opens(kaluki, rules, line, reason):
    later = "fine: Ann 2"
    reply = added(f"hand: {line} | {later}", rules)
    assert (reply["legal"], reply["line"], len(reply["rows"])) == (False, 5, 2)
    assert reason in reply["impossible"][0]["reason"]
    Path("f.txt").write_text(document("scores", f"hand: {line}", rules))
    shown = kaluki("score f.txt")
    assert (shown.exit_code, "Line 5 cannot be right" in shown.output) == (1, True)


def test_a_program_that_sends_an_impossible_hand_is_still_answered():
    hands = [{"winner": 0, "left": [0, 0, 900]}, {"fine": 1, "points": 50}]
    reply = kaluki.ask({"op": "score", "rules": "classic", "players": 3, "hands": hands})
    assert (reply["legal"], reply["scores"], len(reply["impossible"])) == (True, [0, 50, 900], 2)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("7,8,9", "789"),
        ("the 7-8-9 and the 10 of hearts", "789 10H"),
        ("Q&K", "QKH"),
        ("queen and king of hearts", "QKH"),
        ("Q♥, K♥, jack", "QH KH JH"),
    ],
)
def test_compartments_in_other_words(written, plain):
    def board(won):
        return added(f"round: Ann 3 won {won}; Bo won poker, out; Cy 5 cards", "caliente")["board"]

    assert board(written) == board(plain) != board("poker")


def test_two_ranks_that_are_also_two_compartments_get_a_question():
    with pytest.raises(InputError, match="the compartment QKH, or QH and KH"):
        added("round: Ann out won poker Q K; Bo 3; Cy 5", "caliente")


def test_a_night_ends_with_no_debts():
    reply = added("round: Ann out bet 85 won poker; Bo 7 bet 85; Cy 5", "caliente")
    assert (reply["over"], reply["debts"]) == (True, [])
    assert "The night is over, as Bo cannot go on." in reply["details"]


EVENING = (
    "hand: Ann out; Bo 23; Cy 40 | join: Dan | hand: Dan kaluki; Ann 10; Bo 5; Cy 120 | "
    "Cy buys in | fine: Bo 50 | Ann leaves | hand: void | hand: Bo out; Cy 5; Dan 7"
)


def test_a_real_evening():
    reply = added(EVENING)
    assert [row["points"] for row in reply["rows"]][:4] == [
        [0, 23, 40, 0],
        [0, 0, 0, 40],
        [10, 5, 120, 0],
        [0, 0, -120, 0],
    ]
    assert (reply["scores"], reply["away"], reply["pool"]) == ([10, 78, 45, 47], [0], 25)
    assert sum(reply["money"]) + reply["pool"] == 0


def test_a_fine_after_the_last_hand_can_change_who_wins():
    rules = "classic\nwith: match.end=deals\nwith: match.deals=1"
    reply = added("hand: Ann out; Bo 5; Cy 9 | fine: Ann 6", rules)
    assert (reply["winners"], reply["money"]) == ([1], [-3, 9, -6])


def test_joining_and_leaving_a_night_of_caliente():
    rounds = "round: Ann out won poker; Bo 3; Cy 5 | Dan joins | leave: Cy | fine: Bo 4"
    reply = added(f"{rounds} | round: Dan out won poker; Ann 1; Bo 2", "caliente")
    assert reply["coins"] == [97, 75, 87, 105]
    assert sum(reply["coins"]) + sum(reply["board"].values()) == 400


def grid(text, **fields):
    return kaluki.ask({"op": "sheet", "rules": "classic", "sheet": text, **fields})


@pytest.mark.parametrize(
    "text",
    [
        "Kaluki night\n\nHand\tAnn\tBo\tCy\n1\t0\t23\t40\n2\t15\t0\t9\nTotal\t15\t23\t49",
        '"Friday, 3 March",,,\n,Ann,Bo,Cy\nHand 1,out,23,40\nHand 2,15,,9\n,,,\nHand 3,,,',
        "Ann;Bo;Cy\n0;23;40\n15;23;49",
        "| # | Ann | Bo | Cy |\n|---|---|---|---|\n| 1 | - | 23 | 40 |\n| 2 | 15 | - | 9 |",
        "Hand,Ann,Bo,Cy\n#REF!,0,23,40\n2,15,0,9",
        "Hand,Ann,Bo,Cy,Notes\n1,0,23,40,Bo was slow\n2,15,0,9,\n,15,23,49",
        "Ann Bo Cy\n0 23 40\n15 0 9",
        "Player,1,2,Total\nAnn,0,15,15\nBo,23,0,23\nCy,40,9,49",
        "players: Ann, Bo, Cy\nCy\tAnn\tBo\tNotes\nKH KS QH QS\tout\t23\n9\t15\tout\tclose",
    ],
)
def test_grids(text):
    reply = grid(text)
    assert (reply["legal"], reply["players"]) == (True, ["Ann", "Bo", "Cy"])
    assert reply["scores"] == [15, 23, 49]


def test_a_grid_that_could_be_either_gets_a_question():
    text = "Ann,Bo\n0,20\n0,50"
    with pytest.raises(InputError, match=r"points, or running totals\?.*Bo: 70.*Bo: 50"):
        grid(text)
    assert grid(text, grid="totals")["scores"] == grid(f"grid: totals\n{text}")["scores"] == [0, 50]


def test_a_wrong_total_under_a_grid_is_flagged():
    reply = grid("Hand,Ann,Bo\n1,0,20\n2,30,0\nTotal,30,25")
    assert (reply["line"], "written as 25" in reply["impossible"][0]["reason"]) == (4, True)


def test_the_csv_keeps_names_as_text_and_reads_back(kaluki):
    evening = EVENING.replace("Ann", "=1+1").replace("Bo", '@"Bo"')
    Path("f.txt").write_text(document("scores", evening, "classic", '=1+1, @"Bo", Cy'))
    shown = kaluki("score f.txt --csv").stdout
    rows = list(csv.reader(io.StringIO(shown)))
    assert rows[0][:5] == [
        "Entry",
        "'=1+1 points",
        "'=1+1 total",
        '\'@"Bo" points',
        '\'@"Bo" total',
    ]
    assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)
    assert kaluki("score f.txt -o f.csv").exit_code == 0
    first, again = (
        json.loads(kaluki(f"score {f} --rules classic --json").stdout) for f in ("f.txt", "f.csv")
    )
    assert all(again[field] == first[field] for field in ("players", "rows", "money", "legal"))


def test_a_renamed_rule_file_is_pointed_to(kaluki, tmp_path):
    house(tmp_path, "", name="new.toml")
    Path("f.txt").write_text(document("scores", "hand: Ann out; Bo 5; Cy 5", "old.toml"))
    assert "renamed, give it with --rules: new.toml" in kaluki("score f.txt").output
    assert kaluki("score f.txt --rules new.toml").exit_code == 0


def test_the_price_of_the_spare_hand_goes_to_the_dealer():
    played = "round: Ann out won poker; Bo 3{}; Cy 5{}"
    ann, bo, cy = added(played.format("", ""), "tripoley")["coins"]
    for price in (" bought 7", " bought the spare for 7"):
        assert added(played.format(price, ""), "tripoley")["coins"] == [ann, bo - 7, cy + 7]
    with pytest.raises(InputError, match="Cy dealt, and sells the spare hand to one other"):
        added(played.format("", " bought 7"), "tripoley")
    with pytest.raises(InputError, match="no spare hand for sale"):
        added(played.format(" bought 7", ""), "caliente")


def test_a_buy_in_with_nobody_left_to_play_ends_the_match():
    hands = "hand: Ann out; Bo 100; Cy 5 | hand: Ann out; Bo 60; Cy 5"
    assert added(f"{hands} | leave: Ann | leave: Cy | buy-in: Bo")["winners"] == [1]
