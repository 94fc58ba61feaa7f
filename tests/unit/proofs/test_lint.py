import pytest

from helpers import clause_text, extended, house
from kaluki.proofs.questions.lint import lint
from kaluki.rulesets.library import load
from kaluki.site.solver.faults import fault_in_words
from keeper import words


def test_lint_blames_the_clauses_that_leave_no_set(kaluki, tmp_path):
    result = kaluki("lint", house(tmp_path, "[set]\nmin_size = 5"))
    assert (result.exit_code, "No set is legal" in result.output) == (1, True)


def test_lint_tells_an_unreadable_file_from_a_fault(kaluki, tmp_path):
    assert kaluki("lint", house(tmp_path, "[opening")).exit_code == 2


@pytest.mark.parametrize(
    ("base", "text", "blamed", "said"),
    [
        ("classic", "deal.cards = 3\nmatch.limit = 200", ["deal.cards"], "is dealt 3 cards"),
        ("classic", "deal.cards = 20\nplayers.max = 6", ["players.max", "deal.cards"], "20 cards"),
        ("caliente", "coins.ante = 20\nplayers.max = 6", ["coins.ante"], "puts 20 coins"),
        ("classic", clause_text("size < 2"), [], "Mine."),
        ("classic", clause_text("true"), [], "Mine."),
    ],
)
def test_the_page_blames_what_the_reader_changed_and_shows_no_id(base, text, blamed, said):
    rules = extended(load(base), text)
    fault = lint(rules)[0]
    assert sorted(fault["settings"]) == sorted(blamed)
    shown = fault_in_words(rules, fault)
    assert said in words(shown).partition("what you changed:")[2].partition("at odds")[0]
    assert not any(each in shown for each in ("`", "<code", *blamed, *fault["clauses"]))
