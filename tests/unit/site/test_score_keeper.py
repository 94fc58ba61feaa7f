"""Test the score keeper's edits, as its worker handles them."""

import re

import pytest

import kaluki
from helpers import ROOT
from kaluki.formats.header import header_text
from kaluki.formats.sheets.writing import line_of
from kaluki.operations.services.sheet import SheetRequest, add_up
from kaluki.protocol.oracle import Oracle
from keeper import Keeper, use, words

SHEETS = re.findall(
    r"(?s)```text\n(kaluki scores.*?)```", (ROOT / "docs/programs/records.md").read_text()
)


def test_an_evening_with_a_fine_a_void_hand_a_late_joiner_and_a_leaver():
    keeper = Keeper("classic")
    keeper.hand("out", "23", "KH, 5S")
    keeper.edit("void")
    keeper.edit("fine", seat="1", amount="25")
    keeper.edit("join", name="Di")
    keeper.edit("leave", seat="2")
    assert keeper.hand("4", "kaluki", "", "9").scores == (4, 48, 15, 57)
    assert "Classic Kaluki" in keeper.shown
    assert "Hand 3" in keeper.shown


def test_a_correction_that_undoes_a_later_buy_in_says_so_and_loses_nothing():
    keeper = Keeper("classic")
    keeper.hand("out", "100", "5")
    keeper.hand("out", "60", "5")
    keeper.edit("buy-in", seat="1")
    keeper.hand("7", "out", "5")
    form = use("scores", {"sheet": keeper.reply["sheet"], "correcting": "5"})["entry"]
    assert 'value="100"' in form
    keeper.hand("out", "10", "5", line_number="5")
    assert "The next entry does not fit" in keeper.shown
    assert keeper.edit("remove", line="7").scores == (7, 70, 15)


def test_a_correction_that_puts_somebody_out_offers_the_buy_in_at_that_point():
    keeper = Keeper("classic")
    for typed in (("out", "100", "5"), ("out", "6", "5"), ("7", "8", "out")):
        keeper.hand(*typed)
    keeper.hand("out", "60", "5", line_number="6")
    assert "Bo buys in" in keeper.shown
    assert keeper.edit("buy-in", seat="1").scores == (7, 18, 10)


@pytest.mark.parametrize(
    ("rules", "edit", "fields", "said"),
    [
        ("classic", "hand", {}, "Mark who went out"),
        ("classic", "hand", {"seat_0": "out", "seat_1": "5"}, "Cy's points are missing"),
        ("classic", "hand", {"seat_0": "out", "seat_1": "ZZ", "seat_2": "4"}, "Bo: “ZZ”"),
        ("classic", "fine", {"seat": "0", "amount": "x"}, "The amount"),
        ("classic", "join", {"name": "Bo"}, "Bo"),
        ("classic", "start", {"rules": "jamaican", "players": "A, B"}, "Jamaican Kalooki is for 3"),
        ("caliente", "round", {"seat_0": "out", "seat_1": "1", "seat_2": "1"}, "poker"),
        (
            "caliente",
            "round",
            {"won_6_0": "on", "seat_0": "out", "seat_1": "40", "seat_2": "1"},
            "Bo",
        ),
    ],
)
def test_errors_speak_of_players_and_not_of_lines_or_fields(rules, edit, fields, said):
    error = words(Keeper(rules).ask(edit, **fields)["error"])
    assert said in error
    assert not re.search(r"(?i)\bline \d|`|kaluki \w+ --", error)


@pytest.mark.parametrize("rules", ["caliente", "tripoley"])
def test_a_night_of_coins_is_kept_to_its_closing_hands(rules):
    keeper = Keeper(rules)
    ante = keeper.reply["entry"].count('class="well"')
    played = {"won_1_2": "on", "bet_0": "2", "bet_1": "2"}
    coins = keeper.round("out", "3", "2", won=["Bo won the poker"], **played).scores
    assert coins == (100 - ante - 2 + 3 + 5, 100 - ante + 5 - 3, 100 - ante + 3 - 2)
    keeper.edit("fine", seat="2", amount="500")
    assert "The night is over" in keeper.shown
    wells = re.findall(r'name="won-(\d)-1"', keeper.reply["entry"])
    assert keeper.edit("closing", **{f"won_{well}_1": "on" for well in wells}).winners == (1,)


def test_the_spare_hand_is_paid_for_where_it_can_be_sold():
    assert "Paid for the spare" not in Keeper("caliente").shown
    keeper = Keeper("tripoley")
    keeper.round("out", "3", "2", won=["Bo won the poker"], bought_1="7")
    assert "Bo 3 bought 7" in keeper.reply["sheet"]


def test_an_open_question_that_changes_the_money_is_shown_and_can_be_settled():
    keeper = Keeper("classic")
    before = keeper.hand("kaluki", "5", "6").money
    assert "Is a kaluki paid on top of the call-up? Read another way" in keeper.shown
    assert keeper.edit("change", change="classic:stakes.kaluki_on_top=true").money != before
    assert "Changed: A kaluki is paid on top" in keeper.shown
    assert keeper.edit("unchange", key="stakes.kaluki_on_top").money == before


def test_the_contract_is_named_and_initials_are_not_drawn_as_cards():
    keeper = Keeper("jamaican", "JK, AS, Cy")
    keeper.hand("kaluki", "5", "6")
    assert "Hand 2: 2 sets and 1 run, with 10 cards" in keeper.shown
    assert 'class="card' not in keeper.reply["standing"] + keeper.reply["accounts"]


def test_a_stopped_sheet_shows_the_entry_and_does_not_ask_again_what_waits_behind_it():
    keeper = Keeper("classic")
    keeper.hand("out", "40", "55")
    keeper.hand("out", "120", "100")
    keeper.edit("buy-in", seat="1")
    keeper.edit("retire", seat="2")
    keeper.hand("out", "4", "55", line_number="5")
    assert "It reads: buy-in: Bo" in keeper.shown
    assert "Cy buys in" not in keeper.shown


@pytest.mark.parametrize("rules", ["classic", "bicycle", "rami", "jamaican", "romme"])
@pytest.mark.parametrize("is_the_grid_alone", [False, True])
def test_an_exported_csv_is_imported_and_played_on(rules, is_the_grid_alone):
    keeper = Keeper(rules)
    keeper.hand("out", "23", "15")
    keeper.edit("fine", seat="2", amount="5")
    before = keeper.hand("12", "kaluki", "30")
    csv = keeper.reply["csv"]
    csv = csv[: csv.index("# This is the sheet itself")] if is_the_grid_alone else csv
    keeper.reply = keeper.importing("\ufeff" + csv, rules)
    assert kaluki.score(keeper.reply["sheet"]).scores == before.scores
    assert len(keeper.hand("4", "5", "out").rows) == 4


@pytest.mark.parametrize(
    "heading, scored",
    [
        ("rules: jamaican\nuse: kaluki-costs-more=25", "85,65"),
        ("rules: jamaican", "60,40"),
        ("rules: kalooki-40", "55,45"),
    ],
)
def test_what_a_kaluki_added_is_taken_out_of_an_imported_grid(heading, scored):
    grid = f"{heading}\nHand,Ann,Bo,Cy\n1,kaluki,{scored}\n"
    assert "Bo 30; Cy 20" in Keeper("classic").importing(grid, "classic")["sheet"]


def test_a_grid_that_could_be_points_or_totals_is_asked_about():
    keeper, grid = Keeper("classic"), "Ann\tBo\tCy\r\n0\t20\t30\r\n0\t45\t40\r\n"
    assert "Running totals" in keeper.importing(grid, "classic")["error"]
    sheet = keeper.importing(grid, "classic", grid="totals")["sheet"]
    assert kaluki.score(sheet).scores == (0, 45, 40)


@pytest.mark.parametrize("text", SHEETS)
def test_entries_are_written_so_that_they_read_back_the_same(text):
    sheet = add_up(Oracle(), SheetRequest(text))
    players = sheet.totals.players
    lines = [line_of(players, read.entry) for read in sheet.entries]
    again = header_text("scores", sheet.rules.name, sheet.rules, players) + "\n".join(lines)
    assert add_up(Oracle(), SheetRequest(again)).totals.rows == sheet.totals.rows


@pytest.mark.parametrize(
    ("base", "totals"), [("classic", (12, 30, 5)), ("bicycle", (-12, -30, -5))]
)
def test_a_hand_that_nobody_won_is_entered_exported_and_imported(base, totals):
    keeper = Keeper(base)
    assert "no_winner" not in str(keeper.reply)
    text = keeper.reply["sheet"].replace("players:", "use: empty-stock-scores\nplayers:")
    keeper.reply = use("scores", {"sheet": text})
    assert "no_winner" in str(keeper.reply)
    assert keeper.hand("12", "30", "5", no_winner="on").scores == totals
    grid = f"rules: {base}\nuse: empty-stock-scores\n{keeper.reply['csv']}"
    assert kaluki.score(grid).scores == totals
    assert kaluki.score(keeper.importing(grid, base)["sheet"]).scores == totals
