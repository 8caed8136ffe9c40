"""The library's front door: a scene and some words in, a plan out. It needs no ROS."""

from collections.abc import Sequence
from dataclasses import replace

from tqdm import tqdm

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Mention, Plan, Progress, Reply, Subtask, Target
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings
from ors3d_ros.planning.taught_names import named, with_names
from ors3d_ros.rearrange.planner import BoxPlanner
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor import Floor
from ors3d_ros.talk.talker import Talker

# With no scene the robot is nowhere in particular, and the problem is the paper's.
_WITHOUT_A_SCENE = {"start_cost": 0.0, "recheck_cost": 0.0, "margin": 0.0}


class Agent:
    """Methods raise `ors3d_ros.errors.Refusal` for input that they cannot serve."""

    def __init__(
        self,
        grant: GrantConfig | None = None,
        schedule: ScheduleConfig | None = None,
        robot: RobotConfig | None = None,
    ) -> None:
        self._grant = Grant(grant or GrantConfig())
        self._talker = Talker(self._grant)
        self._boxes = BoxPlanner(self._grant)
        self._survey: tuple[Scene, Survey] | None = None
        self._schedule, self._robot = schedule or ScheduleConfig(), robot or RobotConfig()
        self._queries: SceneQueries | None = None
        self._names: Sequence[Name] = ()
        stated = self._schedule.model_dump(exclude_unset=True)
        self._planner = Planner(ScheduleConfig(**{**_WITHOUT_A_SCENE, **stated}))

    def observe(self, scene: Scene) -> None:
        """Encodes the scene that later calls are about."""
        with tqdm(desc="Encoding the scene", unit="view", leave=False, disable=None) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            self._queries = self._grant.encoder.encode(scene, show)
        self._names = scene.names
        self._talker.forget()
        size = self._robot.robot_radius, self._robot.robot_height
        floor = Floor.of_scene(scene.points, scene.viewpoints, *size)
        place = None if scene.camera is None else scene.camera[:2]
        self._planner = Planner(self._schedule, Surroundings(self._robot, floor, place))

    def plan(self, task: str | Sequence[Subtask]) -> Plan:
        """Reads the task and judges its types, grounds it, then solves and describes it."""
        request = self._grant.read(task)
        subtasks = self._grant.ground(request.subtasks, self._queries, not isinstance(task, str))
        return self._schedule_of(subtasks)

    def ground(self, description: str) -> list[Target]:
        """The best guess at the object meant, and after it any that fit as well."""
        queries = self._observed()
        if taught := named(description, self._names):
            return [taught]
        return self._grant.find(description, queries)

    def ground_all(self, description: str) -> list[Mention]:
        """Every object that fits, which may be none."""
        return self._talker.find_all(description, self._observed(), self._names)

    def ask(
        self, question: str, *, point: Sequence[float] | None = None, object_id: int | None = None
    ) -> Reply:
        """A question may follow up the last one, and "this" is at `point` or has `object_id`."""
        reply, subtasks = self._talker.ask(
            question, self._observed(), point=point, object_id=object_id, names=self._names
        )
        return replace(reply, plan=self._schedule_of(subtasks)) if subtasks else reply

    def rearrange(self, goal: str, scene: Scene) -> Progress:
        """The next move of a box. It takes a scene of its own, since each move needs a new look."""
        if self._survey is None or self._survey[0] is not scene:
            self._survey = scene, Survey.of(scene)
        return self._boxes.next_move(goal, self._survey[1])

    def _schedule_of(self, subtasks: Sequence[Subtask]) -> Plan:
        return self._planner.plan([with_names(it, self._names) for it in subtasks])

    def _observed(self) -> SceneQueries:
        if self._queries is None:
            raise Refusal("there is no scene to look in: call observe first", ErrorCode.NO_SCENE)
        return self._queries
