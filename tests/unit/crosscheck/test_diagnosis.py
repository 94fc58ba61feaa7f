"""`crosscheck` tells a bug from a house rule, and says what it has covered."""

import pytest

import kaluki
import programs
from programs import GAMES, Program, causes, guessed

pytestmark = pytest.mark.xdist_group("crosscheck")
CLASSIC, BRITISH, CALIENTE = map(kaluki.rules, ("classic", "british", "caliente"))


def test_a_last_card_that_is_laid_is_noticed():
    report = Program(CLASSIC, GAMES, programs.keeps_no_discard).report("classic")
    assert (guessed(report), causes(report)) == ({"out.discard": "optional"}, [])


def test_a_program_may_wait_for_the_discard_to_refuse_a_turn():
    assert Program(CLASSIC, GAMES, programs.judges_a_turn_at_its_discard).report("classic")["ok"]


def test_a_side_counts_only_if_it_was_compared():
    def gives_no_value(program, request, reply):
        return {"legal": reply["legal"]}

    whole = Program(CLASSIC, "meld").report("classic")
    assert (whole["clauses"]["not_exercised"], whole["facts"]["not_exercised"]) == ([], [])
    assert "value.ace" in whole["settings"]["exercised"]
    partial = Program(CLASSIC, "meld", gives_no_value, jokers="none").report("classic")
    assert "value.ace" in partial["settings"]["not_exercised"]
    assert "meld.jokers" in partial["facts"]["not_exercised"]
