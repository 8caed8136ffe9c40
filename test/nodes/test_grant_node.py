"""The grant node beside perception, which starts from a saved scene."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray

from ors3d_ros.errors import ErrorCode
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions.messages import target_from
from ors3d_ros.scene.camera.rig import RigConfig
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.sources.loading import read_source
from ors3d_ros.scene.sources.saved import read_scene, write_scene
from ors3d_ros.srv import ReadTask, SceneFile

TASK = ReadTask.Request(task="Run the washing machine (20 minutes).")

# The real node, in which one task needs more memory than any machine has.
GREEDY = """
import runpy, torch
from ors3d_ros.grant.model import Grant
read = Grant.read
Grant.read = lambda *args: torch.empty(1 << 50) if "boil the ocean" in args else read(*args)
runpy.run_module("ors3d_ros.nodes.grant", run_name="__main__")
"""


def ask(graph):
    return graph.client.call(ReadTask, "grant/read_task", TASK)


@pytest.fixture(scope="module")
def saved(grant, kitchen_folder):
    """With its voxels, and the encodings of all but two keyframes."""
    kitchen = read_source(kitchen_folder, FusionConfig(), RigConfig())
    (views := grant.scene_encoder.views).look(kitchen)
    encodings = {name: views.saved(name) for name in views.names[2:]}
    return replace(kitchen, encodings=encodings)


@pytest.fixture(scope="module")
def graph(make_graph, saved, tmp_path_factory):
    graph, file = make_graph(), tmp_path_factory.mktemp("scene") / "kitchen.scene"
    write_scene(saved, file)
    graph.start("nodes.perception", "--ros-args", "-p", f"scene:={file}")

    def ready():
        graph.client.spin_until(lambda: False, 0.3)
        return not ask(graph).error_code

    with subprocess.Popen([sys.executable, "-c", GREEDY]) as process:
        try:
            graph.wait_for(
                graph.client.node.create_client(ReadTask, "grant/read_task").service_is_ready, 200
            )
            graph.wait_for(ready, 400)
            yield graph
        finally:
            process.kill()


def test_saved_encodings_are_used_and_new_ones_are_saved(graph, saved, overlap, tmp_path):
    assert overlap(ask(graph).subtasks[0].target.box, "washing machine") > 0.25
    assert graph.client.call(
        SceneFile, "scene/save", SceneFile.Request(path=f"{tmp_path}/s")
    ).success
    encodings = read_scene(tmp_path / "s").encodings
    assert encodings.keys() == {"register", *(keyframe.id for keyframe in saved.keyframes)}
    assert saved.encodings.items() < encodings.items()


def test_a_saved_scene_scores_exactly_as_it_does_without_ros(graph, grant, kitchen_queries):
    [offline] = grant.ground(grant.read(TASK.task).subtasks, kitchen_queries)
    running = target_from(ask(graph).subtasks[0].target)
    assert running == offline.target  # its score, its box and its runners-up
    assert np.array_equal(running.mask, offline.target.mask)


def test_twenty_callers_at_once_each_get_an_answer_or_busy_while_health_goes_on(graph):
    node, reports = graph.client.node, []
    callers = [node.create_client(ReadTask, "grant/read_task") for _ in range(20)]
    graph.wait_for(lambda: all(caller.service_is_ready() for caller in callers))
    node.create_subscription(
        DiagnosticArray,
        "/diagnostics",
        lambda report: reports.append(report.status[0].name),
        qos.EVENTS,
    )
    graph.wait_for(lambda: "/grant" in reports)
    long = ReadTask.Request(task="Wipe the table (3 minutes) and clean the sink (4 minutes). " * 4)
    calls = [caller.call_async(long) for caller in callers]
    graph.wait_for(lambda: any(call.done() for call in calls))
    reports.clear()
    graph.wait_for(lambda: all(call.done() for call in calls), 300)
    codes = [call.result().error_code for call in calls]
    assert {*codes} == {ErrorCode.NONE, ErrorCode.BUSY}
    assert codes.count(ErrorCode.NONE) >= 10
    assert "/grant" in reports


def test_out_of_memory_is_named_and_the_node_lives(graph):
    reply = graph.client.call(ReadTask, "grant/read_task", ReadTask.Request(task="boil the ocean"))
    assert "ran out of memory" in reply.message
    assert ask(graph).error_code == ErrorCode.NONE
