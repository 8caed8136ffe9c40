"""Which faults the perception node shows, without a ROS graph."""

import logging
import time

import numpy as np
from cameras import camera, raw

from ors3d_ros.scene.camera.rig import Rig, RigConfig
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.live_scene import LiveScene
from ors3d_ros.scene.map_keeper import MapKeeper


class Launch:
    def __init__(self, folder):
        self.tf = TransformTree()
        self.rig = Rig(RigConfig(), self.tf)
        self.maps = MapKeeper(folder, 0, FusionConfig(voxel_size=0.04), RigConfig(), logging.root)
        self.live = LiveScene(self.rig, self.maps)

    def send(self, sent):
        [stream] = self.rig.streams
        for _, topic, message in sent:
            if topic.startswith("/tf"):
                self.tf.add(message.transforms, static=topic == "/tf_static")
            else:
                add = stream.add_info if topic.endswith("info") else stream.add_image
                add(topic.split("/")[2], message)
            self.live.fuse()


def test_a_fault_is_shown_until_sound_frames_have_followed_it_for_a_while(tmp_path):
    launch = Launch(tmp_path)
    launch.send(camera(depth={"make": raw("32FC1", lambda metres: metres * 1000)}))
    assert "millimetres" in launch.live.faults(0)[0]
    assert launch.live.faults(60)
    launch.send(camera(start=200))
    launch.live.tick(61)
    assert not launch.live.faults(61)


def test_waiting_for_tf_becomes_a_fault_after_a_few_seconds(tmp_path):
    launch, now = Launch(tmp_path), time.monotonic()
    launch.live.tick(now)
    launch.send([entry for entry in camera() if entry[1] != "/tf"])
    assert not launch.live.faults(now + 1)
    assert "no TF path" in launch.live.faults(now + 5)[0]


def test_a_published_cloud_loses_its_strays_with_one_word(tmp_path, kitchen, caplog):
    launch, points = Launch(tmp_path), kitchen.points[::40].copy()
    points[0] = 4000
    for _ in range(2):
        launch.live.take_cloud(points, kitchen.colors[::40], "the cloud")
    assert np.array_equal(launch.maps.mapper.cloud()[0], points[1:])
    assert len(caplog.messages) == 1


def test_a_fault_of_the_last_map_is_not_shown_even_before_the_next_tick(tmp_path):
    launch = Launch(tmp_path)
    launch.rig.tally.drop("the view disagrees")
    launch.maps.clear()
    assert not launch.live.faults(0)
