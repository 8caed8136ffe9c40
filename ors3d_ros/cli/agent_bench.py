"""What a caller of `schedule_task` waits for, over DDS, and what the nodes hold in memory."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from ors3d_ros.cli.answers import waiting
from ors3d_ros.cli.demo_agent import kitchen_agent
from ors3d_ros.evaluation.model_bench import prefill_seconds
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.devices import choose_device
from ors3d_ros.msg import Goal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import Client
from ors3d_ros.resources import share
from ors3d_ros.srv import AskScene, ScheduleTask

# Each request fills in another adjective, so that no target's phrase is cached.
_ADJECTIVES = ("old", "new", "big", "small", "dirty")
_OTHER_ADJECTIVES = ("nice", "wet", "shiny")
_SHORT = (
    "Run the {0} washing machine (25 minutes), wipe the {0} dining table (6 minutes), scrub the "
    "{0} stove (11 minutes) and empty the {0} trash can (3 minutes)."
)
_LONG = (
    "Please get the kitchen ready for the evening, including (1) wiping the {0} brown wooden "
    "dining table with a rectangular top standing below the window (7 minutes), (2) running the "
    "{0} white washing machine with a round glass door next to the trash can (26 minutes), "
    "(3) polishing the tall {0} refrigerator with a smooth metal finish beside the kitchen cabinet "
    "(9 minutes), (4) scrubbing the surface of the {0} white stove with black burners near the "
    "microwave (12 minutes), (5) dusting the {0} wooden chair with a slatted back closest to the "
    "cardboard box (4 minutes), (6) trimming the {0} green potted plant with broad leaves placed "
    "by the door (6 minutes), (7) cleaning the {0} black and white microwave with a boxy shape "
    "resting on the counter (8 minutes)"
)
_QUESTIONS = (
    "What colour is the tall fridge?",
    "What is on the wooden dining table?",
    "How many wooden chairs are near the window?",
    "Where is the black microwave?",
    "Describe the potted plant by the door.",
)
_PATIENCE = 1200  # seconds


def run(device: str) -> Iterator[dict[str, Any]]:
    with kitchen_agent({"device": device}) as client:
        short, long = _reply_seconds(client, _SHORT), _reply_seconds(client, _LONG)
        answer = _answer_seconds(client)
        lead, memory = _goal_lead(client), _peak_memory()
        with _one_core_busy():
            crowded = _reply_seconds(client, _SHORT, _OTHER_ADJECTIVES)
    prefill = prefill_seconds(GrantConfig(), choose_device(device))
    yield {"measure": "reply, 4 subtasks", "seconds": short, "prefills": short / prefill}
    yield {"measure": "the same, with one core busy", "seconds": crowded, "times": crowded / short}
    yield {"measure": "answer to a question", "seconds": answer, "plans": answer / short}
    paper_file = str(share("config", "paper.yaml"))
    with kitchen_agent({"device": device, "params_file": paper_file}) as client:
        paper = _reply_seconds(client, _LONG, _ADJECTIVES[:3])
    yield {
        "measure": "reply, 7 long subtasks",
        "seconds": long,
        "paper_seconds": paper,
        "times_faster": paper / long,
    }
    yield {"measure": "first goal", "seconds_before_the_reply": lead}
    yield {"measure": "peak memory, GB", **memory, "all": sum(memory.values())}


def _reply_seconds(client: Client, task: str, adjectives: Sequence[str] = _ADJECTIVES) -> float:
    def seconds(adjective: str) -> float:
        request = ScheduleTask.Request(task=task.format(adjective), dry_run=True)
        with waiting() as tell:
            began = time.perf_counter()
            client.schedule(request, _PATIENCE, tell)
            return time.perf_counter() - began

    seconds("usual")  # this one also waits for the room to be encoded
    return statistics.median(map(seconds, adjectives))


@contextmanager
def _one_core_busy() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            yield
        finally:
            other.kill()


def _answer_seconds(client: Client) -> float:
    def seconds(question: str) -> float:
        began = time.perf_counter()
        client.order(AskScene, "ask_scene", question=question)
        return time.perf_counter() - began

    seconds("What colour is the door?")  # this one also loads the second adapter
    return statistics.median(map(seconds, _QUESTIONS))


def _goal_lead(client: Client) -> float:
    """Return the seconds by which the first goal reaches the caller before the reply does."""
    heard: list[float] = []

    def note(goal: Goal) -> None:
        if goal.active:
            heard.append(time.perf_counter())

    client.node.create_subscription(Goal, "goal", note, qos.LATCHED)
    client.latched(Goal, "goal")
    client.schedule(ScheduleTask.Request(task=_SHORT.format("usual")), _PATIENCE, lambda _: None)
    replied = time.perf_counter()
    if not client.spin_until(lambda: heard, 10):
        raise client.absent("has published a goal")
    return replied - heard[0]


def _peak_memory() -> dict[str, float]:
    """Return each node's largest resident size so far in GB, which psutil does not give."""
    peaks = {}
    for child in psutil.Process().children():
        node = re.search(r"ors3d_ros\.nodes\.(\w+)", " ".join(child.cmdline()))
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{child.pid}/status").read_text())
        if node and peak:
            peaks[node[1]] = int(peak[1]) / 2**20
    return peaks
