"""Anything on a sheet can be changed, and whatever is exported can be imported."""

import json
import random
import re

import pytest

import kaluki
from helpers import run
from kaluki.site.live import own_rules
from keeper import Keeper, use, words

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
AWKWARD_NAMES = ["Jo", "Jo 2", "Jo 23", FAMILY, "Jack", "AS", "=Ann", "Zoë O'Neil", "Di and Al"]


def ours(*lines):
    return own_rules.from_text(
        "\n".join(["format = 1", 'title = "Ours"', 'extends = "classic"', *lines, ""])
    )


def two_hands(rules="classic", players="Ann, Bo, Cy"):
    keeper = Keeper(rules, players)
    keeper.hand("out", "20", "30")
    keeper.hand("5", "out", "7")
    return keeper


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_player_is_renamed_in_every_entry_and_the_totals_stay(name):
    keeper = two_hands(players="Ann, Bo, Joe")
    keeper.edit("fine", seat="1", amount="2")
    keeper.edit("leave", seat="1")
    before = keeper.totals
    assert keeper.edit("rename", seat="1", name=name).scores == before
    assert "Bo" not in keeper.reply["sheet"]
    assert f"{name} : 22" in keeper.shown


@pytest.mark.parametrize(
    ("name", "said"), [("ann", "same name"), ("", "new name"), ("A, B", "A, B")]
)
def test_a_name_that_cannot_be_used_is_refused_with_the_reason(name, said):
    assert said.lower() in words(two_hands().ask("rename", seat="1", name=name)["error"]).lower()


def test_jo_and_jo_2_are_told_apart():
    keeper = Keeper("classic", "Jo, Jo 2, Cy")
    assert keeper.hand("2", "23", "out").scores == (2, 23, 0)
    assert keeper.edit("fine", seat="0", amount="2").scores == (4, 23, 0)
    assert keeper.edit("join", name="Jo 3").players == ("Jo", "Jo 2", "Cy", "Jo 3")


def test_a_forgotten_hand_goes_in_its_place_and_entries_move():
    keeper = two_hands()
    rows = keeper.hand("9", "8", "out", before_line="6").rows
    assert list(rows) == [(0, 20, 30), (9, 28, 30), (14, 28, 37)]
    assert keeper.edit("earlier", line="6").rows[0] == (9, 8, 0)
    assert keeper.reply["correcting"] == "5"
    assert "first already" in words(keeper.ask("earlier", line="5")["error"])
    assert keeper.edit("remove", line="5").scores == (5, 20, 37)


def test_a_match_that_is_ended_early_is_settled_and_a_fine_can_still_change_its_winner():
    keeper = two_hands()
    ended = keeper.edit("end")
    assert (ended.winners, sum(ended.money)) == ((0,), 0)
    assert re.search(r"Won by Ann\. To settle up: .*Cy pays \d+ to Ann", keeper.shown)
    assert "Add the hand" not in keeper.shown
    assert "No source says how to stop early" in keeper.shown
    fined = keeper.edit("fine", seat="0", amount="25")
    assert (fined.scores, fined.winners, sum(fined.money)) == ((30, 20, 37), (1,), 0)


def test_a_fine_follows_the_last_hand_of_a_match_that_ran_its_course():
    keeper = Keeper("classic", "Ann, Bo")
    keeper.hand("out", "100")
    keeper.hand("out", "100")
    keeper.edit("retire", seat="1")
    assert "Won by Ann" in keeper.shown
    assert keeper.edit("fine", seat="0", amount="25").scores == (25, 200)


def test_a_night_is_ended_early_and_its_board_is_shared_or_played_for():
    keeper = Keeper("caliente")
    keeper.round("out", "3", "2", won=["Bo won the poker"])
    before = keeper.edit("end")
    assert not before.winners
    assert "Add the closing hands" in keeper.shown
    share = (300 - sum(before.scores)) // 3
    assert keeper.edit("share").scores == tuple(coins + share for coins in before.scores)
    assert re.search(r"Won by \w+\. If the coins were tokens.* pays \d+ to ", keeper.shown)
    fined = keeper.edit("fine", seat="2", amount="6").scores
    assert [now - was - share for now, was in zip(fined, before.scores, strict=True)] == [2, 2, -4]


def test_the_queen_and_the_king_go_with_their_pair():
    def coins(*won):
        return Keeper("caliente").round("out", "3", "2", won=["Bo won the poker", *won]).scores

    assert coins("Cy won QH-KH") == coins("Cy won QH-KH", "Cy won QH", "Cy won KH")
    assert coins("Cy won QH-KH")[2] == coins()[2] + 9


def test_a_written_pair_without_its_queen_and_king_is_flagged():
    keeper = Keeper("caliente")
    sheet = keeper.reply["sheet"] + "round: Ann out; Bo 3 won poker; Cy 2 won QKH\n"
    assert "Cy had the cards for QH, and is not given it" in keeper.importing(sheet)["standing"]


def test_a_doubtful_hand_is_asked_about_and_the_sheet_shows_whether_it_counts():
    keeper, doubtful = two_hands(), {"seat_0": "out", "seat_1": "900", "seat_2": "1"}
    assert "it has not been added" in words(keeper.ask("hand", **doubtful)["error"])
    assert keeper.edit("hand", **doubtful, counts=False).scores == (5, 20, 37)
    assert "not counted hand: Ann out; Bo 900" in keeper.shown
    assert keeper.edit("count", line="7").scores == (5, 920, 38)
    assert "The totals count hand 3, which cannot be right" in keeper.shown
    keeper.edit("stands", line="7")
    assert "The totals count" not in keeper.shown
    assert "counted, though in doubt" in keeper.shown


def test_the_chart_shows_the_limit_and_who_leads():
    keeper = two_hands()
    assert "Ann leads. Over 150 is out." in keeper.shown
    assert keeper.reply["standing"].count("<polyline") == 3


def test_changed_rules_are_announced_with_what_they_do_to_the_totals(tmp_path):
    old, new = ours("match.limit = 200"), ours("match.limit = 200", "penalty.joker = 50")
    keeper = Keeper(old.name)
    keeper.hand("out", "JK", "30")
    keeper.mine = new.name
    keeper.edit("")
    for said in ("Ours (another version)", "have changed", "It was:", "Then Bo has 50, not 15"):
        assert said in keeper.shown
    seen = use("scores", {"sheet": keeper.reply["sheet"], "mine": new.name, "seen": new.name})
    assert "have changed" not in seen["standing"]
    keeper.edit("switch", when="from-here", rules=new.name)
    keeper.hand("out", "JK", "2")
    assert keeper.totals == (0, 65, 32)
    assert "The evening began under Ours (another version)" in keeper.shown
    (tmp_path / "sheet.txt").write_text(keeper.reply["file"])
    reply = json.loads(run("score --json", tmp_path / "sheet.txt").stdout)
    assert (reply["scores"], reply["grounds"]) == ([0, 65, 32], [])
    assert "Line 6 changes the rules to Ours, for the entries after it." in reply["notes"]
    assert "ours-" not in keeper.shown
    keeper.edit("switch", when="from-the-start", rules=new.name)
    assert keeper.totals == (0, 100, 32)
    assert "began under" not in keeper.shown


def test_rules_that_score_the_other_way_cannot_take_over_in_mid_evening():
    keeper = two_hands()
    keeper.edit("weigh", rules="bicycle")
    assert "Go on by the new rules: not possible" in keeper.shown
    assert "Score it all again Then Ann has" in keeper.shown


def test_a_sheet_whose_own_rules_are_missing_says_where_to_get_them():
    sheet = "kaluki scores 1\nrules: ours-0123456789ab\nplayers: Ann, Bo\nhand: Ann out; Bo 3\n"
    keeper = Keeper("classic")
    error = words(keeper.importing(sheet)["error"])
    assert "own rules, which this browser does not have" in error
    assert kaluki.score(keeper.importing(sheet, "british")["sheet"]).scores == (0, 3)


def _any_play(keeper, chance):
    entry = keeper.reply["entry"]
    seats = sorted(set(re.findall(r'name="(seat-\d)"', entry)))
    boxes = re.findall(r'name="(won-\d+-\d+)"', entry)
    fields = {box: "on" for box in boxes if chance.random() < 0.12}
    fields |= {seat: str(chance.choice([1, 2, 2, 3, 5, 9, 40, 90, 900])) for seat in seats}
    if not seats:
        return ("closing", fields) if boxes else ("void", {})
    fields[chance.choice(seats)] = "out"
    if boxes:
        fields |= {chance.choice(boxes[-len(seats) :]): "on", chance.choice(seats[:1]): "2"}
    return "round" if boxes else "hand", {**fields, "counts": chance.random() < 0.7}


def _any_edit(keeper, chance, other_rules):
    line = str(chance.randint(5, max(5, keeper.reply["sheet"].count("\n"))))
    seat, name = str(chance.randrange(3)), chance.choice(AWKWARD_NAMES)
    kind, fields = _any_play(keeper, chance)
    edits = [
        *[(kind, fields)] * 6,
        (kind, {**fields, chance.choice(["before_line", "line_number"]): line}),
        (chance.choice(["earlier", "later", "remove", "aside", "count"]), {"line": line}),
        (chance.choice(["fine", "leave", "buy-in"]), {"seat": seat, "amount": "2"}),
        (chance.choice(["rename", "join"]), {"seat": seat, "name": name}),
        chance.choice([("end", {}), ("switch", {"when": "from-here", "rules": other_rules})]),
    ]
    return chance.choice(edits)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_exported_is_imported_whole_in_another_browser(seed, monkeypatch):
    chance, is_caliente = random.Random(seed), seed % 3 == 0
    base, setting = ("caliente", "coins.start") if is_caliente else ("classic", "match.limit")
    own = own_rules.from_text(f'format = 1\nextends = "{base}"\n{setting} = 120\n').name
    first, other = chance.sample([base, own], 2)
    keeper = Keeper(first, ", ".join(chance.sample(AWKWARD_NAMES, 3)))
    for _ in range(30):
        edit, fields = _any_edit(keeper, chance, other)
        if "error" in (reply := keeper.ask(edit, **fields)):
            continue
        keeper.reply, adds_up = reply, "does not fit" not in reply["standing"]
        for export in (reply["file"], "\ufeff" + reply["csv"]):
            with monkeypatch.context() as another_browser:
                another_browser.setattr(own_rules, "_TEXTS", {})
                again = keeper.importing(export)
            assert (again.get("sheet"), again.get("standing")) == (
                reply["sheet"],
                reply["standing"],
            )
            on_the_command_line = kaluki.ask({"op": "sheet", "sheet": export}) if adds_up else None
            assert not adds_up or _figures(on_the_command_line) == keeper.totals
    assert keeper.reply["sheet"].count("\n") > 5


def _figures(reply):
    return tuple(reply.get("coins") or reply["scores"])


def test_an_exported_csv_is_read_as_its_grid_once_that_has_been_changed():
    csv = two_hands().reply["csv"]
    padded = csv.replace("\r\n", ",,\r\n")
    assert kaluki.score(padded).scores == (5, 20, 37)
    assert kaluki.score(csv.replace(",7,37,", ",8,38,"), "classic").scores == (5, 20, 38)


def test_the_command_line_names_the_entry_of_an_exported_csv_that_does_not_fit(tmp_path):
    keeper = two_hands()
    keeper.hand("out", "3", "4")
    keeper.edit("leave", seat="1", before_line="6")
    (tmp_path / "s.csv").write_text(keeper.reply["csv"], newline="")
    line = int(re.search(r"line (\d+): Bo has left", run("score", tmp_path / "s.csv").output)[1])
    assert "hand: Ann 5; Bo out" in keeper.reply["csv"].splitlines()[line - 1]
