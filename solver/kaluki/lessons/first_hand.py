"""Deal the whole hand in which the lessons end."""

from random import Random

from kaluki.lessons.coach import seat_names
from kaluki.lessons.coaches import coach_of
from kaluki.lessons.lesson import lessons_file
from kaluki.play.bots import bot_move, hint_for
from kaluki.play.match import Match, new_match
from kaluki.rulesets.library import source_of
from kaluki.rulesets.ruleset import RuleSet

_LEARNER = 0


def first_hand(rules: RuleSet, seed: int) -> Match:
    """Try a few easy deals. Return the first that the hints would soon win, or else the last."""
    wanted = lessons_file(rules.game)["first_hand"]
    names, (fewest, most) = seat_names(rules, wanted["players"], _LEARNER), wanted["moves"]
    for tried in range(seed, seed + wanted["deals"]):
        cards = coach_of(rules).good_cards(rules, Random(tried))
        match = new_match(rules, source_of(rules), names, tried, dealer=len(names) - 1)
        match = match.after_dealing({_LEARNER: cards} if cards else {})
        if fewest <= _moves_to_win(match, most):
            break
    return match


def _moves_to_win(match: Match, most: int) -> int:
    """Count the moves that a learner needs to go out by the hints, or return 0 past `most`."""
    moves = 0
    while not match.state.hand_is_over and moves <= most:
        is_the_learner = match.state.to_act == _LEARNER
        match = match.after(hint_for(match).move if is_the_learner else bot_move(match))
        moves += is_the_learner
    return moves if match.state.went_out == _LEARNER else 0
