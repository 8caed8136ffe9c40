"""The live perception node, fed as drivers feed it."""

import array
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from cameras import FORMS, POSES, assert_same_room, camera, changed, motion, raw, serialised, truth
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.qos import ReliabilityPolicy
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2, PointField
from std_msgs.msg import Header
from std_srvs.srv import Trigger

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.box_rooms import header, message, transform_message
from ors3d_ros.launching import BAD_PARAMETER, programs
from ors3d_ros.msg import Name, Names, SceneStatus
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.nodes.conversions.clouds import (
    cloud_colors,
    cloud_message,
    cloud_points,
    coloured_points,
)
from ors3d_ros.scene.camera.rig import RigConfig
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.srv import GetScene, KeepName, SceneFile

KINDS = {kind.__name__: kind for kind in (CameraInfo, CompressedImage, Image, TFMessage)}


class Perception:
    """The node as the launch file starts it, and a driver for it."""

    def __init__(self, graph, **arguments):
        self.graph, self.health, self._publishers = graph, {}, {}
        self.launch(**arguments)
        graph.client.node.create_subscription(
            DiagnosticArray, "/diagnostics", self._on_health, qos.EVENTS
        )

    def launch(self, **arguments):
        self._arguments = programs(arguments)[0].arguments
        self.respawn()

    def respawn(self):
        self.process = self.graph.start("nodes.perception", *self._arguments)
        name = "perception/get_parameters"
        node = self.graph.client.node
        self.graph.wait_for(lambda: f"/{name}" in dict(node.get_service_names_and_types()))

    def send(self, sent, profile=qos.EVENTS):
        """Each image once the one before it has arrived."""
        node, profiles = self.graph.client.node, {"/tf": qos.TF, "/tf_static": qos.TF_STATIC}
        for _, topic, item in sent:
            if topic not in self._publishers:
                kind = KINDS[item.__msgtype__.rpartition("/")[2]]
                self._publishers[topic] = node.create_publisher(
                    kind, topic, profiles.get(topic, profile)
                )
        self.graph.wait_for(
            lambda: all(self._publishers[topic].get_subscription_count() for _, topic, _ in sent)
        )
        for _, topic, item in sent:
            publisher = self._publishers[topic]
            publisher.publish(deserialize_message(serialised(item), publisher.msg_type))

    def unplug(self):
        while self._publishers:
            self.graph.client.node.destroy_publisher(self._publishers.popitem()[1])

    def fuse(self, sent, profile=qos.EVENTS):
        """Over and over, as a bag that loops, until no frame has been lost on the way."""
        for _ in range(15):
            self.send(sent, profile)
            if self.graph.client.spin_until(lambda: self.keyframes() >= len(truth().keyframes), 4):
                return self.cloud()
        pytest.fail(self.graph.log.read_text())

    def keyframes(self):
        return len(self.scene().status.keyframes)

    def scene(self):
        return self.graph.client.call(GetScene, "scene/get", GetScene.Request())

    def cloud(self):
        return cloud_points(cloud := self.scene().cloud), cloud_colors(cloud)

    def file(self, service, path):
        return self.graph.client.call(SceneFile, service, SceneFile.Request(path=str(path)))

    def clear(self):
        assert self.graph.client.call(Trigger, "scene/clear", Trigger.Request()).success

    def warns(self, words, sent=()):
        def shown():
            self.send(sent)
            return self.graph.client.spin_until(lambda: words in self.health.get("message", ""), 1)

        self.graph.wait_for(shown)

    def fresh_counts(self):
        self.graph.client.spin_until(lambda: False, 0.1)  # the reports that have piled up
        self.health = {}
        self.graph.wait_for(lambda: self.health)
        return {key: int(value) for key, value in self.health.items() if key != "message"}

    def _on_health(self, report):
        [status] = report.status
        self.health = {
            "message": status.message,
            **{pair.key: pair.value for pair in status.values},
        }


@pytest.fixture(scope="module")
def orbbec(make_graph):
    return Perception(make_graph(), camera="orbbec")


@pytest.fixture
def node(orbbec):
    orbbec.unplug()
    orbbec.clear()
    return orbbec


@pytest.mark.parametrize(
    ("form", "profile"),
    [
        ("bgra8, 32FC1 with holes", qos.EVENTS),
        ("jpeg", qos.SENSOR),
        ("compressedDepth 32FC1", qos.EVENTS),
        ("unaligned", qos.SENSOR),
        ("late TF", qos.EVENTS),
    ],
)
def test_the_live_node_fuses_the_same_room_as_a_bag(node, form, profile):
    assert_same_room(*node.fuse(FORMS[form](), profile), cover=0.975)


def test_each_fault_is_named_once_in_the_log_and_counted_on_diagnostics(node):
    wrong = camera(depth={"make": raw("32FC1", lambda depth: depth * 1000)})
    node.warns("seems to be in millimetres", wrong)
    node.warns("uncalibrated", changed(camera(), "_info", lambda info: replace(info, k=0 * info.k)))
    node.warns("seems to be in millimetres", wrong)
    node.warns("no TF path from 'map' to 'stray'", changed(camera(start=200), "_raw", _astray))
    node.unplug()
    client = node.graph.client.node
    careless = client.create_publisher(TFMessage, "/tf_static", qos.EVENTS)
    node.warns("QoS mismatch on /tf_static")
    client.destroy_publisher(careless)
    node.warns("/camera/depth/image_raw is silent")
    assert node.graph.log.read_text().count("seems to be in millimetres") == 1
    counts = node.fresh_counts()
    reasons = {key: count for key, count in counts.items() if key.startswith("dropped: ")}
    assert sum(reasons.values()) == counts["frames dropped"] < counts["frames received"]
    assert "millimetres" in str(reasons)


def _astray(image):
    return replace(image, header=replace(image.header, frame_id="stray"))


def test_a_scene_is_saved_cleared_brought_back_and_loaded_with_its_names(node, tmp_path, ors3d):
    client, file = node.graph.client, tmp_path / "my room.scene"
    assert "no scene to save" in node.file("scene/save", file).message
    points, _ = node.fuse(camera())
    names = client.follow(Names, "names")
    name = Name(name="bin", mask=cloud_message(Header(), points[:9]))
    assert client.call(KeepName, "scene/keep_name", KeepName.Request(name=name)).success
    assert ors3d("scene", "save", file)[0] == 0
    node.clear()
    node.graph.wait_for(lambda: names and not names[0].names)
    assert not len(node.cloud()[0])
    assert ors3d("scene", "undo")[0] == 0
    node.graph.wait_for(lambda: [taught.name for taught in names[0].names] == ["bin"])
    assert node.scene().status.map_id == read_scene(file).map_id
    node.clear()
    assert node.file("scene/load", file).success
    node.graph.wait_for(lambda: [taught.name for taught in names[0].names] == ["bin"])

    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:-99])
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "cut off" in node.file("scene/load", cut).message
    assert "does not exist" in node.file("scene/load", tmp_path / "none").message
    assert "left alone" in node.file("scene/save", notes).message
    assert "cannot write" in node.file("scene/save", tmp_path / "no" / "folder").message
    assert notes.read_text() == "mine"
    assert_same_room(*node.cloud())


def test_two_cameras_map_one_room_which_the_next_launch_goes_on_with_after_a_kill(make_graph):
    topics = {
        f"{side}_topic": f"/front/{side}/image_raw, /rear/{side}/image_raw"
        for side in ("color", "depth")
    }
    node = Perception(make_graph(), **topics)
    points, colors = node.fuse(
        camera(name="front", poses=POSES[:2]) + camera(name="rear", poses=POSES[2:], start=102)
    )
    assert_same_room(points, colors)
    client, before = node.graph.client, node.scene().status
    name = Name(name="bin", mask=cloud_message(Header(), points[:9]))
    assert client.call(KeepName, "scene/keep_name", KeepName.Request(name=name)).success
    node.process.kill()
    node.process.wait()
    node.launch(**topics)
    status = client.latched(SceneStatus, "scene/status")
    assert (status.map_id, status.keyframes) == (before.map_id, before.keyframes)
    assert np.array_equal(status.map_motion, np.eye(4).ravel())
    assert [name.name for name in client.latched(Names, "names").names] == ["bin"]


DRIVER = """
import array
from rclpy.duration import Duration
from sensor_msgs.msg import Image
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import connect

with connect("") as client:
    depth = client.node.create_publisher(Image, "/camera/depth/image_raw", qos.EVENTS)
    assert client.spin_until(depth.get_subscription_count, 30)
    for _ in range(5):
        depth.publish(Image(data=array.array("B", bytes(640 * 480 * 2))))
    assert depth.wait_for_all_acked(Duration(seconds=40))
"""


def test_large_images_all_arrive_with_the_stock_shared_memory_size(node, tmp_path):
    """The size that counts is the sender's, so the driver is a process of its own."""
    ours = Path(os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"]).read_text()
    stock, found = re.subn("<segment_size>.*</segment_size>", "", ours)
    assert found
    assert "<interfaceWhiteList>" in stock
    (profile := tmp_path / "stock.xml").write_text(stock)
    domain = str(node.graph.client.node.context.get_domain_id())
    environment = os.environ | {
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(profile),
        "ROS_DOMAIN_ID": domain,
    }
    before = node.fresh_counts()["frames received"]
    subprocess.run([sys.executable, "-c", DRIVER], env=environment, check=True, timeout=90)
    node.graph.wait_for(lambda: int(node.health["frames received"]) == before + 5, 10)
    [reader] = node.graph.client.node.get_subscriptions_info_by_topic("/camera/depth/image_raw")
    assert reader.qos_profile.reliability == ReliabilityPolicy.RELIABLE


def test_a_scene_that_cannot_be_read_stops_the_launch(make_graph):
    graph = make_graph()
    assert (
        graph.start("nodes.perception", "--ros-args", "-p", "scene:=nowhere").wait(60)
        == BAD_PARAMETER
    )
    assert "nowhere does not exist" in graph.log.read_text()


def slam_cloud(points, colors, frame="slam"):
    """As PCL lays one out, with padding and some points that are none."""
    rows = np.zeros((len(points), 8), "<f4")
    rows[:, :3], rows[::50, 0] = points, np.nan
    rows.view(np.uint8)[:, 16:19] = colors[:, ::-1]
    offsets = {"x": 0, "y": 4, "z": 8, "rgb": 16}
    return PointCloud2(
        header=Header(frame_id=frame),
        height=1,
        width=len(rows),
        fields=[PointField(name=k, offset=at, datatype=7, count=1) for k, at in offsets.items()],
        point_step=32,
        row_step=rows.nbytes,
        data=array.array("B", rows.tobytes()),
    )


def test_a_map_from_slam_that_was_latched_earlier_becomes_the_scene(make_graph, kitchen):
    graph, points, colors = make_graph(), kitchen.points[::3], kitchen.colors[::3]
    maps = graph.client.node.create_publisher(PointCloud2, "/rtabmap/cloud_map", qos.LATCHED)
    maps.publish(slam_cloud(points - (2, 0, 0), colors))
    node = Perception(graph, cloud_topic="/rtabmap/cloud_map")
    node.warns("no TF path from 'map' to 'slam'")
    link = transform_message(header(0, "map"), "slam", motion(x=2))
    node.send([(0, "/tf_static", message("tf2_msgs/TFMessage", [link]))])
    graph.wait_for(lambda: node.scene().status.bare)
    kept = np.arange(len(points)) % 50 > 0
    assert np.allclose(node.cloud()[0], points[kept], atol=1e-5)
    assert np.array_equal(node.cloud()[1], colors[kept])
    maps.publish(slam_cloud(points * 1000, colors))
    node.warns("millimetres")
    assert len(node.cloud()[0]) == kept.sum()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda cloud: cloud.fields.pop(), "no rgb"),
        (lambda cloud: setattr(cloud, "width", 99), "too short"),
    ],
)
def test_a_cloud_that_cannot_be_read_is_refused(spoil, cause):
    spoil(cloud := slam_cloud(np.ones((9, 3)), np.ones((9, 3), np.uint8)))
    with pytest.raises(Refusal, match=cause):
        coloured_points(cloud, "it")


@pytest.mark.parametrize(
    ("settings", "depth", "info"),
    [
        ({}, "camera/depth/image_raw", "camera/depth/camera_info"),
        (
            {"camera": "realsense"},
            "/camera/camera/aligned_depth_to_color/image_raw",
            "/camera/camera/aligned_depth_to_color/camera_info",
        ),
        (
            {"camera": "zed", "depth_topic": "/a/b/compressedDepth"},
            "/a/b/compressedDepth",
            "/a/camera_info",
        ),
    ],
)
def test_a_preset_gives_the_topics_that_are_not_named(settings, depth, info):
    [(_, source)] = RigConfig(**settings).sources()
    assert (source.images[0], source.infos(depth)[0]) == (depth, info)
