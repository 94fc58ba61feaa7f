"""Gather Kaluki's functions under the names of the `Engine` protocol."""

from kaluki.games.rummy import deal, engine, given_cards, sampling, state
from kaluki.games.rummy.bots import plain
from kaluki.games.rummy.bots.careful import player
from kaluki.games.rummy.mistakes.handler import MistakeHandler
from kaluki.games.rummy.moves import CODEC


class RummyEngine:
    codec = CODEC
    draw_seats = staticmethod(deal.draw_seats)
    start = staticmethod(deal.start)
    at_deal = staticmethod(deal.at_deal)
    deal_hands = staticmethod(deal.deal_hands)
    apply = staticmethod(engine.apply)
    allows = staticmethod(engine.allows)
    legal_moves = staticmethod(engine.legal_moves)
    under = staticmethod(state.under)
    seen_by = staticmethod(state.seen_by)
    sample = staticmethod(sampling.sample)
    as_shown = staticmethod(state.as_shown)
    plain_move = staticmethod(plain.choose)
    careful_move = staticmethod(player.advise)
    hint = staticmethod(player.advise_a_learner)
    mistake_handler = staticmethod(MistakeHandler)
    deal_given = staticmethod(given_cards.deal_given)
    apply_given = staticmethod(given_cards.apply_given)
    piles_json = staticmethod(given_cards.piles_json)
