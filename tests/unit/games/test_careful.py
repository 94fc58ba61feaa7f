"""The careful bots, in positions where one move is plainly right, and over whole hands."""

import pytest

import kaluki
from helpers import game_at
from kaluki.games.moves import Deal
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.play.bots import bot_move, hint_for
from kaluki.play.match import new_match


def hint(rules, position, players="Ann, Bo"):
    game = game_at(f"rules: {rules}\nplayers: {players}\n{position}")
    move, reason = kaluki.bot("careful").hint(game.view(game.to_act))
    return str(move), reason


OPENED = "table Ann: KC KD KH KS\ntable Bo: AC AD AH AS\nopened: Ann, Bo\n"


@pytest.mark.parametrize(
    ("gone", "hopeless"), [("4H 4H 4S 4S", ("4C", "4D")), ("8C 8C 8D 8D", ("8H", "8S"))]
)
def test_it_keeps_what_can_still_come(gone, hopeless):
    position = f"{OPENED}hand Ann: 4C 4D 8H\ndiscards: {gone}\nAnn: draw 8S"
    assert hint("classic", position)[0].split()[1] in hopeless


@pytest.mark.parametrize(("taken", "safe"), [("9C", "4D"), ("4C", "9H")])
def test_it_watches_what_the_next_player_takes(taken, safe):
    position = f"{OPENED}hand Ann: 4D\nhand Bo: 6 cards\nturn: Bo\ndiscards: {taken}\n"
    move, _ = hint("classic", position + "Bo: take\nBo: discard QS\nAnn: draw 9H")
    assert move == f"discard {safe}"


def test_it_holds_a_meld_back_until_somebody_is_about_to_go_out():
    def against(cards):
        hands = f"hand Ann: QC QD QH QS 2D 5S 7C\nhand Bo: {cards} cards"
        return hint("classic", f"{OPENED}{hands}\nAnn: draw 9H")

    assert against(6)[0].startswith("discard")
    assert against(1) == ("meld QC QD QH QS", "Bo has only 1 card left, so shed points.")


@pytest.mark.parametrize("name", ["classic", "bicycle"])
def test_a_learners_hint_never_ends_a_turn_with_cards_that_could_be_laid(name):
    held_back = 0
    for seed in range(4):
        match = new_match(kaluki.rules(name), name, ["Ann", "Bo"], seed, 0).after(Deal())
        while not match.state.hand_is_over:
            move, turn = hint_for(match).move, match.state.turn
            if turn and turn.is_open and best_plan(turn).moves:
                assert move.verb != "discard"
                held_back += bot_move(match).verb == "discard"
            match = match.after(move)
    assert held_back, "the careful bot itself would have waited"


def test_it_takes_the_discard_to_go_out_and_otherwise_draws():
    position = f"{OPENED}hand Ann: 4C 4D 8S\ndiscards: "
    assert hint("classic", position + "4H") == ("take", "With 4H you can go out.")
    assert hint("classic", position + "JD")[0] == "draw"


def test_it_calls_only_while_the_stock_can_spare_the_cards():
    def when_bo_may_call(stock):
        position = f"hand Bo: 9C 9D 4S 4H 4D KC 2H 6S JD\nstock: {stock}\n"
        position += "turn: Cy\nCy: draw\nCy: discard 9H"
        return hint("jamaican", position, "Ann, Bo, Cy")

    assert when_bo_may_call(70)[0] == "call"
    assert when_bo_may_call(5) == ("pass", "Calls use up the stock, and too little of it is left.")


def lead(hand):
    others = "hand Bo: 5C 7S 3D\nhand Cy: 6D 9S 4H"
    return hint("caliente", f"hand Ann: {hand}\n{others}\nboard: JH 12\nleader: Ann", "Ann, Bo, Cy")


def test_it_plays_a_money_card_while_it_can():
    assert lead("2C 3C JH 8D") == ("lead JH", "It plays for the 12 coins on JH.")


def test_it_leads_to_a_stop_of_its_own():
    move, reason = lead("2C QS KS 8D")
    assert move == "lead QS"
    assert "stop at your KS" in reason
