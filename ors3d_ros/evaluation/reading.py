"""How well the language model reads tasks that it was not trained on."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.schedules import efficiencies, labels_solver, type_scores
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.tags import Kind
from ors3d_ros.plan import Subtask
from ors3d_ros.records import read_records
from ors3d_ros.training.corpus.markup import expand, plain
from ors3d_ros.training.corpus.work import whole_chores, wording


class Expected(NamedTuple):
    seconds: float | None  # None: not stated
    parallel: bool
    after: tuple[int, ...] = ()


Case = tuple[str, list[Expected]]


def measure_reading(model: Grant, data: Path) -> Iterator[dict[str, Any]]:
    """A row for the project's everyday tasks, and for each public set that `data` holds."""
    everyday = read_records(Path(str(files("ors3d_ros.training.corpus") / "everyday.jsonl")))
    yield _score(model, "everyday", map(_everyday, everyday))
    yield _score(model, "held-out chores", _held_out())
    if (file := data / "tasks" / "ors3d.jsonl").is_file():
        tasks = read_records(file, "task", "subtasks")
        cases = ((it["task"], _expected(it["subtasks"])) for it in tasks)
        yield _score(model, "ors3d", cases, scheduled=True)
        yield _score(model, "ors3d, minutes moved", map(_with_minutes_moved, tasks), scheduled=True)
    if (file := data / "tasks" / "recipe_steps.jsonl").is_file():
        steps = read_records(file, "text", "time", "parallel")
        yield _score(model, "recipe steps", map(_recipe_step, steps), timed=False)


def _everyday(record: Any) -> Case:
    subtasks = record["subtasks"]
    return record["text"], [
        Expected(it["seconds"], it["parallel"], tuple(it["after"])) for it in subtasks
    ]


def _held_out() -> Iterator[Case]:
    """Each chore that training never draws, as a task of its own."""
    for chore in whole_chores(held_out=True):
        rng = random.Random(chore.template)
        words = plain(wording(replace(chore, template=expand(rng, chore.template))))
        minutes = rng.randint(2, 40)
        parallel = chore.kind is Kind.PARALLEL
        yield f"{words} ({minutes} minutes)", [Expected(60.0 * minutes, parallel)]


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


def _score(
    model: Grant, name: str, cases: Iterable[Case], *, timed: bool = True, scheduled: bool = False
) -> dict[str, Any]:
    """A task with the wrong number of subtasks counts as all of its types missed."""
    exact, types, orders = [], [], []
    for text, expected in cases:
        try:
            subtasks = model.answer(model.read(text).subtasks, None).subtasks
        except Refusal:
            subtasks = []
        read = [
            Expected(None if it.estimated or not timed else it.duration, it.parallel, it.after)
            for it in subtasks
        ]
        exact.append(read == expected)
        said, true = ({n for n, it in enumerate(own, 1) if it.parallel} for own in (read, expected))
        types.append((said if len(read) == len(expected) else {-n for n in said}, true))
        if scheduled:
            truth = [
                Subtask(n, "", it.seconds or 0, it.parallel) for n, it in enumerate(expected, 1)
            ]
            orders.append((truth, [it.subtask for it in labels_solver(subtasks)] if read else []))
    return {
        "set": name,
        "tasks": len(exact),
        "exactly_right": sum(exact) / len(exact),
        "parallel_f1": type_scores(types)["parallel_f1"],
        **(efficiencies(orders) if scheduled else {}),
    }
