"""The programs in test/released. The one for Commander runs in test_agent_nodes.py."""

import runpy
import shutil
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"


def test_the_scheduling_program_runs():
    names = runpy.run_path(str(RELEASED / "scheduling_program.py"))
    assert (names["timeline"].total, len(names["the_rest"].steps)) == (1320, 1)


def test_the_library_program_runs(part_of_kitchen, tmp_path, monkeypatch, capsys):
    shutil.copytree(part_of_kitchen(range(0, 40, 8)), tmp_path / "demo" / "kitchen")
    monkeypatch.chdir(tmp_path)
    plan = runpy.run_path(str(RELEASED / "library_program.py"))["plan"]
    assert [subtask.duration for subtask in plan.subtasks] == [1500, 360]
    assert "fridge" in capsys.readouterr().out
