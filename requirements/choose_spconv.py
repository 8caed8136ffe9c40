"""Prints the build of spconv that suits this Python's torch, or nothing if there is none.

The builds install over each other, so there must be only one. Run it once torch is installed.
"""

import argparse
import platform
import sys

_CUDA_BUILDS = ((12, 6), (12, 4), (12, 1), (11, 8))  # each brings its own CUDA runtime
_LAST_PYTHON = 3, 13


def build(machine: str, python: tuple[int, ...], cuda: str | None, cpu_build: bool) -> str:
    """`cuda` is the version that torch was built for, or None if there is no GPU to use."""
    if machine != "x86_64" or python > _LAST_PYTHON:
        return ""
    if not cuda:
        return "spconv" if cpu_build else ""
    version = tuple(map(int, cuda.split(".")[:2]))
    fitting = (f"spconv-cu{own[0]}{own[1]}" for own in _CUDA_BUILDS if own <= version)
    return next(fitting, "")


if __name__ == "__main__":
    import torch

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-build", action="store_true", help="with no GPU; for the tests")
    parser.add_argument("--gpu", action="store_true", help="for a GPU that is not visible yet")
    options = parser.parse_args()
    cuda = torch.version.cuda if options.gpu or torch.cuda.is_available() else None
    print(build(platform.machine(), sys.version_info[:2], cuda, options.cpu_build))
