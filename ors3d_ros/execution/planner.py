"""Poses grounded subtasks as a scheduling problem, and words the answer as a plan."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from pydantic import Field
from scipy.cluster.hierarchy import DisjointSet

from ors3d_ros import scheduling
from ors3d_ros.config import Config
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.surroundings import Surroundings
from ors3d_ros.plan import Plan, Step, Subtask, Target
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.sentences import describe, spell_duration

_SAME_OBJECT = 0.4  # box IoU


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


@dataclass(frozen=True)
class Planner:
    config: ScheduleConfig
    surroundings: Surroundings | None = None

    def plan(
        self, subtasks: Sequence[Subtask], progress: scheduling.Progress | None = None
    ) -> Plan:
        travel, source = self._travel(subtasks)
        resources = _shared_objects(subtasks)
        try:
            problem = scheduling.Problem(
                subtasks=tuple(self._pose(it, resources.get(it.id)) for it in subtasks),
                margin=self.config.margin,
                travel=travel,
            )
        except Refusal as refusal:
            raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None
        timeline = scheduling.solve(
            problem, progress or scheduling.Progress(), effort=self.config.effort
        )
        sentences = describe(timeline.steps, subtasks)
        return Plan(
            subtasks=tuple(subtasks),
            steps=tuple(
                Step(step.kind, step.subtask, step.begin, step.end, sentence)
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

    def _travel(self, subtasks: Sequence[Subtask]) -> tuple[list[list[float]] | None, str]:
        around = self.surroundings
        places = {
            target: around.place_for(target)
            for subtask in subtasks
            for target in (subtask.target, subtask.destination)
            if around and target and target.found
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
        self, subtasks: Sequence[Subtask], timeline: scheduling.Timeline, source: str
    ) -> Iterator[str]:
        for subtask in subtasks:
            name, target = f"Subtask {subtask.id}", subtask.target
            if subtask.obstacle:
                yield f"{name} gets no goal: {subtask.obstacle}."
            elif target and self.surroundings:
                if target.ambiguous:
                    yield f'{name}: more than one object fits "{target.phrase}".'
                if not ((approach := self.surroundings.approach(target)) and approach.in_reach):
                    yield f'{name}: no known free floor is within reach of "{target.phrase}".'
            if late := timeline.missed.get(subtask.id):
                yield f"{name} will be rechecked {spell_duration(late)} late."
        if source == "straight":
            yield "Some ways are unknown, and are timed as straight lines."


def _shared_objects(subtasks: Sequence[Subtask]) -> dict[int, str]:
    """A resource for each subtask that shares an object with another."""
    uses = [(it.id, target) for it in subtasks for target in (it.target, it.destination) if target]
    groups = DisjointSet(subtask.id for subtask in subtasks)
    for (first, one), (second, other) in combinations(uses, 2):
        seen = one.found and other.found
        if box_iou(one.box, other.box) > _SAME_OBJECT if seen else one.phrase == other.phrase:
            groups.merge(first, second)
    return {
        it: f"object {min(group)}" for group in groups.subsets() if len(group) > 1 for it in group
    }
