import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from rcl_interfaces.srv import GetParameters

from ors3d_ros.apps.console.config import ConsoleConfig
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.launching import programs
from ors3d_ros.nodes.perception.node import PerceptionConfig
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.surroundings import RobotConfig
from ors3d_ros.resources import share
from ors3d_ros.scene.camera.rig import RigConfig
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.speech.config import AudioConfig, DialogueConfig, VoiceConfig, WhisperConfig
from ors3d_ros.srv import ScheduleTask


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"stepmode": "timed"}, "no launch argument 'stepmode'"),
        ({"step_mode": "fast"}, "step_mode cannot be 'fast'"),
        ({"nodes": "grant,brain"}, "nodes cannot be"),
        ({"namespace": "my robot"}, "namespace"),
        ({"wake_phrase": "hey\x1b[2J"}, "wake_phrase"),
        ({"params_file": "nowhere.yaml"}, "nowhere.yaml"),
        ({"params_file": str(share("config", "agent.rviz"))}, "ros__parameters"),
    ],
)
def test_a_bad_argument_is_refused_before_anything_starts(given, reason):
    with pytest.raises(Refusal, match=reason):
        programs(given)


def test_an_argument_wins_over_a_parameter_file_saved_on_windows(make_graph, tmp_path):
    file = tmp_path / "my params.yaml"
    blocks = ["speed: 1", "step_mode: manual\n    margn: 3"]
    settings = "".join(f"/**/executor:\n  ros__parameters:\n    {block}\n" for block in blocks)
    file.write_text(settings, "utf-8-sig", newline="\r\n")
    graph = make_graph("a/b")
    graph.start(
        "cli", "up", "namespace:=a/b", f"params_file:={file}", "step_mode:=timed", "nodes:=executor"
    )
    request = GetParameters.Request(names=["step_mode", "speed"])
    mode, speed = graph.client.call(GetParameters, "executor/get_parameters", request).values
    assert (mode.string_value, speed.integer_value) == ("timed", 1)
    assert graph.log.read_text().count("Did you mean margin?") == 1


@pytest.mark.parametrize(
    ("pushed", "given", "namespace"),
    [
        ("/fleet", "", "/fleet"),
        ("/fleet", "r1", "/fleet/r1"),
        ("/fleet", "/r1", "/r1"),
        ("/fleet/r1", "r1", "/fleet/r1"),
        ("/car1", "r1", "/car1/r1"),
        ("", "", "/"),
    ],
)
def test_a_pushed_namespace_holds_the_nodes_and_picks_their_parameters(
    pushed, given, namespace, tmp_path
):
    file = tmp_path / "params.yaml"
    file.write_text(f"{namespace.rstrip('/')}/executor: {{ros__parameters: {{speed: 0.7}}}}")
    arguments = {"namespace": given, "rviz": "true", "params_file": str(file)}
    *_, executor, rviz = started = programs(arguments, pushed)
    assert all(f"__ns:={namespace}" in program.arguments for program in started)
    assert "speed:=0.7" in executor.arguments
    assert (namespace in rviz.prefix) == (namespace != "/")


def test_rviz_shows_the_frame_that_the_map_is_in(tmp_path):
    (file := tmp_path / "params.yaml").write_text(
        "perception: {ros__parameters: {map_frame: odom}}"
    )
    *_, rviz = programs({"rviz": "true", "params_file": str(file)})
    assert rviz.arguments[2:4] == ["-f", "odom"]


@pytest.mark.parametrize("node", ["executor", "speech"])
def test_a_wake_phrase_in_a_file_reaches_both_nodes(node, tmp_path):
    (file := tmp_path / "params.yaml").write_text(
        f"{node}: {{ros__parameters: {{wake_phrase: hi}}}}"
    )
    for program in programs({"nodes": "executor", "speech": "true", "params_file": str(file)}):
        assert 'wake_phrase:="hi"' in program.arguments


def test_the_executor_is_not_killed_while_the_arm_may_still_let_go(tmp_path):
    (file := tmp_path / "params.yaml").write_text("/**: {ros__parameters: {let_go_time: 50}}")
    assert programs({"nodes": "executor"})[0].grace > 3 * ExecutorConfig().let_go_time
    assert programs({"nodes": "executor", "params_file": str(file)})[0].grace > 150


LAUNCHER = """
import os, time
from ors3d_ros.apps import processes
with processes.scratch_folder() as (folder, lease):
    os.environ["ROS_HOME"] = folder
    with processes.running({"nodes": "executor", "step_mode": "timed"}, [lease]):
        time.sleep(300)
"""


def test_a_launch_that_is_killed_leaves_no_node_and_no_file(tmp_path, fresh_domain):
    environment = {**os.environ, "TMPDIR": str(tmp_path), "ROS_DOMAIN_ID": fresh_domain()}
    launcher = subprocess.Popen([sys.executable, "-c", LAUNCHER], env=environment)
    try:
        wait_until(lambda: list(tmp_path.rglob("*.sqlite3")))
    finally:
        launcher.kill()
        launcher.wait()
    wait_until(lambda: not list(tmp_path.iterdir()))  # which is after the node has ended


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it did not happen")


def test_only_the_chosen_nodes_are_started():
    assert [program.executable for program in programs({"nodes": "grant"})] == ["grant"]
    assert len(programs({"nodes": "executor,perception"})) == 2


def test_each_node_is_started_again_after_a_kill(make_graph):
    graph = make_graph()
    up = graph.start("cli", "up")

    def nodes():
        return set(map(int, Path(f"/proc/{up.pid}/task/{up.pid}/children").read_text().split()))

    graph.wait_for(lambda: len(nodes()) == 3)
    for pid in (killed := nodes()):
        os.kill(pid, signal.SIGKILL)
    graph.wait_for(lambda: len(nodes() - killed) == 3 and graph.timers)
    up.send_signal(signal.SIGHUP)
    assert up.wait(40) == 0


def test_a_bad_parameter_stops_the_launch_and_is_named(make_graph, tmp_path):
    (file := tmp_path / "params.yaml").write_text("executor: {ros__parameters: {speed: -1.0}}")
    graph = make_graph()
    assert graph.start("cli", "up", f"params_file:={file}").wait(60) == 1
    assert "speed is -1.0" in graph.log.read_text()
    assert "Traceback" not in graph.log.read_text()


def test_the_example_parameter_file_has_every_default():
    nodes = {
        "perception": (PerceptionConfig, FusionConfig, RigConfig),
        "grant": (GrantConfig,),
        "executor": (ExecutorConfig, ScheduleConfig, RobotConfig, DialogueConfig),
        "speech": (WhisperConfig, AudioConfig, VoiceConfig, DialogueConfig),
        "console": (ConsoleConfig, WhisperConfig),
    }
    assert yaml.safe_load(Path(share("config", "agent.yaml")).read_text()) == {
        f"/**/{node}": {
            "ros__parameters": {
                k: v for config in configs for k, v in config().model_dump().items()
            }
        }
        for node, configs in nodes.items()
    }


def test_the_services_error_codes_are_the_librarys():
    assert {
        code.name: getattr(ScheduleTask.Response, code.name) for code in ErrorCode
    } == ErrorCode.__members__
