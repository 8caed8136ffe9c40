import runpy
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

FOLDER = Path(__file__).parents[1] / "requirements"
# Too large to install twice, or with no older release that has a wheel for every Python of ours.
NOT_LAID_OVER = {"lemminflect", "open3d", "protobuf", "pyyaml", "silero-vad", "torch"}


def versions(name):
    lines = (FOLDER / name).read_text().splitlines()
    wanted = (Requirement(line) for line in lines if not line.startswith("#"))
    return {own.name: Version(bound.version) for own in wanted for bound in own.specifier}


def test_the_oldest_releases_that_are_tested_are_the_oldest_that_are_allowed():
    allowed, tested = versions("base.txt"), versions("oldest.txt")
    for name in allowed.keys() - NOT_LAID_OVER:
        ours, least = tested[name], allowed[name]
        assert (ours.major, ours.minor) == (least.major, least.minor), name


@pytest.mark.parametrize(
    ("machine", "python", "cuda", "cpu_build", "expected"),
    [
        ("x86_64", (3, 11), None, True, "spconv"),
        ("x86_64", (3, 11), None, False, ""),
        ("x86_64", (3, 12), "13.0", True, "spconv-cu126"),
        ("x86_64", (3, 10), "12.4", False, "spconv-cu124"),
        ("x86_64", (3, 10), "11.8", False, "spconv-cu118"),
        ("x86_64", (3, 14), "12.8", True, ""),
        ("aarch64", (3, 10), "12.6", True, ""),
    ],
)
def test_spconv_is_chosen_for_the_machine(machine, python, cuda, cpu_build, expected):
    build = runpy.run_path(str(FOLDER / "choose_spconv.py"))["build"]
    assert build(machine, python, cuda, cpu_build) == expected
