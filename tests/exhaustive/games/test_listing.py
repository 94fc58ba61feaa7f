"""The list of legal moves takes short cuts. It must be what trying every candidate gives."""

from random import Random

import pytest

from helpers import RELATIVES, RUMMY, STOPS
from kaluki.cards import JOKER, pack
from kaluki.games.codec import form_of
from kaluki.games.moves import Deal, Refusal
from kaluki.games.rummy.moves import Discard
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.table_changes import TableChanges, Target
from kaluki.games.stops.moves import Bet, Bid, Lead
from kaluki.play.bots import bot_move
from kaluki.play.match import new_match
from kaluki.rulesets.catalogue import catalogue, changes_for
from kaluki.rulesets.library import load

BETTING = ("bet", "check", "call", "fold", "lead")


def candidates(table):
    state, turn = table.state, getattr(table.state, "turn", None)
    hand = state.hands[state.to_act]
    moves = [kind() for kind in table.game.engine.codec.kinds.values() if not form_of(kind).needs]
    if state.rules.game.name == "stops":
        moves += map(Lead, hand)
        raises = range(max(state.stakes, default=0) + 1, 120)  # To bet as much is to call.
        moves += [kind(n) for kind in (Bid, Bet) for n in raises]
        # A record may leave out the last word on the spare hand, but the list does not.
        return [m for m in moves if state.phase not in ("spare", "bid") or m.verb not in BETTING]
    moves += map(Discard, hand)
    if turn:
        naturals, jokers, changes = pack(hand), hand.count(JOKER), turn.rules.part(TableChanges)
        pieces = turn.rules.part(NewMelds).pieces(naturals, jokers)
        for i, meld in enumerate(turn.table):
            target = Target(meld, i, turn.is_own(i))
            pieces += changes.swaps(target, naturals).values()
            pieces += (
                changes._additions.find(target, naturals, jokers).values()
                if meld.kind == "run"
                else []
            )
            pieces += changes.additions(target, naturals, jokers).values()
        moves += [way.moves[0] for piece in pieces for way in piece.ways if way.moves]
    return moves


def check_a_hand(rules, seed, most_moves=150):
    chance, table = Random(seed), new_match(rules, rules.name, "ABC", seed, 0).after(Deal())
    for _ in range(most_moves):
        state = table.state
        if state.hand_is_over:
            break
        legal = {m for m in candidates(table) if not isinstance(table.make(m), Refusal)}
        listed = table.legal_moves()
        assert (set(listed), len(listed)) == (legal, len(legal)), table.record
        lays = [move for move in listed if move.verb != "discard"]
        is_wild = lays and chance.random() < 0.5
        table = table.after(chance.choice(lays) if is_wild else bot_move(table, "plain"))


@pytest.mark.parametrize("name", RUMMY + RELATIVES + STOPS)
def test_under_each_rule_set(name):
    for seed in range(3):
        check_a_hand(load(name), seed)


@pytest.mark.parametrize("name", catalogue(load("british").game))
def test_under_each_named_rule(name):
    rules = load("british")
    check_a_hand(rules.changed(changes_for([name], rules.game)), seed=len(name), most_moves=40)
