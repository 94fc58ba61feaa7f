"""The lessons follow the rules at hand, and the referee judges them."""

from pathlib import Path

import pytest

import kaluki
from helpers import clause_text, extended
from kaluki.cards import spell
from kaluki.lessons.exercise import exercise_for
from kaluki.lessons.first_hand import first_hand
from kaluki.lessons.lesson import lessons_of, what_it_teaches
from kaluki.play.bots import bot_move, hint_for
from kaluki.rulesets.library import load, shipped_names
from learners import by_hints, check_the_path, tries

TABLES = sorted((Path(__file__).parents[2] / "tables").glob("*.toml"))


def said(rules, id):
    (lesson,) = (each for each in lessons_of(rules) if each.id == id)
    return " ".join(each.says for each in what_it_teaches(rules, lesson)[0])


def statuses(exercise):
    return {each: exercise.attempt(exercise.start, each).status for each in tries(exercise)}


def ranks(cards):
    return [card[:-1] for card in spell(cards).split()]


@pytest.mark.parametrize("name", [*shipped_names(), *map(str, TABLES)], ids=lambda n: Path(n).stem)
def test_every_lesson_is_failed_by_a_wrong_move_and_finished_by_its_hints(name):
    check_the_path(load(name))


@pytest.mark.parametrize(
    ("name", "changes", "laid", "refused"),
    [
        ("classic", {}, "Q K A", "run-ace-low"),
        ("bicycle", {}, "A 2 3", "run-corner"),
        ("classic", {"run.ace": "either"}, "A 2 3", "run-corner"),
    ],
)
def test_the_run_lesson_teaches_the_ace_of_these_rules(name, changes, laid, refused):
    exercise = exercise_for(load(name).changed(changes), "run")
    assert ranks(by_hints(exercise).match.state.table[-1].cards)[-3:] == laid.split()
    tempted = exercise.attempt(exercise.start, f"meld {spell(exercise.scene.trap.cards)}")
    assert (tempted.status, [each.clause.id for each in tempted.breaches]) == ("refused", [refused])


def test_a_house_rule_changes_the_words_and_the_cards_with_no_new_prose():
    classic = load("classic")
    longer = extended(classic, clause_text("kind != 'run' or size >= 4", id="run-size"))
    check_the_path(longer)
    assert "Mine." in said(longer, "run") and "three cards" not in said(longer, "run")
    assert "one joker at most" in said(kaluki.rules("classic", use=["one-joker"]), "joker")
    higher = classic.changed({"opening.points": 70})
    assert "70 points" in said(higher, "open")
    assert len(by_hints(exercise_for(higher, "open")).match.state.table[0].cards) >= 7


def test_a_lesson_applies_only_where_its_rule_does():
    paths = {name: [each.id for each in lessons_of(load(name))] for name in shipped_names()}
    assert "swap" in paths["bicycle"] and "swap" not in paths["classic"]
    assert [name for name in paths if "call" in paths[name]] == ["jamaican"]
    assert paths["caliente"] == paths["tripoley"]


def test_rules_that_leave_no_position_give_no_exercise():
    no_runs = extended(load("classic"), clause_text("kind == 'set'"))
    assert exercise_for(no_runs, "run") is None
    assert by_hints(exercise_for(no_runs, "set")).status == "done"


@pytest.mark.parametrize("name", ["classic", "bicycle"])
@pytest.mark.parametrize(("id", "kind"), [("set", "set"), ("run", "run"), ("joker", None)])
def test_just_what_the_referee_calls_such_a_meld_is_right(name, id, kind):
    for number in range(3):
        for move, status in statuses(exercise_for(load(name), id, number)).items():
            cards = move.removeprefix("meld ")
            ruling = kaluki.ask({"op": "meld", "rules": name, "cards": cards, "explain": False})
            is_wanted = ruling["legal"] and (
                ruling["readings"][0]["kind"] == kind if kind else "JK" in cards
            )
            assert (status == "done") == is_wanted, move


def test_any_lead_of_the_other_colour_is_right():
    exercise = exercise_for(load("caliente"), "colour")
    is_red = spell([exercise.scene.state.position.after])[-1] in "DH"
    by_move = statuses(exercise)
    assert by_move == {m: "refused" if (m[-1] in "DH") == is_red else "done" for m in by_move}
    assert [*by_move.values()].count("done") > 1


def test_only_the_best_poker_hand_is_right():
    exercise = exercise_for(load("caliente"), "poker")
    hand = spell(exercise.scene.state.hands[exercise.scene.you])
    (best,) = kaluki.ask({"op": "poker", "rules": "caliente", "hands": hand})["best"]
    right = [move for move, status in statuses(exercise).items() if status == "done"]
    ranks_of_best = sorted(card[:-1] for card in best["cards"])
    assert right and all(sorted(c[:-1] for c in m.split()[1:]) == ranks_of_best for m in right)


def test_part_of_an_opening_says_what_is_still_owed_and_a_discard_misses():
    exercise = exercise_for(load("classic"), "open")
    part = exercise.attempt(exercise.start, f"meld {spell(exercise.scene.trap.cards)}")
    assert (part.status, part.breaches[-1].clause.id) == ("going-on", "opening-single")
    assert exercise.attempt(part.match, exercise.hint(part.match).move).status == "done"
    assert {status for move, status in statuses(exercise).items() if "discard" in move} == {
        "missed"
    }


def test_a_count_may_be_typed_with_words_but_is_one_number():
    exercise = exercise_for(load("classic"), "count")
    points = kaluki.penalty(spell(exercise.scene.state.hands[0]), "classic")
    assert exercise.scene.state.totals == (0, 0)
    assert exercise.attempt(exercise.start, f"counts  {points} points").status == "done"
    assert exercise.attempt(exercise.start, f"counts {points + 1}").status == "missed"
    for typed in ("", "many", "11 + 15"):
        with pytest.raises(kaluki.InputError, match="one number"):
            exercise.attempt(exercise.start, f"counts {typed}")


@pytest.mark.parametrize("name", ["classic", "caliente"])
def test_more_like_this_gives_other_cards(name):
    for lesson in lessons_of(rules := load(name)):
        scenes = [exercise_for(rules, lesson.id, number).scene for number in range(4)]
        assert len({scene.state.hands[scene.you] for scene in scenes}) >= 3, lesson.id


@pytest.mark.parametrize("name", ["classic", "bicycle", "caliente"])
def test_the_first_hand_is_a_legal_record_that_the_hints_soon_win(name):
    match = first_hand(load(name), 1)
    assert len({len(hand) for hand in match.state.hands}) == 1
    while not match.state.hand_is_over:
        match = match.after(bot_move(match) if match.state.to_act else hint_for(match).move)
    assert match.state.went_out == 0 and len(match.history()) < 60
    assert kaluki.ask({"op": "referee", "record": match.record, "explain": False})["legal"]


def test_the_card_to_call_is_one_that_the_contract_can_use():
    for number in range(6):
        state = exercise_for(load("jamaican"), "call", number).scene.state
        assert ranks(state.hands[0]).count(*ranks(state.discards[-1:])) >= 2


def test_the_lesson_on_counting_gives_every_value_that_it_needs():
    assert "2 to 9" in said(kaluki.rules("british", use=["flat-low-cards"]), "count")
    exercise = exercise_for(load("jamaican"), "count")
    assert "red ace" in said(load("jamaican"), "count")
    assert "JK counts 50" in exercise.attempt(exercise.start, "counts 0").words
