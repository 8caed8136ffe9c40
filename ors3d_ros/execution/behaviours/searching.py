"""Goes to look: for a thing that is not found, and at the parts of a home that are not mapped."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.driving import new_id
from ors3d_ros.execution.behaviours.looking import ground_again
from ors3d_ros.execution.commands import Places
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.finding import Finding
from ors3d_ros.execution.goal import Goal, Stage
from ors3d_ros.execution.job import HOME, Job, Result
from ors3d_ros.execution.procedures import Until
from ors3d_ros.execution.replanning import time_goal
from ors3d_ros.plan import Reference, Step, Subtask, Target
from ors3d_ros.planning.frontiers import find_frontiers
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import listed

UNMAPPED = "a part that I had not mapped"
_LOOK_TIME = 15.0  # seconds
_COVERED, _VISITED = 0.35, 0.7  # metres round a surface, and a frontier, that one visit sees to
_WORTH_ASKING = 0.25  # a doubt's score, from which it is asked about before surfaces are searched
_USUAL = 0.3  # a place's score, under which it is not searched for a thing that may not exist
_ENCODING = 60  # tries, a second apart, while the grant node catches up with new views


class Searching:
    def __init__(self, context: Context) -> None:
        self._context, self._work, self._config = context, context.work, context.config
        self._places: dict[Finding, list[Target] | None] = {}  # None: they are asked for

    def next_look(self, step: Step | None) -> Goal | None:
        """Return a look that should go before `step`, and that leaves time for every recheck."""
        alive = {own for job in self._work.jobs.values() for own in job.findings.values()}
        self._places = {key: own for key, own in self._places.items() if key in alive}
        for job, role in self._sought():
            if self._goes_before(job, step) and (place := self._next_place(job, role)):
                goal = self._goal(job, role, place)
                if goal.end + self._context.schedule.margin <= goal.leave_by:
                    return goal
        return None

    @property
    def is_pending(self) -> bool:
        return any(self._sought())

    def _sought(self) -> Iterator[tuple[Job, str]]:
        work, now = self._work, self._context.now
        explorers = [job for job in work.jobs.values() if job.explores and work.is_ready(job, now)]
        yield from ((job, HOME) for job in explorers)
        missing = work.objects_ahead() if self._config.searches and not explorers else ()
        for job, role, target in sorted(
            missing, key=lambda own: own[0].subtask.deadline or math.inf
        ):
            finding = job.findings.get(role, Finding())
            soon = now >= job.subtask.not_before - self._config.search_time
            waits = (
                finding.exhausted is not None
                or job.asking
                or job.astray
                or self._context.is_thinking(job)
            )
            if not (target.found or waits) and soon:
                yield job, role

    def _goes_before(self, job: Job, step: Step | None) -> bool:
        """Appliances are started first, so that the search fills their time."""
        if step is None or step.kind is StepKind.RECHECK:
            return not self._work.urgent
        other = self._work.jobs[step.subtask].subtask
        pressing = job.explores or job.subtask.deadline is not None
        hands_on = step.kind is StepKind.DO and other.verb != "switch_off"
        return pressing and hands_on and other.deadline is None

    def _next_place(self, job: Job, role: str) -> Target | None:
        """Return None while an answer is awaited, or after ending the search."""
        finding, target = job.finding(role), job.object(role)
        effort = self._config.explore_time if role == HOME else self._config.search_time
        places: list[Target] = []
        if target and finding.last_seen:
            return replace(finding.last_seen, phrase="where I last saw it", found=True, stand=None)
        if target and target.small and not (job.subtask.among and role == "target"):
            if (known := self._known_places(job, role)) is None:
                return None
            places = [place for place in known if self._is_open(place, job, finding)]
        leads = any(place.small for place in places)
        if not leads and self._may_ask(job, finding, _WORTH_ASKING):
            finding.asking = self._work.stale = True
            return None
        unnamed = target and target.area and not getattr(job.subtask, f"{role}_reference")
        if not (places or job.subtask.among or unnamed):
            places = [own for own in self._frontiers(finding) if own.stand]
        if places and finding.spent < effort:
            return self._best(places)
        self._end(job, role, finding)
        return None

    def _is_open(self, place: Target, job: Job, finding: Finding) -> bool:
        if place.small and (not finding.is_new(place) or self._work.claims(place, job)):
            return False
        if job.subtask.all and place.score < _USUAL:
            return False
        return _far_from(place, [*finding.looked, *finding.unreached], _COVERED)

    def _may_ask(self, job: Job, finding: Finding, least: float) -> bool:
        several = job.subtask.all or job.subtask.among
        doubted = any(doubt.target.score >= least for doubt in finding.doubts)
        return self._config.ask and doubted and not several

    def _frontiers(self, finding: Finding) -> list[Target]:
        site = self._context.site
        around = site.surroundings
        found = (
            []
            if around.robot is None
            else find_frontiers(site.room.floor, around.floor, around.robot)
        )
        places = (
            Target(UNMAPPED, True, 1.0, one.middle * 2, stand=one.stand, area=True) for one in found
        )
        visited = [own for own in (*finding.looked, *finding.unreached) if own.area]
        return [place for place in places if _far_from(place, visited, _VISITED)]

    def _best(self, places: Sequence[Target]) -> Target:
        """Return the place that is likeliest for the time that it takes."""
        around = self._context.site.surroundings
        stops = [place.stand[:2] if place.stand else place.centre[:2] for place in places]
        robot = stops[0] if around.robot is None else around.robot
        seconds = around.travel_times(np.array([robot, *stops]))[0][0, 1:] + _LOOK_TIME
        return places[int(np.argmax([place.score for place in places] / seconds))]

    def _goal(self, job: Job, role: str, place: Target) -> Goal:
        words = job.subtask.words_for(role) if role != HOME else ""
        text = f'I will look for "{words}": {place.phrase}.' if words else "I will explore further."
        step = Step(StepKind.DO, job.id, 0.0, _LOOK_TIME, text)
        goal = Goal(new_id(), step, _LOOK_TIME, stage=Stage.LOOK, role=role, spot=place)
        time_goal(self._work, goal, self._context.planner(), self._context.now)
        return goal

    def _known_places(self, job: Job, role: str) -> list[Target] | None:
        if (finding := job.finding(role)) not in self._places:
            self._places[finding] = None
            self._context.procedures.start(self._ask_for_places(finding, job.reference(role)))
        return self._places[finding]

    async def _ask_for_places(self, finding: Finding, reference: Reference) -> None:
        places = []
        with self._context.thinking(), suppress(Refusal):
            places = [replace(c.target, phrase=c.words) for c in await Places(reference)]
        self._places[finding] = places

    def _end(self, job: Job, role: str, finding: Finding) -> None:
        work, mapped = self._work, sum(place.area for place in finding.looked)
        work.stale = True
        if role == HOME:
            self._end_exploring(job, finding)
        elif mapped > finding.regrounded:
            finding.regrounded = mapped
            self._context.procedures.start(self._ground_again([(job, role)]))
        elif self._may_ask(job, finding, 0.0):
            finding.asking = True
        elif job.subtask.all and role == "target":
            self._end_gathering(job, finding)
        elif finding.looked or finding.unreached:
            why = f'I could not find "{job.subtask.words_for(role)}". {_account(finding)}'
            job.give_up_finding(role, why)
            self._context.announce(f"I give up on {job.name}: {why}.", urgent=True)
        else:
            finding.exhausted = self._context.now

    def _end_gathering(self, job: Job, finding: Finding) -> None:
        subtask = job.subtask
        others = [own for own in self._work.jobs.values() if own.subtask.text == subtask.text]
        count = job.gathered + sum(own.result is Result.DONE for own in others)
        if finding.spent >= self._config.search_time:
            ran_out = f"I moved {count}, and my time to search for more ran out."
            job.give_up_finding("target", f"{ran_out} {_account(finding)}")
        elif count:
            job.close(Result.DONE, f"I moved {count}, and found no more. {_account(finding)}")
        else:
            job.give_up_finding("target", f"I found none to move. {_account(finding)}")

    def _end_exploring(self, job: Job, finding: Finding) -> None:
        floor, left = self._context.site.room.floor.occupancy, self._frontiers(finding)
        said = (
            f"I have mapped {np.count_nonzero(floor.values == 0) * floor.cell**2:.0f} square metres"
        )
        barred = [*finding.unreached, *(place for place in left if not place.stand)]
        near = dict.fromkeys(f"({place.centre[0]:.0f}, {place.centre[1]:.0f})" for place in barred)
        said += f", and could not reach what lies beyond {listed(list(near))}" if near else ""
        if any(place.stand for place in left):
            job.close(Result.FAILED, f"{said}. My time for exploring ran out before I saw it all")
        else:
            job.close(Result.DONE, said)
        missing = [
            (own, role) for own, role, target in self._work.objects_ahead() if not target.found
        ]
        self._context.procedures.start(self._ground_again(missing))

    async def _ground_again(self, missing: Sequence[tuple[Job, str]]) -> None:
        """Ask the scene, which has grown."""
        with self._context.thinking():
            for job, role in missing:
                self._places.pop(job.finding(role), None)
                for _ in range(_ENCODING):
                    with suppress(Refusal):
                        self._take(job, role, await ground_again(self._context, job, role))
                        break
                    await Until(seconds=1.0)

    def _take(self, job: Job, role: str, target: Target | None) -> None:
        old, finding = job.object(role), job.finding(role)
        if not (target and old) or old.found or old.taught or job.subtask.all:
            return
        if finding.is_new(target) and _far_from(target, finding.looked, _COVERED):
            job.subtask, finding.weighed = job.subtask.with_object(role, target), False
            self._work.stale = True


def the_rest_of(share: Subtask) -> Subtask:
    """Return a subtask for whatever else "all the cups" fits, given the one for one cup."""
    assert share.target
    name, words = share.target.phrase, share.among
    return replace(
        share,
        id=1,
        action=share.action.replace(name, f"the rest of {words}"),
        target=Target(
            f"another {name.removeprefix('the ').rstrip(' 0123456789')}",
            False,
            0.0,
            (0.0,) * 6,
            small=True,
        ),
        target_reference=Reference(words),
        all=True,
        among="",
        after=(),
        deadline=None,
    )


def _far_from(place: Target, others: Sequence[Target], metres: float) -> bool:
    return all(np.linalg.norm(place.centre - other.centre) > metres for other in others)


def _account(finding: Finding) -> str:
    looked, unreached = (
        listed(list(dict.fromkeys(place.phrase for place in places)))
        for places in (finding.looked, finding.unreached)
    )
    account = f"I looked at {looked}" if looked else "I had nowhere to look"
    return f"{account}, and could not reach {unreached}" if unreached else account
