import pytest

from helpers import run
from visiting import browser

__all__ = ["browser"]


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "book"
    result = run("book -o", folder)
    assert result.exit_code == 0, result.output
    return folder
