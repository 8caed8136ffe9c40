"""How well the language model reads tasks that it was not trained on."""

import random
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Subtask
from ors3d_ros.records import read_records


class Expected(NamedTuple):
    seconds: float | None  # None: not stated
    parallel: bool
    after: tuple[int, ...] = ()


Case = tuple[str, list[Expected]]


def measure_reading(model: Grant, data: Path) -> Iterator[dict[str, Any]]:
    """A row for the project's everyday tasks, and for each public set that `data` holds."""
    everyday = read_records(Path(str(files("ors3d_ros.training.corpus") / "everyday.jsonl")))
    yield _score(model, "everyday", map(_everyday, everyday))
    if (file := data / "tasks" / "ors3d.jsonl").is_file():
        tasks = read_records(file, "task", "subtasks")
        yield _score(model, "ors3d", ((it["task"], _expected(it["subtasks"])) for it in tasks))
        yield _score(model, "ors3d, minutes moved", map(_with_minutes_moved, tasks))
    if (file := data / "tasks" / "recipe_steps.jsonl").is_file():
        steps = read_records(file, "text", "time", "parallel")
        yield _score(model, "recipe steps", map(_recipe_step, steps), timed=False)


def _everyday(record: Any) -> Case:
    subtasks = record["subtasks"]
    return record["text"], [
        Expected(it["seconds"], it["parallel"], tuple(it["after"])) for it in subtasks
    ]


def _expected(subtasks: list[Any]) -> list[Expected]:
    return [Expected(60.0 * it["minutes"], it["parallel"]) for it in subtasks]


def _with_minutes_moved(record: Any) -> Case:
    """The parallel subtask is nearly always the longest, which would give its type away."""
    minutes = [it["minutes"] for it in record["subtasks"]]
    shift = random.Random(record["task"]).randrange(1, len(minutes))
    moved = [{**it, "minutes": minutes[i - shift]} for i, it in enumerate(record["subtasks"])]
    text = ", ".join(f"({it['id']}) {it['text']} ({it['minutes']} minutes)" for it in moved)
    return text, _expected(moved)


def _recipe_step(record: Any) -> Case:
    return f"{record['text']} ({record['time']})", [Expected(None, record["parallel"])]


def _score(model: Grant, name: str, cases: Iterable[Case], timed: bool = True) -> dict[str, Any]:
    """A task with the wrong number of subtasks counts as all of its types missed."""
    exact, hits, said, true = [], 0, 0, 0
    for text, expected in cases:
        try:
            subtasks: list[Subtask] = [reading.subtask for reading in model.read(text)]
        except Refusal:
            subtasks = []
        read = [
            Expected(None if it.estimated or not timed else it.duration, it.parallel, it.after)
            for it in subtasks
        ]
        exact.append(read == expected)
        said += sum(it.parallel for it in read)
        true += sum(it.parallel for it in expected)
        if len(read) == len(expected):
            hits += sum(a.parallel and b.parallel for a, b in zip(read, expected, strict=True))
    f1 = 2 * hits / max(1, said + true)
    return {
        "set": name,
        "tasks": len(exact),
        "exactly_right": sum(exact) / len(exact),
        "parallel_f1": f1,
    }
