"""Tasks with the answers that the language model should write, about generated rooms or none."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from ors3d_ros import sim
from ors3d_ros.grant.answer import Part, Special, compose, task_text
from ors3d_ros.grant.reader.drafts import base_form
from ors3d_ros.grant.reader.references import references_of
from ors3d_ros.grant.reader.tagger import is_own_text
from ors3d_ros.grant.reader.tags import Clause, Kind
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.training.corpus import generate
from ors3d_ros.training.corpus.work import chore_on
from ors3d_ros.training.rooms import visible_objects

_IN_A_ROOM = 0.65  # of the lessons; the rest have the corpus's long wordings, and no scene
_MOST_SUBTASKS = 7
_DRILLS = 3  # a lesson. The types are a few tokens of an answer, and the only ones not copied


@dataclass(frozen=True)
class Lesson:
    task: str
    answer: list[Part]
    room: Path | None = None  # a cached room
    referents: Sequence[tuple[str, Sequence[int]]] = ()  # each <GRU>'s phrase, and the objects
    types: Sequence[tuple[str, bool]] = ()  # for the tagging head: words, and whether parallel
    drills: Sequence["Lesson"] = ()  # other tasks, whose answers end after the types


Lessons = Callable[[int], Lesson]  # the same lesson for the same number, so a run can go on


def generated_lessons(rooms: Sequence[Path], seed: int) -> Lessons:
    """Return lessons about `rooms`, the cached generated rooms in the order of their seeds."""

    def lesson(number: int) -> Lesson:
        rng = random.Random(f"lesson {seed} {number}")
        if rooms and rng.random() < _IN_A_ROOM:
            index = rng.randrange(len(rooms))
            whole = _in_a_room(rng, rooms[index], index)
        else:
            whole = _from_the_corpus(rng)
        return replace(whole, drills=[_drill(rng) for _ in range(_DRILLS)])

    return lesson


def _from_the_corpus(rng: random.Random) -> Lesson:
    while True:
        tagged = generate(rng)
        chores = [clause for clause in tagged.clauses if clause.kind is not Kind.DESCRIPTION]
        if len(chores) in range(rng.choice((1, 2, 3)), _MOST_SUBTASKS + 1):
            subtasks = [_subtask(rng, n, tagged.text, own) for n, own in enumerate(chores, 1)]
            return Lesson(task_text(subtasks), compose(subtasks)[0])


def _subtask(rng: random.Random, number: int, text: str, clause: Clause) -> Subtask:
    words = " ".join(text[span.start : span.end] for span in clause.spans if is_own_text(span.role))
    target, destination = references_of(text, clause)
    return Subtask(
        id=number,
        text=words,
        action=base_form(words),
        duration=60.0 * rng.randint(1, 60),
        parallel=clause.kind is Kind.PARALLEL,
        target_reference=target,
        destination_reference=destination,
    )


def _drill(rng: random.Random) -> Lesson:
    whole = _from_the_corpus(rng)
    return Lesson(whole.task, whole.answer[: whole.answer.index(Special.SCH) + 1])


def _in_a_room(rng: random.Random, file: Path, seed: int) -> Lesson:
    room, captions = captioned(file, seed)
    by_object = {said.target.object_ids[0]: said for said in rng.sample(captions, len(captions))}
    chosen = list(by_object.values())[: rng.randint(2, 5)]
    if not chosen:
        return _from_the_corpus(rng)
    readings, ing = [], rng.random() < 0.4
    objects: dict[str, tuple[int, ...]] = {}
    for number, caption in enumerate(chosen, 1):
        phrase, ids = caption.text[caption.target.start : caption.target.end], caption.target
        kind, command, gerund = chore_on(rng, room.objects[ids.object_ids[0]].label, caption.text)
        subtask = Subtask(
            id=number,
            text=gerund if ing else command,
            action=command,
            duration=60.0 * rng.randint(1, 30),
            parallel=kind is Kind.PARALLEL,
        )
        readings.append(replace(subtask, target_reference=Reference(phrase)))
        objects[phrase] = (*objects.get(phrase, ()), *ids.object_ids)
    answer, references = compose(readings)
    referents = [(reference.phrase, objects[reference.phrase]) for reference in references]
    return Lesson(task_text(readings), answer, file, referents)


@lru_cache(64)
def captioned(file: Path, seed: int) -> tuple[sim.Room, list[sim.Caption]]:
    """Return the room, and captions of the objects that its recording showed."""
    room = sim.generate_room(seed)
    return room, sim.captions(room, seed, per_object=2, visible=visible_objects(file))
