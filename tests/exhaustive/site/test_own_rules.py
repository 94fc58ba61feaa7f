"""The House rules page starts from every game, and answers every ready question."""

import pytest

from house_page import solved, text_after
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.settings import as_typed
from kaluki.site.live import own_rules
from kaluki.site.live.question_form import ready_question


@pytest.mark.parametrize("name", shipped_names())
def test_every_game_can_be_started_from_and_each_other_reading_chosen_and_taken_back(name):
    start = text_after("", "start", rules=name)
    for key, choice in load(name).choices.items():
        for other in choice.others[:1]:
            changed = text_after(start, "set", key=key, value=as_typed(other))
            assert own_rules.from_text(changed).choices[key].value == other
            assert text_after(changed, "set", key=key) == start


@pytest.mark.parametrize("name", ["classic", "caliente"])
def test_every_ready_question_has_an_answer(name):
    text = text_after("", "start", rules=name)
    for table in load(name).game.read("questions.toml")["question"]:
        asked = ready_question(table, own_rules.remember(text), name)
        assert table["title"] in solved(text, **asked._asdict())
