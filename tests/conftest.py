import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from helpers import HOUSE_BOOK, house, run
from kaluki.cli import progress
from kaluki.collector import collect_less_often

pytest_plugins = ["adapter_runs", "findings_folder"]
collect_less_often()
# A shell starts background jobs with Ctrl-C ignored, and the tests need to send it.
signal.signal(signal.SIGINT, signal.default_int_handler)
progress.SECONDS_OF_QUIET = 3600  # A busy machine would otherwise add lines to the output.
EXAMPLES = int(os.environ.get("KALUKI_FUZZ", "150"))
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Give the whole run one empty cache, so that it starts from the stored findings alone."""
    if not hasattr(config, "workerinput"):
        own = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        os.environ.setdefault("PIP_CACHE_DIR", str(own / "pip"))
        os.environ["XDG_CACHE_HOME"] = folder = tempfile.mkdtemp(prefix="kaluki-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture
def kaluki(tmp_path, monkeypatch):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture(scope="session")
def book_cache(pytestconfig):
    """This cache outlasts the run, so both tiers share a book until any source changes."""
    return pytestconfig.cache.mkdir("book")


@pytest.fixture(scope="session")
def book(tmp_path_factory, book_cache):
    """Build the book with a house file. Its tests are in the group `site`, and so share it."""
    folder = tmp_path_factory.mktemp("site")
    rules = house(folder, HOUSE_BOOK, "british", "sunday.toml")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(book_cache))
        result = run("book -o", folder / "sub-path", "--rules", rules)
    assert result.exit_code == 0, result.output
    return folder / "sub-path"
