from helpers import house


def test_lint_blames_the_clauses_that_leave_no_set(kaluki, tmp_path):
    result = kaluki("lint", house(tmp_path, "[set]\nmin_size = 5"))
    assert (result.exit_code, "No set is legal" in result.output) == (1, True)


def test_lint_tells_an_unreadable_file_from_a_fault(kaluki, tmp_path):
    assert kaluki("lint", house(tmp_path, "[opening")).exit_code == 2
