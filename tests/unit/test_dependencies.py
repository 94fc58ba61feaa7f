"""Each kind of machine is given a Z3 that has a wheel for it."""

import tomllib

import pytest
from packaging.requirements import Requirement

from helpers import ROOT

RELEASES = ["4.13.0.0", "4.13.3.0", "4.15.4.0", "4.15.8.0", "5.5.0.0"]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINNED = (ROOT / "constraints.txt").read_text().splitlines()


@pytest.mark.parametrize("lines", [DECLARED, DECLARED + PINNED], ids=["pip", "make"])
@pytest.mark.parametrize(
    ("system", "machine", "kernel", "with_a_wheel"),
    [
        ("linux", "x86_64", "#1 SMP", "5.5.0.0"),
        ("linux", "aarch64", "#1 SMP", "4.15.4.0"),
        ("darwin", "arm64", "Darwin Kernel Version 20.6.0: Thu", "4.13.0.0"),
        ("darwin", "x86_64", "Darwin Kernel Version 21.6.0: Mon", "4.13.0.0"),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0: Wed", "5.5.0.0"),
        ("win32", "AMD64", "10.0.22631", "5.5.0.0"),
    ],
)
def test_the_latest_z3_that_is_allowed_has_a_wheel(lines, system, machine, kernel, with_a_wheel):
    here = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel}
    allowed = RELEASES
    for each in (Requirement(line) for line in lines if line.startswith("z3-solver")):
        if not each.marker or each.marker.evaluate(here):
            allowed = list(each.specifier.filter(allowed))
    assert allowed[-1] == with_a_wheel
