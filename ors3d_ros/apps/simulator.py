"""The simulated robot on ROS 2, with the topics and the actions that a real one has."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from geometry_msgs.msg import PointStamped
from nav_msgs.msg import MapMetaData, OccupancyGrid
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.action import PerformStep
from ors3d_ros.apps.goal_server import GoalServer, Nav2Server, OpenGoal
from ors3d_ros.apps.sensor_topics import SensorTopics
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import NAV2, SKILLS
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import Client
from ors3d_ros.nodes.compat import OccupancyGridUpdate
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import cloud_points
from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.home.robot import Outcome, Robot
from ors3d_ros.sim.home.skills import Skill
from ors3d_ros.sim.home.tour import tour

_COSTMAP = "global_costmap/costmap"
# In real seconds.
_TICK, _LONGEST_TICK = 0.05, 0.5
_FRAME_PERIOD = 0.5
_DISCOVERY = 1.5
_CALM = 2.0  # after the robot last did anything, from which a wait for a timer is hurried
_TAKEN = 5.0  # that perception gets for each frame of a tour
# Times real time: so that the camera still sees the way, and a person has time to answer.
_FASTEST_DRIVE, _WHILE_ASKING = 6.0, 2.0


class SimulatedRobot:
    """`speed` is how many times real time its clock runs while it drives, works or waits."""

    def __init__(self, client: Client, robot: Robot, speed: float) -> None:
        node = client.node
        client.spin_until(lambda: False, _DISCOVERY)
        for action in (NAV2, SKILLS):
            if node.count_publishers(node.resolve_topic_name(f"{action}/_action/status")):
                cure = "use another --namespace or ROS_DOMAIN_ID"
                raise Refusal(f"a robot here serves {action} already: {cure}")
        self._client, self._robot, self._world, self._speed = client, robot, robot.world, speed
        self._sensors = SensorTopics(node)
        self._clock = node.create_publisher(Clock, "/clock", qos.EVENTS)
        self._nav2, self._skills = Nav2Server(node), GoalServer(node, PerformStep, SKILLS)
        self._serving: tuple[GoalServer, OpenGoal] | None = None
        self._timers = client.follow(msg.Timers, "timers")
        self._question = client.follow(msg.Question, "question")
        node.create_subscription(PointStamped, "look_at", self._on_look_at, qos.EVENTS)
        self._updates = node.create_publisher(
            OccupancyGridUpdate, f"{_COSTMAP}_updates", qos.BURSTS
        )
        self._terrain = terrain = robot.world.terrain
        for topic, values in (("map", terrain.map()), (_COSTMAP, terrain.costmap())):
            node.create_publisher(OccupancyGrid, topic, qos.LATCHED).publish(self._grid(values))
        self._ticked = self._stirred = self._filmed = time.monotonic()
        self.view: Frame | None = None  # the camera's latest

    def run(self, until: Callable[[], object] = lambda: False) -> None:
        while not until():
            self._client.spin_until(lambda: False, _TICK)
            self._take_goals()
            self._advance()
            self._publish(film=time.monotonic() > self._filmed + _FRAME_PERIOD)

    def tour(self, progress: Callable[[], object]) -> None:
        """Show the perception node the whole home, at the pace at which it takes frames."""
        client, status = self._client, self._client.follow(msg.SceneStatus, "scene/status")
        self._nav2.active = False
        while not (self._sensors.is_read and status):
            client.spin_until(lambda: False, _TICK)
            self._publish(film=False)
        for _ in tour(self._robot):
            self._robot.advance(self._world.now + 1.0)
            self._publish(film=True)
            client.spin_until(lambda: status[0].header.stamp == self._stamp(), _TAKEN)
            progress()
        self._robot.advance(self._world.now + 1.0)
        self._nav2.active = True

    def close(self) -> None:
        for server in (self._nav2, self._skills):
            server.server.destroy()

    def _take_goals(self) -> None:
        for server in (self._nav2, self._skills):
            goal = server.open[0] if server.open else None
            if goal and self._serving and self._serving[0] is not server:
                self._end(server, Outcome(False, "the base and the arm cannot move at once"))
            elif goal and (server, goal) != self._serving:
                self._begin(server, goal)
            elif goal and goal.handle.is_cancel_requested:
                self._robot.cancel()

    def _begin(self, server: GoalServer, goal: OpenGoal) -> None:
        request = goal.handle.request
        self._serving = server, goal
        if server is self._skills:
            self._robot.perform(skill_of(request))
            return
        x, y, _, yaw = messages.pose_from(request.pose.pose)
        if request.pose.header.frame_id == "map" and np.isfinite([x, y, yaw]).all():
            self._robot.drive(np.array([x, y, yaw]))
        else:  # as Nav2 does with a goal that it cannot transform
            self._robot.cancel()

    def _advance(self) -> None:
        now, robot = time.monotonic(), self._robot
        seconds, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        self._stirred = now if robot.busy else self._stirred
        timers = self._timers[0].timers if self._timers else []
        asks = self._question and self._question[0].subtask
        speed, real = min(self._speed, _WHILE_ASKING) if asks else self._speed, seconds
        if robot.busy:
            speed = min(speed, _FASTEST_DRIVE) if robot.drives else speed
            seconds = max(seconds, min(seconds * speed, robot.next_change - self._world.now))
        elif timers and now > self._stirred + _CALM:
            left = timers[0].due.sec - self._world.now
            seconds = max(seconds, min(seconds * speed, left / 10))
        if seconds > _FASTEST_DRIVE * real + _TICK:  # a frame would seem to be on another clock
            self._filmed = now
        outcome = robot.advance(self._world.now + seconds)
        if self._serving and not robot.busy:
            self._end(self._serving[0], outcome or Outcome(False))
            self._serving = None

    def _end(self, server: GoalServer, outcome: Outcome) -> None:
        """Jazzy's Nav2 gives a code, and never a message."""
        if server is self._skills:
            server.finish(outcome.succeeded, let_go=True, message=outcome.message)
        else:
            cancelled = server.open[0].handle.is_cancel_requested
            server.finish(outcome.succeeded, error_code=0 if cancelled else outcome.error_code)

    def _publish(self, *, film: bool) -> None:
        robot, stamp = self._robot, self._stamp()
        self._clock.publish(Clock(clock=stamp))
        base, odom = robot.base, robot.odom
        links = [("map", "odom", odom), ("odom", "base_link", np.linalg.solve(odom, base))]
        links.append(("base_link", self._sensors.optical_frame, robot.head))
        self._sensors.publish_links(links, stamp)
        if film:
            self.view = robot.photograph()
            self._sensors.publish_frame(self.view, stamp)
            self._filmed = time.monotonic()
        if self._terrain is not self._world.terrain:
            self._terrain = self._world.terrain
            whole = self._grid(self._terrain.costmap())
            size = {"width": whole.info.width, "height": whole.info.height}
            self._updates.publish(OccupancyGridUpdate(header=whole.header, data=whole.data, **size))

    def _on_look_at(self, at: PointStamped) -> None:
        point = np.array([at.point.x, at.point.y, at.point.z])
        if at.header.frame_id == "map" and np.isfinite(point).all():
            self._robot.aim(point)
            self._stirred = time.monotonic()

    def _stamp(self) -> Any:
        """ROS takes a time of zero for none."""
        return Time(nanoseconds=max(1, round(self._world.now * 1e9))).to_msg()

    def _grid(self, values: np.ndarray) -> OccupancyGrid:
        cells, (height, width) = self._terrain.blocked, values.shape
        origin = messages.pose((*cells.origin[:2, 2], self._terrain.height, 0.0))
        info = MapMetaData(resolution=cells.cell, width=width, height=height, origin=origin)
        return OccupancyGrid(header=Header(frame_id="map"), info=info, data=values.ravel().tolist())


def skill_of(goal: PerformStep.Goal) -> Skill:
    step = goal.step
    mask = cloud_points(step.target.mask)
    place = messages.pose_from(goal.place_pose) if goal.has_place_pose else None
    planned = step.end - step.begin if math.isfinite(step.end - step.begin) else 0.0
    return Skill(goal.verb, goal.stage, mask[np.isfinite(mask).all(axis=1)], planned, place)
