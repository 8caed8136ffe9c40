"""Reads a scheduling problem from JSON."""

import json
from dataclasses import MISSING, fields
from typing import Any

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.problem import Problem, Progress, Subtask


def parse_problem(text: str) -> tuple[Problem, Progress]:
    """Read one JSON object, whose keys are the fields of `Problem` and, optionally, "progress"."""
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise Refusal(f"not JSON at {line}column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise Refusal("the JSON is nested too deeply, or a number in it is too long") from None

    if isinstance(document, list):
        raise Refusal("the problem must be a JSON object, not a list: put several one a line")
    problem = _arguments(document, Problem, "the problem", also=("progress",))
    progress = problem.pop("progress", None)
    if isinstance(problem["subtasks"], list):
        problem["subtasks"] = [_subtask(*entry) for entry in enumerate(problem["subtasks"], 1)]
    return Problem(**problem), Progress() if progress is None else _progress(progress)


def _subtask(position: int, document: Any) -> Subtask:
    has_id = isinstance(document, dict) and "id" in document
    name = f"subtask {document['id']!r}" if has_id else f"entry {position} of subtasks"
    return Subtask(**_arguments(document, Subtask, name))


def _progress(document: Any) -> Progress:
    progress = _arguments(document, Progress, "progress")
    if isinstance(running := progress.get("running"), dict):
        try:
            progress["running"] = {int(id_): due for id_, due in running.items()}
        except ValueError:
            raise Refusal("progress: each key of running must be a subtask's id") from None
    return Progress(**progress)


def _arguments(document: Any, cls: type, name: str, also: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return the object once its keys fit the dataclass, which checks the values itself."""
    if not isinstance(document, dict):
        raise Refusal(f"{name} must be a JSON object")
    known = [*(field.name for field in fields(cls)), *also]
    for key in document:
        if key not in known:
            raise Refusal(f"{name}: unknown key {key!r}; the keys are {', '.join(known)}")
    for field in fields(cls):
        if field.default is field.default_factory is MISSING and field.name not in document:
            raise Refusal(f"{name}: {field.name} is missing")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            owner = f"subtask {document['id']!r}: " if "id" in document else ""
            raise Refusal(f"{owner}key {key!r} is given twice")
        document[key] = value
    return document
