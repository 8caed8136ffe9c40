"""The library's front door: a scene and some words in, a plan out. It needs no ROS."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm
from tzlocal import get_localzone

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.finding.contents import contents_of, photograph_of
from ors3d_ros.finding.finder import Finder
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.views import OnProgress, ViewCache
from ors3d_ros.grant.grounder.head import target_at
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Contents, Mention, Plan, Progress, Reply, Request, Subtask, Target
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings
from ors3d_ros.planning.taught_names import named, with_names, with_speaker
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor import Floor
from ors3d_ros.talk.every import one_for_each
from ors3d_ros.talk.talker import Talker

if TYPE_CHECKING:  # their libraries are large, and most robots move no boxes
    from ors3d_ros.rearrange.planner import BoxPlanner, OutOfReach
    from ors3d_ros.rearrange.survey import Survey

__all__ = ["Agent", "GrantConfig", "RobotConfig", "ScheduleConfig"]

# With no scene the robot is nowhere in particular, and the problem is the paper's.
_WITHOUT_A_SCENE = {"start_cost": 0.0, "recheck_cost": 0.0, "margin": 0.0}
_A_QUESTION = "I find no chore in the task: it is a question, which `ors3d ask` takes"
_NO_WORK_IN_HAND = "I find no chore in the task: it is about work in hand, and here there is none"
_ENDS_WORK = ("skip", "finished", "instead")


class Agent:
    """Methods raise `ors3d_ros.errors.Refusal` for input that they cannot serve."""

    def __init__(
        self,
        grant: GrantConfig | None = None,
        schedule: ScheduleConfig | None = None,
        robot: RobotConfig | None = None,
    ) -> None:
        self._grant = Grant(grant or GrantConfig())
        self.device = self._grant.device
        self.talker = Talker(self._grant)
        self._survey: tuple[Scene, Survey] | None = None
        self._schedule, self._robot = schedule or ScheduleConfig(), robot or RobotConfig()
        self._queries: SceneQueries | None = None
        self._finder: Finder | None = None
        self._names: Sequence[Name] = ()
        stated = self._schedule.model_dump(exclude_unset=True)
        self._planner = Planner(ScheduleConfig(**{**_WITHOUT_A_SCENE, **stated}))

    def observe(self, scene: Scene) -> None:
        """Take in the scene that later calls are about: its objects, its names and its floor."""
        self.talker.forget()
        self._queries = None
        with tqdm(desc="Encoding the scene", unit="view", leave=False, disable=None) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            self.encode(scene, show)
        self.learn(scene.names)
        size = self._robot.robot_radius, self._robot.robot_height
        floor = Floor.of_scene(scene.points, scene.viewpoints, *size)
        place = None if scene.camera is None else scene.camera[:2]
        self._planner = Planner(self._schedule, Surroundings(self._robot, floor, place))

    def learn(self, names: Sequence[Name]) -> None:
        """Take the names that people have given to objects and rooms."""
        self._names = names
        if self._queries:
            self._queries.rooms.teach(names)

    def plan(self, task: str | Sequence[Subtask], now: datetime | None = None) -> Plan:
        """Read the task and judge its types, find its targets, then solve and describe it."""
        request = self.read(task, now)
        if not request.subtasks:
            asks = any(instruction.kind == "question" for instruction in request.instructions)
            raise Refusal(_A_QUESTION if asks else _NO_WORK_IN_HAND, ErrorCode.INVALID_TASK)
        subtasks = self.find_targets(request.subtasks, typed=not isinstance(task, str))
        # Work that is skipped, finished or replaced is not in a new plan in any case.
        ignored = [own for own in request.instructions if own.kind not in _ENDS_WORK]
        unread = [own.phrase or own.kind.replace("_", " ") for own in ignored]
        return self.schedule(subtasks, [*request.unread, *unread], now)

    def read(self, task: str | Sequence[Subtask], now: datetime | None = None) -> Request:
        """Return what was asked, with no targets yet. Times of day are read against `now`."""
        return self._grant.read(task, now)

    def find_targets(self, subtasks: Sequence[Subtask], *, typed: bool = False) -> list[Subtask]:
        """Ground the subtasks' references. Free decoding may change their types, unless `typed`."""
        grounded = self._grant.ground(subtasks, self._queries, typed)
        return one_for_each(grounded, self.ground_all) if self._queries else grounded

    def schedule(
        self, subtasks: Sequence[Subtask], unread: Sequence[str] = (), now: datetime | None = None
    ) -> Plan:
        planner = replace(self._planner, now=now or datetime.now(get_localzone()))
        if self._queries and (around := planner.surroundings):
            points = self._queries.scene.points
            subtasks = [with_speaker(with_names(s, self._names, points), around) for s in subtasks]
        return planner.plan(subtasks, unread=unread)

    def ground(self, description: str) -> list[Target]:
        """Return the best guess at the object meant, and after it any that fit as well."""
        queries = self.queries
        if taught := named(description, self._names, queries.scene.points):
            return [taught]
        return self._grant.find(description, queries)

    def ground_all(self, description: str) -> list[Mention]:
        """Return every object that fits, which may be none."""
        return self.talker.find_all(description, self.queries, self._names)

    def point_at(self, point: Sequence[float], phrase: str = "") -> Target:
        """Return the object at `point`. Its `phrase` helps to tell a part from the whole."""
        return target_at(self.queries, point, phrase)

    def contents(self) -> Contents:
        """Return the scene's objects, each once, and its rooms."""
        return contents_of(self.talker.inventory(self.queries))

    def photograph(self, box: Sequence[float], width: float = 0.0) -> tuple[bytes, np.ndarray]:
        """Return a JPEG of what is in a box, and a (rows, columns, 3) grid of its points."""
        return photograph_of(self.queries, np.array(box, float), width)

    def ask(
        self, question: str, *, point: Sequence[float] | None = None, object_id: int | None = None
    ) -> Reply:
        """Answer a question, which may follow up the last. "This" is at `point` or `object_id`."""
        reply, subtasks = self.talker.ask(
            question, self.queries, point=point, object_id=object_id, names=self._names
        )
        return replace(reply, plan=self.schedule(subtasks)) if subtasks else reply

    def rearrange(self, goal: str, scene: Scene, out_of_reach: "OutOfReach" = ()) -> Progress:
        """Return the next move of a box. It takes a scene, since each move needs a new look."""
        from ors3d_ros.rearrange.survey import Survey

        if self._survey is None or self._survey[0] is not scene:
            self._survey = scene, Survey.of(scene)
        return self.box_planner.next_move(goal, self._survey[1], out_of_reach)

    def load(self) -> ViewCache | None:
        """Load the models now, and return the encoder's cache of views if it keeps one."""
        return self._grant.load()

    def encode(self, scene: Scene, progress: OnProgress, seen_at: Mapping[str, float] = {}) -> None:
        """Take in a later state of the same scene, with the times of its keyframes if known.

        Objects that nothing new shows stay as they are. Ids and conversations go on.
        """
        self.take(self._grant.encode(scene, progress, self._queries), seen_at)

    def take(self, queries: SceneQueries, seen_at: Mapping[str, float] = {}) -> None:
        """Take a state of the scene that has been encoded already."""
        queries.rooms.teach(self._names)
        self.talker.inventory(queries, seen_at)
        self._queries = queries

    @cached_property
    def box_planner(self) -> "BoxPlanner":
        from ors3d_ros.rearrange.planner import BoxPlanner

        return BoxPlanner(self._grant)

    @property
    def finder(self) -> Finder:
        """What a mission asks while it looks for an object."""
        room = self.talker.inventory(self.queries)
        if not self._finder or self._finder.room is not room:
            self._finder = Finder(self._grant, room)
        return self._finder

    @property
    def queries(self) -> SceneQueries:
        if self._queries is None:
            raise Refusal("there is no scene to look in: call observe first", ErrorCode.NO_SCENE)
        return self._queries
