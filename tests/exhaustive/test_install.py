"""The built wheel, installed and used outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from helpers import ROOT


@pytest.mark.xdist_group("install")
def test_the_wheel_stands_alone(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"kaluki"}
    assert {
        "kaluki/data/docs/conf.py",
        "kaluki/data/rules/findings/theorems.json",
        "kaluki/site/static/js/worker.js",
        "kaluki/site/slim.mjs",
    } <= set(names)
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    scripts = sysconfig.get_path("scripts", vars={"base": venv})
    install = [
        f"{scripts}/python",
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        wheel,
    ]
    subprocess.run(install, check=True)
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    for command, status, words in [
        ("meld QH KH AH --rules classic", 0, "worth 31"),
        ("rules", 0, "tripoley"),
        ("prove --rules caliente --theorem king-stops", 0, "1 of 1 proved"),
        ("edges --rules caliente --topic stops", 0, "follow-held"),
        ("compare caliente tripoley", 1, "differences"),
        ("play --bots-only --seed 1 --hands 1", 0, "goes out"),
        ("book -o book", 2, "`site` extra"),
    ]:
        result = subprocess.run(
            [f"{scripts}/kaluki", *command.split()],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert (result.returncode, words in result.stdout + result.stderr) == (status, True), result
    assert not (tmp_path / "cache").exists(), "the wheel's own findings were not used"
