"""Getting to a goal's target with Nav2, and giving way to anyone else who drives the robot."""

import uuid
from collections.abc import Mapping

from ors3d_ros.execution.commands import Ending
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase, Stage
from ors3d_ros.execution.procedures import Until
from ors3d_ros.planning.surroundings import Approach

_MOST_POSES, _LOOK_POSES = 4, 2  # that one try of a step drives to, and a look
_OURS = b"ors3".hex()  # how the id of each of our goals begins
# In seconds.
_BREATHER = 2.0  # between goals for a Nav2 that is not ready
_TF_LAG = 2.0  # that TF may take to show an arrival which Nav2 has reported
_STATUS_LAG = 0.5  # by which Nav2's list of goals may come after a goal's result

# Jazzy's error codes, from nav2_msgs' FollowPath, ComputePathToPose, Spin and BackUp.
_TF_ERRORS = (102, 202, 702, 712)
_ERRORS = {
    100: "its controller failed",
    101: "it has no such controller",
    103: "its path was not valid",
    104: "its controller ran out of patience",
    105: "the robot made no progress",
    106: "its controller found no safe way to move",
    107: "its controller timed out",
    200: "its planner failed",
    201: "it has no such planner",
    203: "the robot is off its map",
    204: "the goal is off its map",
    205: "the robot stands in an obstacle",
    206: "the goal lies in an obstacle",
    207: "its planner timed out",
    208: "there is no path to the goal",
    **dict.fromkeys((700, 701, 710, 711, 713), "its recovery failed"),
    **dict.fromkeys((703, 714), "its recovery would have hit something"),
    **dict.fromkeys(_TF_ERRORS, "TF does not say where the robot is"),
}


def new_id() -> str:
    """Return an id for a goal or an errand, which differs from any of an earlier process."""
    return _OURS + uuid.uuid4().hex[len(_OURS) :]


class Driving:
    def __init__(self, context: Context) -> None:
        self._context, self._work = context, context.work
        self._others: set[str] | None = None  # the goals at Nav2 that are not ours
        self.operator_drives = False

    def next_approach(self, goal: Goal) -> Approach | None:
        job = self._work.jobs[goal.step.subtask]
        target = self._work.leg(goal).target
        found = self._context.site.surroundings.approaches(target) if target else []
        # Where the start worked from will do for the recheck, even if the scene has been lost.
        # So will the place of the last try, from which the target is known to be in reach.
        again = job.on or (
            job.failures and target and self._context.site.surroundings.reaches(target)
        )
        poses = [job.stand, *found] if job.stand and again and not goal.spot else found
        most = _LOOK_POSES if goal.stage is Stage.LOOK else _MOST_POSES
        fresh = (pose for pose in poses if not any(map(pose.near, goal.tried)))
        return next(fresh, None) if len(goal.tried) < most else None

    def in_place(self, goal: Goal) -> bool:
        """Return whether the robot can work at the goal's target from where TF has it."""
        if self._work.goal is not goal:
            return False
        target = None if goal.stage is Stage.LOOK else self._work.leg(goal).target
        return not target or self._context.site.surroundings.reaches(target)

    async def after_drive(self, goal: Goal, ending: Ending) -> None:
        if ending.succeeded:
            arrived = await Until(lambda: self.in_place(goal), _TF_LAG)
            goal.phase, goal.stalled = Phase.WAITING if arrived else Phase.READY, False
            goal.trouble = "TF has the robot out of reach"
            return
        goal.trouble = ending.message
        if code := ending.error_code:
            goal.trouble = f"Nav2 gave up, as {_ERRORS.get(code, 'it failed')}: error {code}"
        # A goal that pre-empts ours ends it as a plain abort.
        await Until(seconds=_STATUS_LAG)
        if self._work.goal is goal and (ending.not_ready or code in _TF_ERRORS):
            await self._wait_for_nav2(goal)
        else:
            goal.phase, goal.stalled = Phase.READY, False

    def saw_goals(self, goals: Mapping[str, bool]) -> None:
        """Take Nav2's list of goals, which says of each id whether it is under way."""
        others = {key for key in goals if not key.startswith(_OURS) and key != self._work.errand}
        new = self._others is not None and others - self._others
        was_driving, self._others = self.operator_drives, others
        self.operator_drives = any(goals[key] for key in others)
        goal = self._work.goal
        if (new or self.operator_drives) and goal and goal.phase is Phase.DRIVING:
            self._give_way()
        if self.operator_drives and not was_driving:
            self._context.procedures.start(self._keep_out_of_the_way())

    async def _wait_for_nav2(self, goal: Goal) -> None:
        """Send the same pose again and again, until one of the drives lasts."""
        if not goal.stalled:
            waiting = f"Nav2 is not ready ({goal.trouble}), so I wait for it."
            self._context.announce(waiting, urgent=True)
        goal.stalled, goal.tried = True, goal.tried[:-1]
        await Until(seconds=_BREATHER)
        goal.phase = Phase.READY
        await Until(lambda: goal.errand or self._work.goal is not goal)
        if not await Until(lambda: not goal.errand, 2 * _BREATHER):
            goal.stalled = False

    async def _keep_out_of_the_way(self) -> None:
        """A skill may use Nav2 itself, so this leaves a step that is being worked on alone."""

        def needs_the_base() -> bool:
            goal = self._work.goal
            return bool(goal and goal.phase is not Phase.WORKING and not self._work.paused)

        while self.operator_drives:
            await Until(lambda: not self.operator_drives or needs_the_base())
            if not await Until(lambda: not self.operator_drives, _STATUS_LAG) and needs_the_base():
                self._give_way()

    def _give_way(self) -> None:
        if not self._work.paused:
            self._work.paused = True
            why = "Someone else has sent Nav2 a goal, so I have given way and am paused."
            self._context.announce(f"{why} The timers go on.", urgent=True)
