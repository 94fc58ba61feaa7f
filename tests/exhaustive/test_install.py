"""The built wheel, installed and used outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest

from helpers import ROOT, need

pytestmark = pytest.mark.xdist_group("install")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def installed(folder, requirement, constraints):
    """Install into an environment with no pip, as uv makes. Return a function to run a command."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    scripts = sysconfig.get_path("scripts", vars={"base": folder / "venv"})
    pip = [sys.executable, "-m", "pip", "--python", f"{scripts}/python"]
    options = ["-q", "--no-compile", "-c", constraints]
    subprocess.run([*pip, "install", *options, requirement], check=True)
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache"), "PYTHONPATH": ""}

    def check(command, status, words):
        result = subprocess.run(
            [f"{scripts}/kaluki", *command.split()],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert (result.returncode, words in result.stdout + result.stderr) == (status, True), result
        return result.stdout

    return check


COMMANDS = [
    ("meld QH KH AH --rules classic", 0, "worth 31"),
    ("rules", 0, "tripoley"),
    ("prove --rules caliente --theorem king-stops", 0, "1 of 1 proved"),
    ("edges --rules caliente --topic stops", 0, "follow-held"),
    ("compare caliente tripoley", 1, "differences"),
    ("play --bots-only --seed 1 --hands 1", 0, "goes out"),
]


def test_the_wheel_stands_alone(wheel, tmp_path):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"kaluki"}
    assert {
        "kaluki/data/docs/conf.py",
        "kaluki/data/rules/findings/theorems.json",
        "kaluki/site/static/js/worker.js",
        "kaluki/site/slim.mjs",
    } <= set(names)
    check = installed(tmp_path, wheel, ROOT / "constraints.txt")
    for command in [*COMMANDS, ("book -o book", 2, "`site` extra")]:
        check(*command)
    assert not (tmp_path / "cache").exists(), "the wheel's own findings were not used"


def test_the_lowest_declared_versions_work(wheel, tmp_path):
    need("npm")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["site"]]
    lowest = [each.replace(">=", "==") for each in declared if ">=" in each]
    (tmp_path / "lowest.txt").write_text("\n".join(lowest))
    check = installed(tmp_path, f"{wheel}[site]", tmp_path / "lowest.txt")
    for command in COMMANDS:
        check(*command)
    assert check("book -o book", 0, "") == "The rulebook is in book.\n"
