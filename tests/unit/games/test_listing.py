"""The list of legal moves takes short cuts. It must be what trying every candidate gives."""

from kaluki.card_reading import read_cards
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.moves import Lay
from kaluki.games.rummy.search.look_ahead import advance
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.library import load


def test_a_card_taken_may_wait_for_a_joker_that_the_opening_frees():
    rules = load("british")
    hand = read_cards("4C 4D 4D 5D 6D QD QH KH 2S 10S 10S JS JK 9H")
    table = rules.part(TableJudge).table_readings(read_cards("10C 10H JK"))[0]
    turn = Turn(rules, hand, opened=False, table=(table,), own=(False,), took=hand[-1])
    assert isinstance(advance(turn, Lay(read_cards("JK=JH QH KH"))), Turn)
