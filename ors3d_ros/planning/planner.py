"""Poses grounded subtasks as a scheduling problem, and words the answer as a plan."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import combinations

import numpy as np
from pydantic import Field
from scipy.cluster.hierarchy import DisjointSet
from tzlocal import get_localzone

from ors3d_ros import scheduling
from ors3d_ros.config import Config
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.plan import Plan, Step, Subtask, Target
from ors3d_ros.planning.reminders import with_reminders, without_reminders
from ors3d_ros.planning.surroundings import Surroundings
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scheduling import Problem, Progress, StepKind, Timeline
from ors3d_ros.scheduling.solver import retime
from ors3d_ros.sentences import describe, say_unread, spell_duration, spell_time, window

_SAME_OBJECT = 0.4  # box IoU
_WORTH_A_CHANGE = 30.0  # seconds; for less, an order that people have seen is kept


class ScheduleConfig(Config):
    start_cost: float = Field(
        10.0, ge=0, le=3600, description="Seconds that it takes to set an appliance going."
    )
    recheck_cost: float = Field(10.0, ge=0, le=3600, description="Seconds that a recheck takes.")
    margin: float = Field(
        60.0,
        ge=0,
        le=86400,
        description="Seconds by which hands-on work ends before a recheck's deadline.",
    )
    max_late: float = Field(
        0.0, ge=0, description="Seconds that a recheck may be planned late; .inf for any time."
    )
    effort: float = Field(
        2.0, ge=0, le=600, description="About the seconds that the solver may spend on a proof."
    )
    algorithm_1: bool = Field(
        False, description="As in the paper: leave only the longest parallel subtask running."
    )


@dataclass(frozen=True)
class Planner:
    config: ScheduleConfig
    surroundings: Surroundings | None = None
    now: datetime = field(default_factory=lambda: datetime.now(get_localzone()))
    searches: bool = False  # the robot looks for what is not found

    def plan(
        self,
        subtasks: Sequence[Subtask],
        progress: Progress | None = None,
        *,
        order: Sequence[Step] = (),
        keep: bool = False,
        past: int = 0,
        unread: Sequence[str] = (),
        may_be_late: Collection[int] = (),
    ) -> Plan:
        """Return the quickest plan for the subtasks, of which `past` steps are done.

        `order` is an earlier plan's. It stays if it is about as good or, with `keep`, valid.
        A deadline that cannot be met is refused, unless its subtask is among `may_be_late`.
        """
        chores = without_reminders(subtasks)
        travel, source, legs = self._ways(chores)
        timeline, sequential = Timeline((), 0.0, True, 0.0), 0.0
        if chores:
            problem = self._problem([*map(_with_its_leg, chores, legs)], travel)
            timeline = self._solve(problem, progress or Progress(), order, keep)
            sequential = problem.sequential
        for chore in chores:
            if chore.id in timeline.overdue and chore.id not in may_be_late:
                raise Refusal(self._too_late(chore, timeline), ErrorCode.INFEASIBLE)
        sentences = describe(timeline.steps, chores, past)
        worded = [replace(s, text=text) for s, text in zip(timeline.steps, sentences, strict=True)]
        steps = with_reminders(worded, subtasks)
        end = max((step.end for step in steps), default=0.0)
        doubts = {chore.id: found for chore in chores if (found := tuple(self._doubts(chore)))}
        remarks = self._remarks(subtasks, timeline, doubts, source)
        return Plan(
            subtasks=tuple(subtasks),
            steps=steps,
            total=max(timeline.total, end),
            sequential=sequential if end <= timeline.total else max(sequential, end),
            optimal=timeline.optimal,
            lower_bound=timeline.lower_bound if end <= timeline.total else end,
            travel=source,
            message=" ".join([say_unread(unread), *remarks]).strip(),
            unread=tuple(unread),
            doubts=doubts,
        )

    def _problem(self, chores: Sequence[Subtask], travel: list[list[float]] | None) -> Problem:
        resources, margin = shared_objects(chores), self.config.margin
        try:
            posed = tuple(self._pose(chore, resources.get(chore.id)) for chore in chores)
            return Problem(subtasks=posed, margin=margin, travel=travel, soft_deadlines=True)
        except Refusal as refusal:
            raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None

    def _solve(
        self, problem: Problem, progress: Progress, order: Sequence[Step], keep: bool
    ) -> Timeline:
        if self.config.algorithm_1:
            return _solve_one_window(problem, progress, self.config.effort)
        posed = {subtask.id for subtask in problem.subtasks}
        named = [(step.kind, step.subtask) for step in order if step.subtask in posed]
        old = retime(problem, progress, named) if named else None
        if keep and old and not (old.missed or old.overdue):
            return old
        return _steadier(scheduling.solve(problem, progress, effort=self.config.effort), old)

    def _pose(self, subtask: Subtask, resource: str | None) -> scheduling.Subtask:
        late = self.config.max_late if subtask.max_late is None else subtask.max_late
        return scheduling.Subtask(
            id=subtask.id,
            duration=subtask.duration,
            parallel=subtask.parallel,
            start_cost=self.config.start_cost if subtask.parallel else 0,
            recheck_cost=self.config.recheck_cost if subtask.parallel else 0,
            max_late=None if late == math.inf else late,
            after=subtask.after,
            resource=resource,
            not_before=subtask.not_before,
            deadline=subtask.deadline,
        )

    def travel(self, subtasks: Sequence[Subtask]) -> tuple[list[list[float]] | None, str]:
        """Return the seconds among the robot (index 0) and the subtasks, and their source."""
        return self._ways(subtasks)[:2]

    def _ways(
        self, subtasks: Sequence[Subtask]
    ) -> tuple[list[list[float]] | None, str, list[float]]:
        """As `travel`, and also the seconds from each subtask's target to its destination."""
        around = self.surroundings
        places = {
            target: around.place_for(target)
            for subtask in subtasks
            for target in subtask.objects
            if around and target.found
        }
        if not around or not places:
            return None, "none", [0.0] * len(subtasks)
        # Work with no place of its own is put where the robot is: at no place at all, it would
        # be a short cut between any two others.
        home = np.mean(list(places.values()), axis=0) if around.robot is None else around.robot
        times, source = around.travel_times(np.array([home, *places.values()]))
        index: dict[Target | None, int] = {target: i for i, target in enumerate(places, 1)}
        arrive = [index.get(subtask.target, 0) for subtask in subtasks]
        leave = [
            here if subtask.parallel else index.get(subtask.destination, here)
            for subtask, here in zip(subtasks, arrive, strict=True)
        ]
        travel = times[np.ix_([0, *leave], [0, *arrive])]
        legs = travel.diagonal()[1:].tolist()
        np.fill_diagonal(travel, 0)
        return travel.tolist(), source, legs

    def _doubts(self, chore: Subtask) -> Iterator[str]:
        """Yield a clause for each thing about the chore's objects that a person should know."""
        if chore.missing:
            yield chore.missing
        for target in chore.objects:
            if target.found and target.ambiguous:
                yield f'more than one object fits "{target.phrase}"'
            if target.found and self.surroundings:
                approach = self.surroundings.approach(target)
                if not (approach and approach.in_reach):
                    yield f'no known free floor is within reach of "{target.phrase}"'

    def _too_late(self, chore: Subtask, timeline: Timeline) -> str:
        deadline, late = chore.deadline or 0.0, timeline.overdue[chore.id]
        by, earliest = (spell_time(at, self.now) for at in (deadline, deadline + late))
        cannot = "I cannot" if timeline.optimal else "I found no way to"
        cannot += f' finish subtask {chore.id}, "{chore.text}", by {by}'
        return f"{cannot}: it could end at {earliest}, {spell_duration(late)} later"

    def _remarks(
        self,
        subtasks: Sequence[Subtask],
        timeline: Timeline,
        doubts: Mapping[int, Sequence[str]],
        source: str,
    ) -> Iterator[str]:
        for subtask in subtasks:
            name = f"Subtask {subtask.id}"
            if subtask.missing and self.searches:
                yield f"{name}: {subtask.missing}, so I will search and ask first."
            elif subtask.obstacle:
                yield f"{name} waits for a person: {subtask.obstacle}."
            for doubt in doubts.get(subtask.id, ()):
                if doubt != subtask.obstacle:
                    yield f"{name}: {doubt}."
            if late := timeline.overdue.get(subtask.id):
                yield f"{name} will miss its deadline by {spell_duration(late)}."
            elif limits := window(subtask, self.now):
                yield f"{name}: {', '.join(limits)}."
            if late := timeline.missed.get(subtask.id):
                yield f"{name} will be rechecked {spell_duration(late)} late."
        if source == "straight":
            yield "Some ways are unknown, and are timed as straight lines."


def _with_its_leg(chore: Subtask, seconds: float) -> Subtask:
    """The solver knows the way to a carry. The way from its pick to its place is work."""
    return replace(chore, duration=chore.duration + seconds) if chore.is_carry else chore


def _steadier(new: Timeline, old: Timeline | None) -> Timeline:
    """Return the old order, unless the new one is less late or much quicker."""

    def lateness(timeline: Timeline) -> tuple[float, ...]:
        return sum(timeline.missed.values()), len(timeline.overdue), sum(timeline.overdue.values())

    if old is None or lateness(old) > lateness(new):
        return new
    # With a start that is far off, every order ends at much the same time.
    idles_first = old.steps[0].begin > new.steps[0].end + _WORTH_A_CHANGE if new.steps else False
    if old.total > new.total + _WORTH_A_CHANGE or idles_first:
        return new
    optimal = new.optimal and old.total <= new.total
    return replace(old, optimal=optimal, lower_bound=min(new.lower_bound, old.total))


def _solve_one_window(problem: Problem, progress: Progress, effort: float) -> Timeline:
    """Leave the longest parallel subtask running, and have the robot stay with each other one."""
    parallel = [subtask for subtask in problem.subtasks if subtask.parallel]
    shorter = sorted(parallel, key=lambda subtask: -subtask.duration)[1:]
    attended = {subtask.id: subtask for subtask in shorter if subtask.id not in progress.running}
    stayed_with = tuple(subtask.id for subtask in shorter if subtask.id in progress.running)
    posed = []
    for subtask in problem.subtasks:
        if subtask.id in attended:
            whole = subtask.start_cost + subtask.duration + subtask.recheck_cost
            subtask = replace(subtask, parallel=False, duration=whole)
        if subtask.id not in progress.running:
            subtask = replace(subtask, after=(*subtask.after, *stayed_with))
        posed.append(subtask)
    timeline = scheduling.solve(replace(problem, subtasks=tuple(posed)), progress, effort=effort)
    steps = []
    for step in timeline.steps:
        if own := attended.get(step.subtask):
            steps.append(replace(step, kind=StepKind.START, end=step.begin + own.start_cost))
            step = replace(step, kind=StepKind.RECHECK, begin=step.end - own.recheck_cost)
        steps.append(step)
    return replace(timeline, steps=tuple(steps))


def same_object(one: Target, other: Target) -> bool:
    if one.found and other.found:
        return bool(box_iou(one.box, other.box) > _SAME_OBJECT)
    return one.phrase == other.phrase


def shared_objects(subtasks: Sequence[Subtask]) -> dict[int, str]:
    """Return a resource for each subtask that shares an object with another.

    Turning a thing off has none, so that it never waits for that thing's recheck.
    """
    users = [subtask for subtask in subtasks if subtask.verb != "switch_off"]
    uses = [(own.id, target) for own in users for target in own.objects if not target.area]
    groups = DisjointSet(subtask.id for subtask in users)
    for (first, one), (second, other) in combinations(uses, 2):
        if same_object(one, other):
            groups.merge(first, second)
    shared = [group for group in groups.subsets() if len(group) > 1]
    return {key: f"object {min(group)}" for group in shared for key in group}
