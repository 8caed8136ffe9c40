"""Poses grounded subtasks as a scheduling problem, and words the answer as a plan."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from pydantic import Field
from scipy.cluster.hierarchy import DisjointSet

from ors3d_ros import scheduling
from ors3d_ros.config import Config
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.plan import Plan, Step, Subtask, Target
from ors3d_ros.planning.surroundings import Surroundings
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scheduling import Problem, Progress, StepKind, Timeline
from ors3d_ros.scheduling.solver import retime
from ors3d_ros.sentences import describe, spell_duration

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

    def plan(
        self,
        subtasks: Sequence[Subtask],
        progress: Progress | None = None,
        *,
        order: Sequence[Step] = (),
        keep: bool = False,
        past: int = 0,
    ) -> Plan:
        """Return the quickest plan for the subtasks, of which `past` steps are done.

        `order` is an earlier plan's. It stays if it is about as good or, with `keep`, valid.
        """
        progress = progress or Progress()
        travel, source = self.travel(subtasks)
        resources = shared_objects(subtasks)
        try:
            posed = tuple(self._pose(subtask, resources.get(subtask.id)) for subtask in subtasks)
            problem = Problem(subtasks=posed, margin=self.config.margin, travel=travel)
        except Refusal as refusal:
            raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None
        if self.config.algorithm_1:
            timeline = _solve_one_window(problem, progress, self.config.effort)
        else:
            named = [(step.kind, step.subtask) for step in order]
            old = retime(problem, progress, named) if order else None
            if keep and old and not old.missed:
                timeline = old
            else:
                new = scheduling.solve(problem, progress, effort=self.config.effort)
                timeline = _steadier(new, old)
        sentences = describe(timeline.steps, subtasks, past)
        return Plan(
            subtasks=tuple(subtasks),
            steps=tuple(
                replace(step, text=sentence)
                for step, sentence in zip(timeline.steps, sentences, strict=True)
            ),
            total=timeline.total,
            sequential=problem.sequential,
            optimal=timeline.optimal,
            lower_bound=timeline.lower_bound,
            travel=source,
            message=" ".join(self._remarks(subtasks, timeline, source)),
        )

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
        )

    def travel(self, subtasks: Sequence[Subtask]) -> tuple[list[list[float]] | None, str]:
        """Return the seconds among the robot (index 0) and the subtasks, and their source."""
        around = self.surroundings
        places = {
            target: around.place_for(target)
            for subtask in subtasks
            for target in subtask.objects
            if around and target.found
        }
        if not around or not places:
            return None, "none"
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
        np.fill_diagonal(travel, 0)
        return travel.tolist(), source

    def _remarks(
        self, subtasks: Sequence[Subtask], timeline: Timeline, source: str
    ) -> Iterator[str]:
        for subtask in subtasks:
            name, target = f"Subtask {subtask.id}", subtask.target
            if subtask.obstacle:
                yield f"{name} waits for a person: {subtask.obstacle}."
            elif target and self.surroundings:
                if target.ambiguous:
                    yield f'{name}: more than one object fits "{target.phrase}".'
                if not ((approach := self.surroundings.approach(target)) and approach.in_reach):
                    yield f'{name}: no known free floor is within reach of "{target.phrase}".'
            if late := timeline.missed.get(subtask.id):
                yield f"{name} will be rechecked {spell_duration(late)} late."
        if source == "straight":
            yield "Some ways are unknown, and are timed as straight lines."


def _steadier(new: Timeline, old: Timeline | None) -> Timeline:
    if (
        old is None
        or sum(old.missed.values()) > sum(new.missed.values())
        or old.total > new.total + _WORTH_A_CHANGE
    ):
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


def shared_objects(subtasks: Sequence[Subtask]) -> dict[int, str]:
    """Return a resource for each subtask that shares an object with another."""
    uses = [(subtask.id, target) for subtask in subtasks for target in subtask.objects]
    groups = DisjointSet(subtask.id for subtask in subtasks)
    for (first, one), (second, other) in combinations(uses, 2):
        seen = one.found and other.found
        if box_iou(one.box, other.box) > _SAME_OBJECT if seen else one.phrase == other.phrase:
            groups.merge(first, second)
    shared = [group for group in groups.subsets() if len(group) > 1]
    return {key: f"object {min(group)}" for group in shared for key in group}
