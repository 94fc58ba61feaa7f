"""Play a lesson as a learner would: wrongly, and then by its hints."""

from collections import Counter
from itertools import combinations

from kaluki.cards import DECK, UNSEEN, spell, unpinned
from kaluki.games.rummy.pack import whole_pack
from kaluki.lessons.exercise import exercise_for
from kaluki.lessons.first_hand import first_hand
from kaluki.lessons.lesson import lessons_of, what_it_teaches
from kaluki.site.live.first_screen import first_screen

MOST_MOVES = 8


def tries(exercise):
    """Yield things that a learner could do at the start, right or wrong."""
    verbs, state = exercise.lesson.verbs, exercise.scene.state
    hand = state.hands[exercise.scene.you]
    for verb in verbs:
        if verb == "counts":
            yield from (f"counts {points}" for points in (0, 1))
        elif verb in ("show", "meld"):
            sizes = range(1, min(len(hand), 5) + 1)
            yield from (f"{verb} {spell(c)}" for size in sizes for c in combinations(hand, size))
        elif verb in ("add", "swap"):
            word, melds = "to" if verb == "add" else "in", range(1, len(state.table) + 1)
            yield from (f"{verb} {spell([card])} {word} {n}" for card in hand for n in melds)
        elif verb in ("discard", "lead"):
            yield from (f"{verb} {spell([card])}" for card in hand)
        elif verb != "bet":
            yield verb


def by_hints(exercise):
    """Return the outcome of following the hints to the end."""
    match = exercise.start
    for _ in range(MOST_MOVES):
        outcome = exercise.attempt(match, exercise.hint(match).move)
        if outcome.status != "going-on":
            break
        match = outcome.match
    return outcome


def check_the_position(state):
    """Check that every card of the pack is somewhere, and that only those who opened have melds."""
    rules = state.rules
    if rules.game.name == "stops":
        assert sorted(state.all_cards) == sorted(DECK)
        return
    assert UNSEEN not in state.all_cards
    assert Counter(map(unpinned, state.all_cards)) == Counter(whole_pack(rules))
    assert {*state.owners} <= {*state.opened, state.in_turn}


def check_the_path(rules, numbers=(0,)):
    """Play every lesson to its end, after a wrong move has failed it and changed nothing."""
    lessons = lessons_of(rules)
    assert "sketch" in first_screen(rules) and first_hand(rules, 0).state.hands
    assert 6 <= len(lessons) <= 10
    for lesson, number in ((lesson, number) for lesson in lessons for number in numbers):
        exercise, where = exercise_for(rules, lesson.id, number), (lesson.id, number)
        assert exercise and what_it_teaches(rules, lesson)[0], where
        check_the_position(exercise.scene.state)
        outcomes = (exercise.attempt(exercise.start, each) for each in tries(exercise))
        wrong = next((each for each in outcomes if each.status in ("refused", "missed")), None)
        assert wrong and wrong.match is exercise.start and (wrong.breaches or wrong.words), where
        assert by_hints(exercise).status == "done", where
