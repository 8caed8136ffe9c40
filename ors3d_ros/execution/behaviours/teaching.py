"""A person corrects a target or names an object, with a point or with a click in RViz."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.asking import Asking
from ors3d_ros.execution.behaviours.tasks import Tasks
from ors3d_ros.execution.commands import FindAt, Forget, Point, Remember
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.job import Result
from ors3d_ros.execution.procedures import Procedure, Until
from ors3d_ros.plan import Pose, Subtask, Target
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.boxes import is_handy
from ors3d_ros.scene.names import Name, name_of

_CLICK_TIME = 120.0  # seconds that may lie between a click and the request that it goes with
_LONGEST_NAME = 200  # characters

Lesson = Callable[[Point], Procedure[str]]


class Teaching:
    """A `point` of None stands for the next click. Each method returns what to tell the person."""

    def __init__(self, context: Context, tasks: Tasks, asking: Asking) -> None:
        self._context, self._tasks, self._asking = context, tasks, asking
        self._awaits_click: Lesson | None = None
        self._last_click: Point | None = None

    async def set_target(
        self, key: int, point: Point | None, *, destination: bool = False, remember: bool = True
    ) -> str:
        subtask, role = self._subject(key, destination)
        lesson = partial(self._correct, subtask, role, remember)
        return await self._teach(lesson, point, f"the {role} of subtask {subtask.id}")

    async def choose(self, key: int, number: int, *, remember: bool = True) -> str:
        """Take one of the choices that were asked about, counted from 1."""
        question, target = self._asking.choice(key, number)
        subtask = self._context.work.jobs[question.subtask].subtask
        return await self._assign(subtask, question.role, remember, target)

    async def teach_name(self, name: str, point: Point | None, stand: Pose | None = None) -> str:
        _check(name)

        async def lesson(point: Point) -> str:
            target = await self._object_at(point, name)
            return await self._remember(name, replace(target, stand=stand))

        return await self._teach(lesson, point, f'"{name}"')

    async def rename(self, old: str, new: str) -> str:
        _check(new)
        taught = {name.name: name for name in self._context.site.names}
        if not (name := taught.get(name_of(old))):
            raise Refusal(f'nothing is named "{old}"')
        if name_of(new) in taught:
            raise Refusal(f'"{new}" is a name already: forget that one first')
        await Remember(replace(name, name=name_of(new)))
        await Forget(name.name)
        return f'"{old}" is now "{new}".'

    async def forget_name(self, name: str) -> str:
        await Forget(name_of(name))
        return f'"{name}" is forgotten.'

    async def click(self, point: Point) -> None:
        """A click that nobody asked for is for the first missing object, and the next question."""
        lesson, self._awaits_click, self._last_click = self._awaits_click, None, point
        if not lesson and any(subtask.missing for subtask in self._tasks.shown()):
            lesson = partial(self._correct, *self._subject(0, False), True)
        try:
            if lesson:
                self._context.announce(await lesson(point))
        except Refusal as refusal:
            self._context.announce(f"That click failed: {refusal}.", urgent=True)
        if not await Until(lambda: self._last_click is not point, _CLICK_TIME):
            self._last_click = None

    def take_click(self) -> Point | None:
        """Return the last click once, so that a later "it" means what was last spoken of."""
        click, self._last_click = self._last_click, None
        return click

    async def _teach(self, lesson: Lesson, point: Point | None, what: str) -> str:
        if point:
            return await lesson(point)
        self._context.procedures.start(self._await_click(lesson))
        return f"Click on {what}."

    async def _await_click(self, lesson: Lesson) -> None:
        self._awaits_click = lesson
        if not await Until(lambda: self._awaits_click is not lesson, _CLICK_TIME):
            self._awaits_click = None

    def _subject(self, key: int, destination: bool) -> tuple[Subtask, str]:
        """Return the subtask that is meant, and whether its target or its destination is."""
        job = self._context.work.jobs.get(key)
        if job and job.unfound and job.result is Result.FAILED and not self._tasks.proposed:
            return job.subtask, "destination" if destination else job.unfound
        for subtask in self._tasks.shown():
            if key == subtask.id or (not key and subtask.missing):
                lacks_only_that = not key and subtask.target and subtask.target.found
                return subtask, "destination" if destination or lacks_only_that else "target"
        raise Refusal(f"there is no unfinished subtask {key}" if key else "no target is missing")

    async def _correct(self, subtask: Subtask, role: str, remember: bool, point: Point) -> str:
        target = await self._object_at(point, subtask.words_for(role) or subtask.text)
        return await self._assign(subtask, role, remember, target)

    async def _assign(self, subtask: Subtask, role: str, remember: bool, target: Target) -> str:
        def is_it(other: Subtask) -> bool:
            return (other.id, other.text) == (subtask.id, subtask.text)

        work, words = self._context.work, subtask.words_for(role)
        job = work.jobs.get(subtask.id)
        if job and job.unfound and job.result is Result.FAILED and is_it(job.subtask):
            work.retry(job.id)
        if not any(
            map(is_it, [*self._tasks.shown(), *([job.subtask] if job and not job.over else [])])
        ):
            raise Refusal(f"subtask {subtask.id} has ended meanwhile")
        await self._tasks.retarget(lambda s: s.with_object(role, target) if is_it(s) else s)
        said = f"Subtask {subtask.id} has its {role}."
        if not (remember and words):
            return said
        try:
            return f"{said} {await self._remember(words, target)}"
        except Refusal as refusal:
            return f"{said} The name is not kept: {refusal}."

    async def _object_at(self, point: Point, phrase: str) -> Target:
        if not (target := await FindAt(point, phrase)):
            raise Refusal("there is no object at that point")
        return replace(target, phrase=phrase, taught=True, small=is_handy(target.box))

    async def _remember(self, words: str, target: Target) -> str:
        name = Name(name_of(words), target.box, target.mask, target.stand)
        with self._context.thinking():  # other subtasks may have the same question
            await Remember(name)

        def named(subtask: Subtask) -> Subtask:
            """The scene may not show yet what a close look did, so `target` is kept as it is."""
            taught = with_names(subtask, [name])
            for role in ("target", "destination"):
                if (own := getattr(taught, role)) and own.mask is name.mask:
                    taught = taught.with_object(role, replace(own, close=target.close))
            return taught

        await self._tasks.retarget(named, running=False)
        return f'I will remember "{words}".'


def _check(name: str) -> None:
    words = name_of(name)
    if words in ("", "the", "a", "an") or len(words) > _LONGEST_NAME or not words.isprintable():
        raise Refusal(f"a name needs from 1 to {_LONGEST_NAME} printable characters after 'the'")
