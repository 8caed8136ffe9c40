import math
import os
import signal

import pytest
from std_srvs.srv import Trigger

TASK = (
    "Let the printer print the report (20 minutes), erase the blackboard (8 minutes), "
    "empty the trash can (4 minutes) and dust the bookshelf (11 minutes)."
)
LABELS = ("printer", "blackboard", "trash can", "bookshelf")


def test_a_real_room_and_a_typed_task_become_goals_and_timers(make_graph, ors3d, data, overlap):
    graph, office = make_graph(), data / "rooms" / "office"
    up = graph.start("cli", "up", "use_sim_time:=true")
    graph.advance(1000)
    assert ors3d("play", office)[0] == 0
    _, [plan], _ = ors3d("call", TASK)

    assert [own["parallel"] for own in plan["subtasks"]] == [True, False, False, False]
    assert plan["optimal"]
    assert plan["sequential"] - plan["total"] >= 14 * 60
    targets = [subtask["target"] for subtask in plan["subtasks"]]
    right = [
        overlap(target["box"], label, office) > 0.25
        for target, label in zip(targets, LABELS, strict=True)
    ]
    assert sum(right) >= 3
    found = {number for number, target in enumerate(targets, 1) if target["found"]}
    assert len(found) >= 3
    assert 1 in found

    def finish():
        return graph.client.call(Trigger, "finish_step", Trigger.Request()).success

    walked = []
    while step := (status := ors3d("status")[1][0])["step"]:
        walked.append((step["kind"], step["subtask"]))
        if step["kind"] == "recheck":
            assert not finish()
            [timer] = status["timers"]
            assert timer["remaining"] >= 60
            graph.advance(math.ceil(timer["remaining"]))
        doing = plan["subtasks"][step["subtask"] - 1]
        graph.advance(10 if doing["parallel"] else round(doing["duration"]))
        assert finish()
    planned = [
        (step["kind"], step["subtask"]) for step in plan["steps"] if step["subtask"] in found
    ]
    assert (walked[0], sorted(walked)) == (planned[0], sorted(planned))
    assert {subtask["id"] for subtask in status["subtasks"] if subtask["state"] == "done"} == found
    assert (status["timers"], status["alarms"]) == ([], [])
    for lost in {1, 2, 3, 4} - found:  # the robot does not go to a guess
        assert (status["state"], status["subtasks"][lost - 1]["state"]) == ("waiting", "waiting")
        assert "was not found" in ors3d("tell", "finish_step")[1][0]["message"]
        assert ors3d("tell", "mark_done")[0] == 0
        status = ors3d("status")[1][0]
    assert (status["state"], {subtask["state"] for subtask in status["subtasks"]}) == (
        "idle",
        {"done"},
    )

    os.killpg(up.pid, signal.SIGINT)  # as a terminal sends Ctrl-C
    assert up.wait(40) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(up.pid, 0)
    assert "Traceback" not in graph.log.read_text()
