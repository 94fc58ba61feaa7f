"""Test the `play` operation, and the prompt of `kaluki play`."""

from pathlib import Path
from random import Random

import pytest

from helpers import house
from kaluki import Game, InputError, ask
from kaluki.operations.services import play as service
from kaluki.play.bots import CAREFUL, bot_move
from kaluki.play.match import seated_by_lot
from kaluki.rulesets.library import load


def play(**fields):
    return ask({"op": "play", **fields})


@pytest.mark.parametrize("name", ["british", "jamaican", "tripoley"])
def test_every_step_lists_every_legal_move(name):
    reply, chance = play(rules=name, seed=4, players=4, seat=2, bot="plain"), Random(0)
    assert (reply["you"], len(reply["view"]["players"])) == (2, 4)
    for _ in range(12):
        assert reply["choices"] == [*map(str, Game.from_record(reply["record"]).legal_moves())]
        reply = play(record=reply["record"], move=chance.choice(reply["choices"]), bot="plain")
        assert (reply["legal"], reply["you"]) == (True, 2)


def test_named_players_need_a_seat():
    first = play(rules="classic", players=["Ann", "Bo", "Cy"], seat=1)
    assert first["log"][1].startswith("Ann: ")
    assert [set(hand) == {"?"} for hand in first["view"]["hands"]] == [True, False, True]
    with pytest.raises(InputError, match="`seat` is needed"):
        play(record=first["record"])
    with pytest.raises(InputError, match="`seat`"):
        play(rules="classic", players=2, seat=2)
    with pytest.raises(InputError, match="2 to 5 players"):
        play(rules="classic", players=6)


def test_a_step_does_not_replay_the_match(monkeypatch):
    record = play(rules="classic", seed=1)["record"]
    remembered = play(record=record, move="draw")
    assert play(record=record, move="draw") == remembered  # This time it is replayed.
    monkeypatch.setattr(service, "open_match", None)
    assert play(record=remembered["record"], move=remembered["choices"][0])["legal"]


def test_a_changed_rule_file_is_not_taken_for_the_old_one(tmp_path):
    path = house(tmp_path, "[deal]\ncards = 7")
    record = play(rules=str(path), seat=0)["record"]
    house(tmp_path, "[deal]\ncards = 8")
    assert len(play(record=record)["view"]["hands"][0]) == 8


def test_bots_make_their_own_buy_ins():
    reply = play(rules="classic", seed=2, players=4, bot="plain", **{"with": {"match.limit": 30}})
    while "buy-in" not in reply["record"]:
        assert reply["view"]["to_act"] == reply["you"] or reply["choices"] == ["deal"]
        move = play(record=reply["record"], hint=True)["hint"]["move"]
        reply = play(record=reply["record"], move=move, bot="plain")
    assert set(reply["view"]["may_buy_in"]) <= {reply["you"]}


def sit(kaluki, *typed, options="--seed 3"):
    return kaluki(
        f"play --save g.txt {options}", input="".join(f"{each}\n" for each in typed)
    ).output


def test_undo_takes_back_a_move_and_the_answers_to_it(kaluki):
    sit(kaluki, "undo")
    start = Path("g.txt").read_text()
    card = Game.from_record(start).play("draw").legal_moves()[0]
    kaluki("play --resume g.txt", input=f"draw\n{card}\n")
    assert Path("g.txt").read_text().count("discard") > start.count("discard") + 1
    shown = kaluki("play --resume g.txt", input="undo\nundo\nundo\n").output
    assert f"Taken back: South: {card}" in shown
    assert "no move to take back" in shown
    assert Path("g.txt").read_text() == start


def test_a_hand_can_be_sorted_by_rank(kaluki):
    shown = sit(kaluki, "sort", "sort by suit", "sort size")
    hands = [line.split("): ")[1].split() for line in shown.splitlines() if "Your hand" in line]
    order = [*"23456789", "10", *"JQKA", "J"]
    assert hands[1] == sorted(hands[0], key=lambda c: 99 if c == "JK" else order.index(c[:-1]))
    assert hands[0] == hands[2] != hands[1]
    assert "is no way to sort" in shown


def test_the_table_is_not_printed_again_unless_it_is_asked_for(kaluki):
    shown = sit(kaluki, "draw", "score")
    assert shown.count("unseen cards") == 1
    assert "Score: " in shown
    assert shown.count("Stakes: ") == 2
    assert kaluki("play --resume g.txt", input="table\n").output.count("unseen cards") == 2


def test_a_hands_points_leave_out_a_buy_in_after_it():
    match = seated_by_lot(load("british"), "british", ["Ann", "Bo", "Cy", "Di"], seed=3)
    at_the_deal = at_the_end = match.state.totals
    while (move := bot_move(match, CAREFUL)).verb != "buy-in":
        if move.verb == "deal":
            at_the_deal = match.state.totals
        match = match.after(move)
        at_the_end = match.state.totals
    match = match.after(move)
    assert at_the_deal != at_the_end != match.state.totals
    assert match.totals_around_the_hand() == list(zip(at_the_deal, at_the_end, strict=True))
