import click
from click.testing import CliRunner

from ors3d_ros.cli import options
from ors3d_ros.cli.params import configured
from ors3d_ros.planning.planner import ScheduleConfig

FILE = """
/**/executor: {ros__parameters: {margin: 5, margn: 6}}
/**/executor: {ros__parameters: {start_cost: 7}}
/robot2/executor: {ros__parameters: {margin: 8}}
/**/train: {ros__parameters: {rank: 4, ranc: 4}}
"""


@click.command()
@options.params
def show(params):
    config = configured(ScheduleConfig, params, "executor")
    print(config.margin, config.start_cost)


def test_a_command_takes_the_values_of_its_namespace_and_names_the_rest(tmp_path, caplog):
    (file := tmp_path / "params.yaml").write_text(FILE)
    assert CliRunner().invoke(show, ["--params", file]).stdout == "5.0 7.0\n"
    misspelt, other_robot, training = caplog.messages
    assert ("margn" in misspelt, "/robot2" in other_robot, "ranc" in training) == (True,) * 3
    assert (
        CliRunner().invoke(show, ["--params", file, "--namespace", "robot2"]).stdout == "8.0 7.0\n"
    )
