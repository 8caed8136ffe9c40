"""How well requests are read, on text that the reader was not trained on."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, NamedTuple

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.schedules import efficiencies, labels_solver, type_scores
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.reading import ParsingReader
from ors3d_ros.plan import Request, Subtask
from ors3d_ros.records import read_records
from ors3d_ros.training.corpus.annotation import as_parse, read_line
from ors3d_ros.training.corpus.markup import FOLDER
from ors3d_ros.training.corpus.requests import written_lines

NOW = datetime(2030, 1, 15, 17, tzinfo=timezone.utc)  # the sets' requests were made at 17:00

Labelled = Mapping[str, Any]


class Reading(NamedTuple):
    """One request of a set, and what was made of it."""

    task: str
    request: Request
    right: bool
    ordinary: bool = True  # nothing in it should be unread
    truth: Sequence[Subtask] = ()  # where the set labels every type


def measure_reading(model: Grant, data: Path) -> Iterator[dict[str, Any]]:
    """Yield a row for each of the project's own sets, and each public one that `data` holds."""
    for name, readings in read_sets(model, data):
        yield {"set": name, **_scores(list(readings), scheduled=name.startswith("ors3d"))}


def read_sets(model: Grant, data: Path) -> Iterator[tuple[str, Iterator[Reading]]]:
    def each(
        score: Callable[[Grant, Labelled], Reading], file: Path, *fields: str
    ) -> Iterator[Reading]:
        return (score(model, record) for record in read_records(file, *fields))

    yield "held-out requests", (_held_out(model, line) for line in written_lines(held_out=True))
    yield "everyday", each(_everyday, FOLDER / "everyday.jsonl")
    for name, stem, score, fields in (
        ("requests", "requests", _request, ("task", "chores")),
        ("huric", "huric", _command, ("task", "chores")),
        ("ors3d", "ors3d", _composite, ("task", "subtasks")),
        ("ors3d, minutes moved", "ors3d", _with_minutes_moved, ("task", "subtasks")),
        ("recipe steps", "recipe_steps", _recipe_step, ("text", "time", "parallel")),
    ):
        if (file := data / "tasks" / f"{stem}.jsonl").is_file():
            yield name, each(score, file, *fields)


def _scores(readings: Sequence[Reading], *, scheduled: bool) -> dict[str, Any]:
    ordinary = [own for own in readings if own.ordinary]
    silent = [own for own in readings if own.request.subtasks and not own.request.unread]
    row = {
        "tasks": len(readings),
        "exactly_right": sum(own.right for own in readings) / len(readings),
        "wrong_in_silence": sum(not own.right for own in silent) / len(readings),
        "ordinary_flagged": sum(bool(own.request.unread) for own in ordinary) / len(ordinary),
    }
    if typed := [(own.request.subtasks, own.truth) for own in readings if own.truth]:
        row["parallel_f1"] = type_scores([_types(*pair) for pair in typed])["parallel_f1"]
    if scheduled:
        steps = ((truth, labels_solver(list(read)) if read else []) for read, truth in typed)
        row |= efficiencies([(truth, [step.subtask for step in own]) for truth, own in steps])
    return row


def _types(read: Sequence[Subtask], truth: Sequence[Subtask]) -> tuple[set[int], set[int]]:
    """A task with the wrong number of subtasks counts as all of its types missed."""
    said, true = ({subtask.id for subtask in own if subtask.parallel} for own in (read, truth))
    return said if len(read) == len(truth) else {-number for number in said}, true


def _read(model: Grant, task: str) -> Request:
    try:
        request = model.read(task, NOW)
        if model.config.free_decoding and request.subtasks:
            return replace(request, subtasks=tuple(model.answer(request.subtasks, None).subtasks))
    except Refusal:
        return Request()
    return request


def _ancestors(subtasks: Sequence[Subtask], number: int) -> set[int]:
    """Return the ids of all that the subtask waits for, through others too."""
    found = set(subtasks[number - 1].after)
    for _ in subtasks:
        found |= {earlier for own in found for earlier in subtasks[own - 1].after}
    return found


def _held_out(model: Grant, line: str) -> Reading:
    """The truth is what the same code makes of the line's own labels."""
    parse = as_parse(read_line(line))
    try:
        truth = ParsingReader(lambda _: parse, model.language).read(parse.text, NOW)
    except Refusal:
        truth = Request()

    def gist(request: Request) -> tuple[Any, ...]:
        fields = ("verb", "target_phrase", "destination_phrase", "not_before", "deadline")
        chores = [
            (
                *(getattr(own, field) for field in fields),
                None if own.estimated else own.duration,
                _ancestors(request.subtasks, own.id),
            )
            for own in request.subtasks
        ]
        return chores, request.instructions

    read = _read(model, parse.text)
    right = gist(read) == gist(truth) and bool(read.unread or not truth.unread)
    return Reading(parse.text, read, right, ordinary=not truth.unread)


def _request(model: Grant, record: Labelled) -> Reading:
    """It is right with just the listed chores, or if none is listed by saying that it cannot."""
    read, chores = _read(model, record["task"]), record["chores"]
    if not chores:
        return Reading(record["task"], read, bool(read.unread or not read.subtasks), False)

    def matches(chosen: list[Subtask]) -> bool:
        if len(chosen) == len(chores):
            return all(
                chosen[earlier - 1].id in _ancestors(read.subtasks, own.id)
                for own, chore in zip(chosen, chores, strict=True)
                for earlier in chore.get("after", ())
            )
        options = (own for own in read.subtasks if own not in chosen)
        return any(matches([*chosen, own]) for own in options if _fits(own, chores[len(chosen)]))

    return Reading(record["task"], read, len(read.subtasks) == len(chores) and matches([]))


def _fits(subtask: Subtask, chore: Labelled) -> bool:
    exact = [name for name in ("verb", "duration", "parallel", "all") if name in chore]
    return (
        all(getattr(subtask, name) == chore[name] for name in exact)
        and bool(re.search(chore.get("says", ""), subtask.text, re.IGNORECASE))
        and bool(re.search(chore.get("target", ""), subtask.target_phrase, re.IGNORECASE))
        and bool(re.search(chore.get("destination", ""), subtask.destination_phrase, re.IGNORECASE))
        and (subtask.not_before, subtask.deadline)
        == (chore.get("not_before", 0), chore.get("deadline"))
    )


def _command(model: Grant, record: Labelled) -> Reading:
    """A `go` before other work may be a subtask or not."""
    read, chores = _read(model, record["task"]), record["chores"]
    said = [own for own in read.subtasks[:-1] if own.verb != "go"] + list(read.subtasks[-1:])
    chores = [chore for chore in chores[:-1] if chore["verb"] != "go"] + chores[-1:]
    right = len(said) == len(chores) and all(map(_fits, said, chores))
    return Reading(record["task"], read, right)


def _typed(model: Grant, task: str, truth: Sequence[Subtask], *, timed: bool = True) -> Reading:
    """It is right if the subtasks' count, stated durations, types and stated order all are."""
    read = _read(model, task)
    right = len(read.subtasks) == len(truth) and all(
        own.parallel == true.parallel
        and (not timed or (0 if own.estimated else own.duration) == true.duration)
        and _ancestors(read.subtasks, own.id) == _ancestors(truth, true.id)
        for own, true in zip(read.subtasks, truth, strict=True)
    )
    return Reading(task, read, right, truth=truth)


def _everyday(model: Grant, record: Labelled) -> Reading:
    truth = [
        Subtask(number, "", own["seconds"] or 0, own["parallel"], after=tuple(own["after"]))
        for number, own in enumerate(record["subtasks"], 1)
    ]
    return _typed(model, record["text"], truth)


def _composite(model: Grant, record: Labelled) -> Reading:
    numbered = enumerate(record["subtasks"], 1)
    truth = [Subtask(n, "", 60.0 * own["minutes"], own["parallel"]) for n, own in numbered]
    return _typed(model, record["task"], truth)


def _with_minutes_moved(model: Grant, record: Labelled) -> Reading:
    """The parallel subtask is nearly always the longest, which would give its type away."""
    minutes = [own["minutes"] for own in record["subtasks"]]
    shift = random.Random(record["task"]).randrange(1, len(minutes))
    moved = [{**own, "minutes": minutes[i - shift]} for i, own in enumerate(record["subtasks"])]
    task = ", ".join(f"({own['id']}) {own['text']} ({own['minutes']} minutes)" for own in moved)
    return _composite(model, {"task": task, "subtasks": moved})


def _recipe_step(model: Grant, record: Labelled) -> Reading:
    truth = [Subtask(1, "", 0, record["parallel"])]
    return _typed(model, f"{record['text']} ({record['time']})", truth, timed=False)
