import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import TransformStamped
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header, String

from ors3d_ros import msg, srv
from ors3d_ros.action import PerformStep
from ors3d_ros.apps.goal_server import GoalServer, Nav2Server
from ors3d_ros.msg import Timers
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import connect
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import cloud_message
from ors3d_ros.plan import Target


class Graph:
    """Real processes in a DDS domain of their own, and a client that keeps their clock."""

    def __init__(self, stack, log, namespace):
        self._stack, self.log = stack, log
        self.client = stack.enter_context(connect(namespace))
        self._clock = self.client.node.create_publisher(Clock, "/clock", qos.EVENTS)
        self.timers = self.client.follow(Timers, "timers")
        self.now = 0

    def start(self, module, *arguments):
        command = [sys.executable, "-m", f"ors3d_ros.{module}", *arguments]
        output = self._stack.enter_context(self.log.open("a"))
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
        self._stack.callback(process.wait, 40)
        self._stack.callback(process.send_signal, signal.SIGINT)
        return process

    def wait_for(self, condition, seconds=60):
        assert self.client.spin_until(condition, seconds), self.log.read_text()

    def advance(self, seconds):
        """Moves simulated time on, and returns once the executor has seen it."""
        self.now += seconds

        def seen():
            self._clock.publish(Clock(clock=Time(seconds=self.now).to_msg()))
            return self.timers and self.timers[0].header.stamp.sec == self.now

        self.wait_for(seen)


@pytest.fixture(scope="module")
def make_graph(fresh_domain, tmp_path_factory):
    with ExitStack() as stack:

        def make(namespace=""):
            folder = tmp_path_factory.mktemp("graph")
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setenv("ROS_DOMAIN_ID", fresh_domain())
            patch.setenv("ROS_HOME", str(folder / "ros"))  # or it could resume another test's map
            return Graph(stack, folder / "log", namespace)

        yield make


@pytest.fixture(scope="session")
def part_of_kitchen(kitchen_folder, tmp_path_factory):
    """A recording of only these frames, since encoding is what takes the time."""

    def copy(frames):
        folder = tmp_path_factory.mktemp("frames")
        shutil.copytree(kitchen_folder / "intrinsic", folder / "intrinsic")
        for part, suffix in (("color", "jpg"), ("depth", "png"), ("pose", "txt")):
            (folder / part).mkdir()
            for frame in frames:
                shutil.copy(kitchen_folder / part / f"{frame}.{suffix}", folder / part)
        return folder

    return copy


def solid(box):
    axes = (np.arange(box[axis], box[axis + 3] + 1e-6, 0.04) for axis in range(3))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3).astype(np.float32)


class Scripted:
    """For the simulator's action servers, when the test says how each goal ends."""

    def __init__(self, graph, *arguments):
        super().__init__(graph.client.node, *arguments)
        self._graph, self.taken, self.rejections = graph, 0, 0

    def accepts(self):
        self.rejections -= (rejected := self.rejections > 0)
        return not rejected

    async def _execute(self, handle):
        self.taken += 1
        return await super()._execute(handle)

    def goal(self):
        self._graph.wait_for(lambda: self.open)
        assert len(self.open) == 1
        return self.open[0].handle.request

    def await_cancel(self):
        self._graph.wait_for(lambda: self.open and self.open[0].handle.is_cancel_requested)

    def end(self, how="succeed", **result):
        self.await_cancel() if how == "canceled" else self.goal()
        self.finish(how == "succeed", **result)


class Server(Scripted, GoalServer):
    pass


class Nav2(Scripted, Nav2Server):
    pass


class Robot:
    """A real executor, and in this process all around it: a room, a grant node that knows the
    room's things by name, TF, Nav2 and the skills."""

    def __init__(self, graph, namespace, parameters):
        self.graph, self.wait_for, self.tell = graph, graph.wait_for, graph.client.tell
        node, follow = graph.client.node, graph.client.follow
        self.things = {
            "the washer": (0.0, 0.0, 0.0, 0.6, 0.6, 0.9),
            "the table": (3.0, 2.0, 0.0, 3.8, 2.8, 0.7),
            "the bin": (1.0, 3.4, 0.0, 1.3, 3.7, 0.5),
        }
        self.said, self.health = [], None
        self._goal, self._status = follow(msg.Goal, "goal"), follow(msg.TaskStatus, "task_status")
        self._cloud = node.create_publisher(PointCloud2, "scene/cloud", qos.LATCHED)
        self._tf = node.create_publisher(TFMessage, "/tf_static", qos.TF_STATIC)
        self._base = f"{namespace}base_link"
        node.create_service(srv.ReadTask, "grant/read_task", self._read)
        node.create_service(srv.PointAt, "grant/point_at", self._point_at)
        node.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.EVENTS)
        self._name = f"{node.get_namespace().rstrip('/')}/executor"
        self.nav2 = Nav2(graph)
        self.skills = Server(graph, PerformStep, "perform_step")
        self.show_room()
        self.put(2.0, 1.0)
        settings = {"use_sim_time": True, "confirm": False, "base_frame": self._base, **parameters}
        self.arguments = ["--ros-args", "-r", f"__ns:=/{namespace}"]
        for name, value in settings.items():
            self.arguments += ["-p", f"{name}:={value}"]
        self.process = None

    goal = property(lambda self: self._goal[0] if self._goal else msg.Goal())
    status = property(lambda self: self._status[0] if self._status else msg.TaskStatus())
    states = property(lambda self: [subtask.state for subtask in self.status.subtasks])
    timers = property(lambda self: {t.subtask: t.remaining for t in self.graph.timers[0].timers})

    def start(self):
        self._status.clear()
        self.graph.timers.clear()
        self.process = self.graph.start("nodes.executor", *self.arguments)
        self.wait_for(lambda: self._status and self.graph.timers)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.graph.client.spin_until(lambda: False, 0.3)  # its last messages

    def ready(self):
        """Until the executor has heard of the room and of the grant node."""
        probe = [msg.Subtask(text="wipe the table", duration=1.0)]
        self.wait_for(lambda: self.ask(probe, dry_run=True).plan.travel == "floor")

    def ask(self, subtasks, **fields):
        request = srv.ScheduleTask.Request(subtasks=subtasks, **fields)
        return self.graph.client.call(srv.ScheduleTask, "schedule_task", request)

    def expect(self, kind, subtask):
        def current():
            step = self.goal.step
            return self.goal.active and (step.kind, step.subtask) == (kind, subtask)

        self.wait_for(current)
        return self.goal

    def put(self, x, y, orientation=None):
        link = TransformStamped(header=Header(frame_id="map"), child_frame_id=self._base)
        link.transform.translation.x, link.transform.translation.y = x, y
        link.transform.rotation = orientation or link.transform.rotation
        self._tf.publish(TFMessage(transforms=[link]))

    def arrive(self):
        pose = self.nav2.goal().pose.pose
        self.put(pose.position.x, pose.position.y, pose.orientation)
        self.nav2.end()
        return pose

    def do(self, kind, subtask):
        """Drives to a step and performs it."""
        self.arrive()
        step = self.skills.goal().step
        assert (step.kind, step.subtask) == (kind, subtask)
        self.skills.end()

    def show_room(self):
        points = np.vstack([solid((0, 0, 0, 5, 4, 0)), *map(solid, self.things.values())])
        self._cloud.publish(cloud_message(Header(frame_id="map"), points))

    def target(self, phrase, thing):
        box = self.things.get(thing, (0.0,) * 6)
        found = thing in self.things
        return messages.to_message(
            msg.Target, Target(phrase, found, 0.9, box, mask=solid(box)), Header()
        )

    def _read(self, request, reply):
        for number, subtask in enumerate(request.subtasks, 1):
            phrase = subtask.target_reference.phrase or subtask.text.partition(" ")[2]
            subtask.id, subtask.target = number, self.target(phrase, phrase)
        reply.subtasks = request.subtasks
        return reply

    def _point_at(self, request, reply):
        at = np.array([request.point.x, request.point.y, request.point.z])
        for thing, box in self.things.items():
            if (box[:3] <= at).all() and (at <= box[3:]).all():
                reply.target = self.target(request.phrase, thing)
        return reply

    def _on_announcement(self, text):
        self.said.append(text.data)

    def _on_health(self, array):
        if array.status[0].name == self._name:
            self.health = array.status[0]


@pytest.fixture(scope="session")
def robot_in(fresh_domain, tmp_path_factory):
    """Starts a robot that lasts as long as `stack`."""

    def start(stack, namespace="", *, beside=None, **parameters):
        folder = tmp_path_factory.mktemp("robot")
        if not beside:
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setenv("ROS_DOMAIN_ID", fresh_domain())
            patch.setenv("ROS_HOME", str(folder))
        robot = Robot(Graph(stack, folder / "output", namespace), namespace, parameters)
        robot.home = beside.home if beside else folder
        stack.callback(robot.nav2.server.destroy)
        stack.callback(lambda: robot.skills and robot.skills.server.destroy())
        robot.start()
        if parameters.get("use_sim_time", True):
            robot.graph.advance(1000)
        robot.ready()
        return robot

    return start


@pytest.fixture
def make_robot(robot_in):
    with ExitStack() as stack:
        yield lambda *namespace, **parameters: robot_in(stack, *namespace, **parameters)


@pytest.fixture(scope="module")
def shared_robot(robot_in, request):
    with ExitStack() as stack:
        yield robot_in(stack, **request.module.PARAMETERS)


@pytest.fixture
def robot(shared_robot):
    """One for the module, with its PARAMETERS, and left idle for the next test."""
    yield (robot := shared_robot)
    robot.tell("cancel_all")

    def idle():
        for server in (robot.nav2, robot.skills):
            if server.open:
                server.end("canceled", **{"let_go": True} if server is robot.skills else {})
        return all(state != "active" for state in robot.states) and not robot.status.step

    robot.wait_for(idle)
    robot.tell("resume")
    if robot.status.alarms:
        robot.tell("acknowledge")
    robot.wait_for(lambda: robot.status.state == "idle" and not robot.status.alarms)
    robot.said.clear()
    assert "Traceback" not in robot.graph.log.read_text()


@pytest.fixture
def chores():
    return SimpleNamespace(
        wash=msg.Subtask(text="run the washer", duration=1000.0, parallel=True),
        wipe=msg.Subtask(text="wipe the table", duration=300.0),
        empty=msg.Subtask(text="empty the bin", duration=100.0),
    )
