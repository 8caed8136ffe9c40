import re
import subprocess
import sys


def test_help_solve_status_and_call_import_no_torch(make_graph, ors3d, monkeypatch):
    graph = make_graph()
    graph.start("nodes.executor")
    graph.wait_for(lambda: graph.timers, 120)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    problem = '{"subtasks": [{"id": 1, "duration": 60}]}'
    runs = [
        (ors3d("solve", "-", stdin=problem), "total"),
        (ors3d("status"), "timers"),
        (ors3d("call", "Mop the floor.", "--wait", "0"), "grant node"),
    ]
    usage = subprocess.run(
        [sys.executable, "-m", "ors3d_ros.cli", "--help"], capture_output=True, text=True
    )
    for (_, answers, log), word in [*runs, ((0, usage.stdout, usage.stderr), "Commands")]:
        assert word in str(answers)
        imported = set(re.findall(r"(?m)^import time:.*\| +(\w+)", log))
        assert "click" in imported
        assert not imported & {"torch", "transformers"}
