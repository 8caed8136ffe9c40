"""How long a plan takes from a new process, against importing torch alone."""

import statistics
import subprocess
import sys
import time
from typing import Any

from ors3d_ros.errors import Refusal

_PLAN = "-m", "ors3d_ros.cli", "plan", "wipe the table (5 minutes)"
_RUNS = 5


def run() -> list[dict[str, Any]]:
    _seconds(*_PLAN)  # this one may also download and convert the models
    pairs = [(_seconds(*_PLAN), _seconds("-c", "import torch")) for _ in range(_RUNS)]
    plan, torch = map(statistics.median, zip(*pairs, strict=True))
    return [{"measure": "plan from a new process", "seconds": plan, "torch_imports": plan / torch}]


def _seconds(*arguments: str) -> float:
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise Refusal(done.stderr.strip().rpartition("\n")[2].removeprefix("ors3d: "))
    return time.perf_counter() - began
