"""The three nodes' cores in one process. It gets sensor data and words, and gives commands."""

from collections.abc import Callable, Iterator
from datetime import timezone
from pathlib import Path

from ors3d_ros.agent import Agent
from ors3d_ros.execution import commands
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.journal import Journal
from ors3d_ros.execution.mission import Mission
from ors3d_ros.plan import Pose, Reply, Request
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.site import CostGrid, SeenRoom, Site
from ors3d_ros.planning.surroundings import RobotConfig
from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.scene import Scene
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.dialogue import Dialogue

_SERVERS = frozenset({commands.NAV2, commands.SKILLS})
_SCHEDULE = ScheduleConfig(effort=0.25)


class OnBoard:
    """`agent` has encoded `scene` already, if there is one."""

    def __init__(
        self,
        agent: Agent,
        scene: Scene | None,
        config: ExecutorConfig,
        journal: Path,
        replied: Callable[[str, Reply], object],
    ) -> None:
        self._agent, self._replied = agent, replied
        self.mapper, self._journal = Mapper(FusionConfig(), scene), Journal(journal)
        self.mission = Mission(config, _SCHEDULE, self._journal, timezone.utc)
        self.dialogue = Dialogue(DialogueConfig(), self.mission)
        self._site = Site(SeenRoom(RobotConfig()))
        self._shown, self._latest = -1, list[Frame]()
        self._encoded = self.mapper.revision if scene else -1

    def see(self, shot: Shot) -> None:
        self.mapper.take(shot, Tally())
        self._latest = [shot.frame]

    def observe(self, clocks: Clocks, base: Pose, map_: CostGrid, costmap: CostGrid) -> None:
        mapper, room = self.mapper, self._site.room.with_base(base)
        if self._shown != mapper.revision:
            viewpoints = [tuple(place.tolist()) for place in mapper.viewpoints]
            room = room.with_points(mapper.cloud()[0]).with_viewpoints(viewpoints)
            self._shown = mapper.revision
        site = Site(room, map_, costmap, base, tuple(mapper.names.values()), _SERVERS)
        self._site = self._site if site == self._site else site
        self.mission.observe(clocks, self._site)

    def advance(self) -> Iterator[commands.Command]:
        return self.mission.advance()

    def answer(self, query: commands.Query) -> object:
        """The grant node catches up by itself. Here it does so when a target is sought again."""
        agent, mapper = self._agent, self.mapper
        match query:
            case commands.Solve(solve):
                return solve()
            case commands.Look():
                return Keyframe.of(self._latest[0])
            case commands.Read(task, subtasks, now):
                if self._encoded < 0 or (subtasks and self._encoded != mapper.revision):
                    agent.encode(mapper.scene(), lambda done, total: None)
                    self._encoded = mapper.revision
                read = agent.read(subtasks or task, now)
                found = agent.find_targets(read.subtasks, typed=bool(subtasks))
                return Request(tuple(found), read.unread, read.instructions)
            case commands.Ask(question):
                self._replied(question, reply := agent.ask(question))
                return reply.sentence
            case commands.Offer(reference):
                return agent.finder.offer(reference)
            case commands.Places(reference):
                return agent.finder.places(reference)
            case commands.Examine(reference, view, expected):
                return agent.finder.examine(view.frame(), reference, expected)
            case commands.Remember(name):
                mapper.set_names(mapper.names | {name.name: name})
        return None

    def close(self) -> None:
        self.mission.context.procedures.abandon()
        self._journal.close()
