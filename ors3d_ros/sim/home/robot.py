"""The simulated robot: a base, a pan-tilt RGB-D camera and an arm, by kinematics alone."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.camera import look_at, pinhole
from ors3d_ros.sim.home import skills
from ors3d_ros.sim.home.skills import CannotBeDone, Skill
from ors3d_ros.sim.home.terrain import BODY_HEIGHT, BODY_RADIUS, Terrain
from ors3d_ros.sim.home.world import Item, World
from ors3d_ros.sim.renderer import Rendering
from ors3d_ros.sim.sensor import Sensor
from ors3d_ros.sim.shape import turn

IMAGE = 640, 480
INTRINSICS = pinhole(IMAGE, 69)
SPEED = 0.35  # metres a second
_TILTS, _AHEAD = np.radians([-75, 20]), math.radians(-25)
_TURNING, _LETTING_GO = 3.0, 4.0  # seconds at the end of a drive, and to break a skill off
_RECOVERY = 30.0  # seconds for which Nav2 looks for a way before it gives up
_GOAL_TOLERANCE = 0.5  # metres by which Nav2 quietly moves a goal out of an obstacle
_NO_PROGRESS, _NO_PATH = 105, 208  # Nav2's error codes


@dataclass(frozen=True)
class Flaws:
    """The chances that a drive or a skill fails, and that a pick closes on nothing unnoticed."""

    drive: float = 0.05
    skill: float = 0.04
    slip: float = 0.03


class Outcome(NamedTuple):
    succeeded: bool
    message: str = ""
    error_code: int = 0


@dataclass
class _Drive:
    goal: np.ndarray  # x, y and yaw
    fails_after: float  # metres
    way: np.ndarray | None = None  # (N, 2) places that are still ahead
    terrain: Terrain | None = None  # on which the way was found
    waited: float = 0.0  # seconds without a way, or turning at its end


@dataclass
class _Work:
    skill: Skill
    item: Item | None
    began: float
    ends: float
    outcome: Outcome
    takes_effect: bool = False


class Robot:
    """It has one drive or one skill at a time, whose outcome `advance` returns."""

    def __init__(
        self, world: World, pose: np.ndarray, rng: np.random.Generator, flaws: Flaws | None = None
    ) -> None:
        self.world, self.pose = world, np.array(pose, float)  # x, y and yaw, as they really are
        self.trail = [self.pose[:2].copy()]
        self._flaws, (self._luck, self._noise) = flaws or Flaws(), rng.spawn(2)
        self._sensor = Sensor(self._noise)
        self._odometry, self._error = np.zeros(3), np.zeros(3)
        self._pan, self._tilt = 0.0, _AHEAD
        self._job: _Drive | _Work | None = None
        self._last_view: tuple[bytes, Rendering] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def drives(self) -> bool:
        return isinstance(self._job, _Drive)

    @property
    def next_change(self) -> float:
        """The time up to which nothing about the robot changes."""
        if isinstance(self._job, _Work):
            return self._job.ends
        return self.world.now + 2.0 if self._job else math.inf

    @property
    def base(self) -> np.ndarray:
        """(4, 4): base_link in the map, as localisation has it."""
        return _matrix(self.pose + self._error, self.world.terrain.height)

    @property
    def odom(self) -> np.ndarray:
        """(4, 4): the odometry frame in the map, which moves as the odometry drifts."""
        return self.base @ np.linalg.inv(_matrix(self._odometry, 0.0))

    @property
    def head(self) -> np.ndarray:
        """(4, 4): the camera's optical frame in base_link."""
        eye = np.array([0, 0, BODY_HEIGHT])
        return look_at(eye, eye + turn(self._pan) @ [1, 0, math.tan(self._tilt)])

    def place_at(self, pose: np.ndarray) -> None:
        """Be there at once. The odometry comes along, or the map would seem to have jumped."""
        self._odometry += turn(self._odometry[2] - self.pose[2]) @ (pose - self.pose)
        self.pose = pose

    def aim(self, point: np.ndarray) -> None:
        x, y, z = np.linalg.solve(self.base, [*point, 1])[:3]
        self._pan = math.atan2(y, x)
        self._tilt = float(np.clip(math.atan2(z - BODY_HEIGHT, math.hypot(x, y)), *_TILTS))

    def photograph(self) -> Frame:
        """Return a frame with a real camera's flaws, posed as TF would pose it."""
        true = _matrix(self.pose, self.world.terrain.height) @ self.head
        state = [true, self.world.terrain.blocked.values, *(i.shift for i in self.world.loose)]
        key = b"".join(part.tobytes() for part in state)
        if not self._last_view or self._last_view[0] != key:
            self._last_view = key, self.world.render(true, INTRINSICS, IMAGE)
        ideal, sensor = self._last_view[1], self._sensor
        pose = sensor.pose(self.base @ self.head)
        return Frame(sensor.color(ideal), sensor.depth(ideal), INTRINSICS, pose)

    def drive(self, goal: np.ndarray) -> None:
        """Set out for an x, y and yaw. To do so while the arm is out is a collision."""
        self.world.collisions += isinstance(self._job, _Work)
        fails = self._luck.random() < self._flaws.drive
        stop = np.asarray(goal) + self._luck.normal(0, 0.03, 3)  # within Nav2's goal tolerance
        self._job = _Drive(stop, self._luck.uniform(0, 3) if fails else math.inf)
        self._pan, self._tilt = 0.0, _AHEAD

    def perform(self, skill: Skill) -> None:
        """Begin a skill. To do so while the base is moving is a collision."""
        self.world.collisions += self._job is not None
        now, luck = self.world.now, self._luck
        seconds = skill.seconds * luck.lognormal(0, 0.08)
        try:
            item = skills.subject_of(skill, self.world, self.pose)
        except CannotBeDone as cause:
            self._job = _Work(skill, None, now, now + _LETTING_GO, Outcome(False, str(cause)))
            return
        if luck.random() < self._flaws.skill:
            failure = Outcome(False, "the arm did not manage it")
            self._job = _Work(skill, item, now, now + seconds * luck.random(), failure)
        else:
            slips = skill.stage == "pick" and luck.random() < self._flaws.slip
            self._job = _Work(skill, item, now, now + seconds, Outcome(True), not slips)

    def cancel(self) -> None:
        if isinstance(job := self._job, _Drive):
            job.fails_after = 0.0
        elif job and job.ends > self.world.now + _LETTING_GO:
            job.ends, job.takes_effect = self.world.now + _LETTING_GO, False
            job.outcome = Outcome(False, "it was cancelled")

    def advance(self, to: float) -> Outcome | None:
        """Move the world's time on, and return how the drive or skill ended if it has."""
        job, world, outcome = self._job, self.world, None
        seconds, world.now = to - world.now, to
        if isinstance(job, _Drive):
            outcome = self._roll(job, seconds)
        elif job and to >= job.ends:
            outcome = job.outcome
            skills.work_on(job.skill, job.item, job.ends - job.began)
            if job.takes_effect and job.item and job.item.holder == skills.PERSON:
                outcome = Outcome(False, "someone has taken it")
            elif job.takes_effect:
                skills.complete(job.skill, job.item, world, self.pose, job.began)
        if outcome:
            self._job = None
        return outcome

    def _roll(self, drive: _Drive, seconds: float) -> Outcome | None:
        if drive.fails_after <= 0:
            return Outcome(False, error_code=_NO_PROGRESS)
        if drive.terrain is not self.world.terrain:
            drive.terrain, drive.waited = self.world.terrain, 0.0
            drive.way = drive.terrain.path(self.pose[:2], drive.goal[:2], _GOAL_TOLERANCE)
        if drive.way is None:
            drive.waited += seconds
            return Outcome(False, error_code=_NO_PATH) if drive.waited >= _RECOVERY else None
        along = np.append(0, np.linalg.norm(np.diff(drive.way, axis=0), axis=1).cumsum())
        metres = min(seconds * SPEED, along[-1])
        here = np.array([np.interp(metres, along, axis) for axis in drive.way.T])
        passed, drive.way = drive.way[along <= metres], np.vstack([here, drive.way[along > metres]])
        drive.fails_after -= metres
        drive.waited += seconds - metres / SPEED
        x, y = drive.way[:8][-1] - here
        self._move_to(here, math.atan2(y, x) if len(drive.way) > 1 else drive.goal[2], passed)
        return Outcome(True) if len(drive.way) == 1 and drive.waited >= _TURNING else None

    def _move_to(self, place: np.ndarray, yaw: float, passed: np.ndarray) -> None:
        gaps = self.world.terrain.clearance.at(np.vstack([passed, place]), 0)
        self.world.collisions += bool(gaps.min() < BODY_RADIUS)
        step = turn(-self.pose[2]) @ np.append(place - self.pose[:2], yaw - self.pose[2])
        slip = self._noise.normal(0, math.sqrt(np.hypot(*step[:2])) * np.array([5, 5, 1]) / 1000)
        self._odometry += turn(self._odometry[2]) @ (step + slip)
        self._error = 0.8 * self._error + self._noise.normal(0, [0.003, 0.003, 0.001])
        self.pose = np.append(place, yaw)
        self.trail += [*passed, place]


def _matrix(pose: np.ndarray, height: float) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn(pose[2]), [pose[0], pose[1], height]
    return matrix
