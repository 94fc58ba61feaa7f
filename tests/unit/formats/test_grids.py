"""Every column and row of a grid gets a role, or a question that names it."""

import json
from pathlib import Path

import pytest

import kaluki
from kaluki.errors import InputError

HANDS = "1,0,45,62 | 2,15,0,9"


def grid(text, rules="classic", **fields):
    return kaluki.ask({"op": "sheet", "rules": rules, "sheet": text.replace(" | ", "\n"), **fields})


@pytest.mark.parametrize(
    "text",
    [
        *(f"{word},Ann,Bo,Cy | {HANDS}" for word in ("Rd", "Runde", "Manche", "Mano", "#", "")),
        *(f"{word} Ann Bo Cy | 1 0 45 62 | 2 15 0 9" for word in ("Runde", "#", "", "Hand no.")),
        "Ann,Bo,Cy,Spiel | 0,45,62,1 | 15,0,9,2",
        ",Ann,Bo,Cy | Runde 1,0,45,62 | Runde 2,15,0,9",
        "Hand #,Ann,Bo,Cy | #1,0,45,62 | #2,15,0,9",
        "Ann,Bo,Cy | Hand 1,0,45,62 | Hand 2,15,0,9 | Total,15,45,71",
        "Datum;Nr;Geber;Ann;Bo;Cy | 3.3.2026;1;Cy;0;45;62 | 3.3.2026;2;Ann;15;0;9",
        "Contract,Ann,Bo,Cy | Three sets,0,45,62 | Two sets and a run,15,0,9",
        ",,Hand,Ann,,Bo,,Cy | ,,1,0,,45,,62 | ,,,,,,, | ,,2,15,,0,,9 | ,,3,,,,,",
        # These have a title, notes or comments.
        f'"Friday, 3 March",,, | Venue,Nana\'s | Limit,150 | Hand,Ann,Bo,Cy | {HANDS}',
        f"sep=, | # kept by Ann | Hand,Ann,Bo,Cy | {HANDS} | # 3,5,5,0 | Played on 3 March 2026",
        "Hand,Ann,Bo,Cy | 1,0,45,62 | 2,15,0,9,good hand",
        "Hand Ann Bo Cy | 1 0 45 62 | 2 15 0 9 good hand, with 2 jokers",
        "Hand,Ann,Bo,Cy,Bemerkung | 1,0,45,62,Kaluki! | 2,15,0,9,2 Joker verloren",
        "Hand,Ann,Bo,Cy,Bemerkung | 1,0,45,62, | 2,15,0,9,",
        "Ann,Bo,Cy | 0,45,62 | Break for tea,, | Bo was slow,, | 15,0,9 # close",
        'Hand,Ann,Bo,Cy,Notes | 1,0,45,62,"Bo was slow,\nagain" | 2,15,0,9,',
        'Hand,Ann,Bo,Cy,Notes | 1,0,45,62,"nice" one | 2,15,0,9,',
        # These have totals.
        *(
            f"Hand,Ann,Bo,Cy | {HANDS} | {label},15,45,71"
            for label in ("Total points", "TOTAL:", "Summe", "Gesamt", "", "So far")
        ),
        "Hand,Ann,Bo,Cy | 1,0,45,62 | Running total,0,45,62 | 2,15,0,9 | Running total,15,45,71",
        "Hand Ann Bo Cy | 1 0 45 62 | Running total 0 45 62 | 2 15 0 9 | Total points 15 45 71",
        "Ann,Bo,Cy | 0,45,62 | 0,45,62 | 15,0,9 | 15,45,71",
        "Ann,Bo,Cy | 0,45,62 | 15,0,9 | 15,45,71",
        "Hand,Ann,Bo,Cy,Total | 1,0,45,62,107 | 2,15,0,9,24",
        "Hand,Ann,Total,Bo,Total,Cy,Total | 1,0,0,45,45,62,62 | 2,15,15,0,45,9,71",
        ",Ann,,Bo,,Cy, | Hand,Points,Total,Points,Total,Points,Total | "
        "1,0,0,45,45,62,62 | 2,15,15,0,45,9,71",
        "Hand,Ann,Bo,Cy | **Total**,**15**,**45**,**71** | 1,0,45,62 | 2,15,0,9",
        "Hand,Ann,Bo,Cy,Ann sum,Bo sum,Cy sum | 1,0,45,62,0,45,62 | 2,15,0,9,15,45,71",
        "Hand,Ann,Bo,Cy | 1,0,45,62 | 2,15 (15),0 (45),9 (71)",
        # These write their numbers in other ways.
        "Hand Ann Bo Cy | 1 0 -45 -62 | 2 -15 0 -9",
        "Hand,Ann,Bo,Cy | 1,out,(45),(62) | 2,−15,,-9 | Total,-15,-45,-71",
        "Hand;Ann;Bo;Cy | 1;0,00;45,00;62,00 | 2;15,00;0,00;9,00",
        'Hand,Ann,Bo,Cy | 1.0,0.0,45.0,62.0 | 2.0,"15,00",0,9',
        "Hand,Ann,Bo,Cy | 1,,45,62 | 2,KH 5S,,9",
        "Ann v Bo v Cy | 1 – 45 62 | 2 15 – 9",
        # These run sideways.
        "Hand,1,2 | Dealer,Cy,Ann | Ann,0,15 | Bo,45,0 | Cy,62,9",
        "Name,Runde 1,Runde 2,Summe | Ann,0,15,15 | Bo,45,0,45 | Cy,62,9,71",
        ",R1,R2,Notes | Ann,0,15, | Bo,45,0,slow | Cy,62,9, | Dealer,Cy,Ann, | Total,107,24,",
        "Player 1 2 Total | Ann 0 15 15 | Bo 45 0 45 | Cy 62 9 71",
        # A heading may stand anywhere above the grid.
        f"players: Ann, Bo, Cy | Friday | revision: 2 | Hand,Ann,Bo,Cy | {HANDS}",
        "players: Ann, Bo, Cy | Hand,Ann,Bo,Cy,Pot | 1,0,45,62,15 | 2,15,0,9,15",
        "Hand,Ann,Bo,Cy,# Pot | 1,0,45,62,15 | 2,15,0,9,15 | # Paid,5,5,0",
    ],
)
def test_a_grid_as_people_keep_it_is_read_with_no_question(text):
    reply = grid(text)
    assert (reply["players"], reply["scores"]) == (["Ann", "Bo", "Cy"], [15, 45, 71])
    assert (reply["legal"], len(reply["rows"])) == (True, 2)


def test_one_hand_is_enough_to_show_its_number():
    assert grid("Mano;Ann;Bo | 1;0,00;23,00")["scores"] == [0, 23]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Hand,Ann,Bo,Cy,Pot | 1,0,25,32,15", "line 1: is `Pot` a player, or something else"),
        ("Hand,Ann,Bo,Cy,Topf | 1,0,25,32,5 | 2,4,0,9,5 | 3,7,8,0,5", "is `Topf` a player"),
        ("Ann,Bo,Summe | 0,25,25 | 4,0,4 | 0,8,8", "is `Summe` a player"),
        ("Hand,Ann,Bo,Cy | 1,0,25,32,15", "line 1: does column 5 hold a player's points"),
        (",Bo,Cy | 45,0,62 | 12,0,9", "line 1: does column 1 hold a player's points"),
        ("Runde,Ann,Bo | 1,0,5 | 2,7,0 | 4,0,9", "is `Runde` a player, or the hand's number"),
        ("Ann,Bo,Cy | 0,25,forty", "is `Cy` a player"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Paid,5,5,0", "line 4: is `Paid` a hand, or something else"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Bezahlt,5,5,0", "line 4: is `Bezahlt` a hand"),
        ("Hand Ann Bo Cy | 1 0 45 62 | Paid 5 5 0", "line 3: is `Paid` a hand"),
        ("Ann,Bo,Cy | 0,45,62 | Paid,5,5,0", "line 3: is `Paid` a hand"),
        (
            ",1,2,Paid | Ann,0,15,5 | Bo,45,0,5 | Cy,62,9,0",
            "line 1, under `Paid`: is `Paid` a hand",
        ),
        (f"Hand,Ann,Bo,Cy | {HANDS} | ,15,45,0", "line 4: is this row another hand, or the totals"),
        ("Ann,Bo,Cy | 0,5,9 | 0,5,9", "line 3: is this row another hand, or the totals"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Bo buys in,0,5,9", "line 4: is this row `Bo buys in`, or a"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | 3,void,5,9", "line 4: is this row `void`, or a hand"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | 3;0;5;9", "line 4: "),
        (f"Ann 40, Bo 12, Cy 0 | Hand,Ann,Bo,Cy | {HANDS}", "line 1: is `Ann 40, .* a title"),
        (f"revison: 1 | Hand,Ann,Bo,Cy | {HANDS}", "line 1: is `revison: 1` a title"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Hand,Bo,Cy,Ann | 3,8,0,32", "line 4: do the players change"),
        ("Ann Bo | 0 23 | Bo Ann | 0 15", "line 3: do the players change places"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Game 2 | 1,0,10,10", "line 5: does another game start"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | Bo +25 for cheating", "line 4: Bo: "),
        ("Ann,Bo | 0,23 | 0,10 | ---,--- | 0,34", "line 5: is this row another hand, or the"),
        (f"Hand,Ann,Bo,Cy | {HANDS} | 3,15,9", "line 4: did Cy go out, or is a cell missing"),
        ("Hand,Ann,Bo,Notes | 1,0,45,slow | 2,15,0,9", "line 3: is `9` a note, or a player's"),
        ("Ann,Bo,Cy,Di,Razem | 0,25,32,3,60 | 4,0,9,2,15", "is `Razem` a player"),
        ("Partie,Ann,Bo | 5,0,23 | 6,15,0", "is `Partie` a player, or the hand's number"),
        ("Ann,Bo | 0,23 | " + "5," * 51, "line 3: a hand is over the limit of 50 cells"),
        (",Ann,Bo,,Cy | 1,,,0,9 | Bo gets 25 penalty", "line [12]: "),
        ("Hand,Ann,Bo,Cy | 1,107,-45,-62", "line 2: are the numbers with a minus penalties"),
        ("Ann Bo Cy | 45 62 | 15 9", "line 2: `45 62` does not have one cell under each heading"),
        ("Hand,Ann,Bo,Cy | 1,0,4O,62", "line 2: Bo: `4O` is not a card"),
        ("Hand,Ann,Bo,Ann | 1,0,45,62", "line 1: `Ann` is in this grid twice"),
        (f"players: Ann, Bob, Cy | Hand,Ann,Bo,Cy | {HANDS}", "line 2: `Bo` is not one.*`Bob`"),
        ('Hand,Ann,Bo,Cy,Notes | 1,0,45,62,"oops | 2,15,0,9,', "line 2: a quotation mark"),
    ],
)
def test_what_is_unclear_gets_a_question_that_names_its_place(text, question):
    with pytest.raises(InputError, match=question):
        grid(text)


def test_a_column_that_sums_each_hand_is_left_out_with_a_note():
    reply = grid("Ann,Bo,Cy,Summe | 0,25,32,57 | 4,0,9,13 | 7,8,0,15")
    assert (reply["scores"], "not `Summe`" in reply["notes"][1]) == ([11, 33, 41], True)


@pytest.mark.parametrize("mark", ["x", "yes", "✓", "5"])
def test_any_mark_in_a_row_of_buy_ins(mark):
    text = f"Hand,Ann,Bo,Cy | 1,0,80,40 | 2,15,75,0 | buy-in,,{mark},"
    assert grid(text)["scores"] == [15, 40, 40]


def test_wide_gaps_part_headings_that_have_spaces_in_them():
    assert grid("Hand  Mary Jo  Bo | 1     0        23")["players"] == ["Mary Jo", "Bo"]


def test_a_name_that_is_also_a_word_for_money_is_a_player_once_it_wins():
    assert grid("Ann,Kitty | 0,25 | 7,0")["players"] == ["Ann", "Kitty"]


def test_a_player_who_wins_every_hand_may_have_an_empty_column():
    assert grid("Hand,Ann,Bo,Cy | 1,5,9, | 2,7,3,")["scores"] == [12, 12, 0]
    assert grid("Hand,Ann,Bo,Cy | 1,73,, | 2,,40,", "bicycle")["scores"] == [73, 40, 0]


def test_the_command_takes_the_answer_about_a_column(kaluki):
    Path("f.csv").write_text("Hand,Ann,Bo,Cy,Pot\n1,0,25,32,15\n")
    asked = kaluki("score f.csv --rules classic")
    assert (asked.exit_code, "`players: Ann, Bo, Cy`" in asked.output) == (2, True)
    for players, scores in (("Ann,Bo,Cy", [0, 25, 32]), ("Ann,Bo,Cy,Pot", [0, 25, 32, 15])):
        shown = kaluki(f"score f.csv --rules classic --json --players {players}")
        assert json.loads(shown.stdout)["scores"] == scores


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Friday\nAnn,Bo\n0,25", "Line 1 is taken for a title."),
        ("players: Ann, Bo\nhand: Ann out; Bo 900", "Line 2 cannot be right."),
        ("players: Ann, Bo\nhand: Ann out; Bo 9\nbuy-in: Bo", "Line 3 is illegal: buy-in: Bo"),
    ],
)
def test_warnings_go_to_standard_error_beside_a_csv(kaluki, text, warning):
    Path("f.txt").write_text(text)
    shown = kaluki("score f.txt --rules classic --csv")
    assert (warning in shown.stderr, warning in shown.stdout) == (True, False)


def test_a_sheet_that_is_too_long_is_refused_before_its_lines_are_read():
    with pytest.raises(InputError, match="over the limit of 10,100 lines"):
        grid("not a sheet at all\n" * 20_000)
    assert grid("Ann,Bo\n0,25\n" + ",\n" * 20_000)["scores"] == [0, 25]


def test_one_wrong_total_is_flagged_where_the_others_show_how_the_grid_is_kept():
    reply = grid("Player,1,2,Total | Ann,-10,15,5 | Bo,23,kaluki,23", "rami")
    assert reply["scores"] == [5, 3]
    assert ["Bo's total is written as 23" in each["reason"] for each in reply["impossible"]] == [
        True
    ]
