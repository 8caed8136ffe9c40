"""A person corrects a target or names an object, with a point or with a click in RViz."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.tasks import Tasks
from ors3d_ros.execution.commands import FindAt, Forget, Point, Remember
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.procedures import Procedure, Until
from ors3d_ros.plan import Pose, Subtask, Target
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.names import Name, name_of

_CLICK_TIME = 120.0  # seconds that may lie between a click and the request that it goes with
_LONGEST_NAME = 200  # characters

Lesson = Callable[[Point], Procedure[str]]


class Teaching:
    """A `point` of None stands for the next click. Each method returns what to tell the person."""

    def __init__(self, context: Context, tasks: Tasks) -> None:
        self._context, self._tasks = context, tasks
        self._awaits_click: Lesson | None = None
        self._last_click: Point | None = None

    async def set_target(
        self, key: int, point: Point | None, *, destination: bool = False, remember: bool = True
    ) -> str:
        subtask, role = self._subject(key, destination)
        lesson = partial(self._correct, subtask, role, remember)
        return await self._teach(lesson, point, f"the {role} of subtask {subtask.id}")

    async def teach_name(self, name: str, point: Point | None, stand: Pose | None = None) -> str:
        words = name_of(name)
        if words in ("", "the", "a", "an") or len(words) > _LONGEST_NAME or not words.isprintable():
            raise Refusal(
                f"a name needs from 1 to {_LONGEST_NAME} printable characters after 'the'"
            )

        async def lesson(point: Point) -> str:
            target = await self._object_at(point, name)
            return await self._remember(name, replace(target, stand=stand))

        return await self._teach(lesson, point, f'"{name}"')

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
        for subtask in self._tasks.shown():
            if key == subtask.id or (not key and subtask.missing):
                lacks_only_that = not key and subtask.target and subtask.target.found
                return subtask, "destination" if destination or lacks_only_that else "target"
        raise Refusal(f"there is no unfinished subtask {key}" if key else "no target is missing")

    async def _correct(self, subtask: Subtask, role: str, remember: bool, point: Point) -> str:
        def is_it(other: Subtask) -> bool:
            return (other.id, other.text) == (subtask.id, subtask.text)

        def corrected(other: Subtask) -> Subtask:
            if not is_it(other):
                return other
            if role == "target":
                return replace(other, target=target)
            return replace(other, destination=target)

        words = subtask.words_for(role)
        target = await self._object_at(point, words or subtask.text)
        if not any(map(is_it, self._tasks.shown())):
            raise Refusal(f"subtask {subtask.id} has ended meanwhile")
        await self._tasks.retarget(corrected)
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
        return replace(target, phrase=phrase, taught=True)

    async def _remember(self, words: str, target: Target) -> str:
        name = Name(name_of(words), target.box, target.mask, target.stand)
        await Remember(name)
        await self._tasks.retarget(lambda subtask: with_names(subtask, [name]), running=False)
        return f'I will remember "{words}".'
