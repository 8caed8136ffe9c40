from array import array
from types import SimpleNamespace

import pytest
from geometry_msgs.msg import TransformStamped
from rclpy.action import ActionClient, ActionServer
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from ors3d_ros.apps.robot_checks import examine_robot
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import TFMessage, navigate_to_pose
from ors3d_ros.scene.camera.rig import RigConfig


@pytest.fixture
def robot(make_graph):
    """Parts of a pretend robot, published ten times a second."""
    client = make_graph("robot").client
    node, wanted = client.node, []

    def publish(topic, message, profile=qos.EVENTS):
        publisher = node.create_publisher(type(message), topic, profile)
        wanted.append((publisher, message))

    def tick():
        for publisher, message in wanted:
            if hasattr(message, "header") and message.header.stamp.sec != 1:
                message.header.stamp = node.get_clock().now().to_msg()
            publisher.publish(message)

    def camera(topic, encoding, focal=500.0, stamp=0):
        header = Header(frame_id="optical")
        header.stamp.sec = stamp
        publish(topic, Image(header=header, encoding=encoding, data=array("B")))
        if focal is not None:
            info = CameraInfo(header=header, width=640, height=480, k=[focal] + [0.0] * 8)
            publish(f"{topic.rpartition('/')[0]}/camera_info", info)

    def link(parent, child, topic="/tf"):
        transform = TransformStamped(header=Header(frame_id=parent), child_frame_id=child)
        publish(topic, TFMessage(transforms=[transform]), qos.TF)

    def examine(*expected):
        """Listens longer and longer, until each of `expected` is in a line of the report."""
        for seconds in (0.5, 3, 30):
            findings = examine_robot(client, RigConfig(), seconds)
            report = "\n".join(
                f"{finding.level} {finding.message} -> {finding.cure}" for finding in findings
            )
            if all(words in report for words in expected):
                return report
        pytest.fail(report)

    node.create_timer(0.1, tick)
    return SimpleNamespace(node=node, camera=camera, link=link, examine=examine)


@pytest.mark.parametrize("tf_topic", ["/tf", "/robot/tf"])
def test_a_sound_robot_has_nothing_to_mend(robot, tf_topic):
    robot.camera("camera/color/image_raw", "rgb8")
    robot.camera("camera/depth/image_raw", "16UC1")
    robot.link("map", "base_link", tf_topic)
    robot.link("base_link", "optical", tf_topic)
    robot.node.create_publisher(Header, "map", qos.LATCHED)
    ActionServer(robot.node, navigate_to_pose(), "navigate_to_pose", lambda _: None)
    report = robot.examine(
        "ok /robot/camera/color/image_raw, 640 x 480",
        "ok /robot/camera/depth/image_raw",
        "ok map to optical",
        "ok /robot/navigate_to_pose",
    )
    assert "warning" not in report


def test_a_known_driver_and_a_nav2_elsewhere_are_pointed_out(robot):
    robot.camera("/oak/rgb/image_raw", "bgr8")
    robot.camera("/oak/stereo/image_raw", "16UC1")
    ActionClient(robot.node, navigate_to_pose(), "navigate_to_pose")  # as the executor has one
    ActionServer(robot.node, navigate_to_pose(), "/other/navigate_to_pose", lambda _: None)
    robot.examine(
        "has no publisher -> camera:=oak",
        "no TF path from 'map' to 'base_link'",
        "nothing serves /robot/navigate_to_pose -> namespace:=/other",
    )


def test_each_fault_of_a_camera_has_its_cure(robot):
    robot.camera("camera/color/image_raw", "rgb8", focal=0.0, stamp=1)
    robot.camera("camera/depth/image_raw", "rgb8")
    robot.camera("/head/depth/image", "32FC1")
    robot.examine(
        "-> run camera_calibration",
        "-> use_sim_time:=true",
        "no TF path from 'map' to 'optical'",
        "has no depth images -> depth_topic:=/head/depth/image",
    )


def test_the_command_names_what_is_broken_and_fails(ors3d, make_graph, tmp_path, monkeypatch):
    graph = make_graph()
    graph.start("nodes.executor")
    graph.wait_for(lambda: graph.timers, 120)
    (tmp_path / "language.safetensors").write_text("version https://git-lfs")
    settings = f"{{weights: {tmp_path}, device: 'cuda:99', dino: nobody/nothing}}"
    (tmp_path / "params.yaml").write_text(f"/**/grant: {{ros__parameters: {settings}}}")
    status, findings, _ = ors3d("doctor", "--params", tmp_path / "params.yaml")
    assert status == 1
    assert [finding["check"] for finding in findings if not finding["ok"]] == ["weights", "gpu"]
    assert all(finding["cure"] for finding in findings if finding["level"] != "ok")
    assert any(
        "nobody/nothing is not on this machine" in finding["message"] for finding in findings
    )
    assert any(finding["message"].startswith("/executor") for finding in findings)


def test_a_library_that_does_not_load_is_named(ors3d, tmp_path, monkeypatch):
    for name in ("open3d", "torch", "transformers", "peft"):
        (tmp_path / f"{name}.py").write_text("raise OSError('libGL.so.1 is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    status, (first, *_), _ = ors3d("doctor")
    assert (status, first["ok"]) == (1, False)
    assert "open3d" in first["message"]
    assert "libgl1" in first["cure"]
