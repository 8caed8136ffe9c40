import json

import pytest
from click.testing import CliRunner

from ors3d_ros.cli.solve import solve
from ors3d_ros.errors import Refusal

LAUNDRY = {"subtasks": [{"id": 1, "duration": 420}, {"id": 2, "duration": 1320, "parallel": True}]}
LINE = json.dumps(LAUNDRY)


def run(text, *arguments):
    return CliRunner().invoke(solve, arguments, input=text, catch_exceptions=False).stdout


def answers(text, *arguments):
    return [json.loads(line) for line in run(text, *arguments, "--json").splitlines()]


def test_one_problem_gives_one_line_of_json():
    assert answers(LINE, "-") == [
        {
            "ok": True,
            "optimal": True,
            "total": 1320,
            "lower_bound": 1320,
            "sequential": 1740,
            "missed": {},
            "steps": [
                {"kind": "start", "subtask": 2, "begin": 0, "end": 0},
                {"kind": "do", "subtask": 1, "begin": 0, "end": 420},
                {"kind": "recheck", "subtask": 2, "begin": 1320, "end": 1320},
            ],
        }
    ]


def test_without_json_the_timeline_is_for_reading():
    assert run(LINE, "-").splitlines()[-2:] == [
        "   0:22:00    0:22:00  recheck 2",
        "Total 0:22:00 (optimal), against 0:29:00 in order.",
    ]


@pytest.mark.parametrize(
    ("text", "count"), [(json.dumps(LAUNDRY, indent=2), 1), (f"{LINE}\n" * 2, 2)]
)
def test_a_file_saved_on_windows_is_read(tmp_path, text, count):
    file = tmp_path / "problem.json"
    file.write_text(f"\n{text}\n\n", encoding="utf-8-sig", newline="\r\n")
    assert [answer["total"] for answer in answers("", str(file))] == [1320] * count


@pytest.mark.parametrize("arguments", [["-"], ["--from", "-"]])
def test_a_refused_line_is_answered_and_the_rest_go_on(arguments):
    broken, good, empty = answers(f"{{oops\n{LINE}\n\n{{}}\n", *arguments)
    assert not broken["ok"]
    assert broken["message"].startswith("line 1: not JSON at column 2")
    assert good["ok"]
    assert empty == {"ok": False, "message": "line 4: the problem: subtasks is missing"}


def test_lines_that_are_all_refused_are_still_answered_one_by_one():
    assert [answer["ok"] for answer in answers('{"a": 1}\n{"b": 2}\n', "-")] == [False, False]


def test_progress_plans_the_rest_and_reports_what_is_missed():
    text = json.dumps(LAUNDRY | {"progress": {"now": 1400, "finished": [1], "running": {2: 1320}}})
    assert answers(text, "-")[0]["missed"] == {"2": 80}
    assert "recheck 2, 0:01:20 late" in run(text, "-")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("[]", "must be a JSON object"),
        ('{\n "subtasks": [\n  {"id": 1 "duration": 2}\n ]\n}', "not JSON at line 3"),
        ('{"subtasks": [{"id": 4, "duraton": 2}]}', "subtask 4: unknown key 'duraton'"),
        ('{"subtasks": [{"id": 4}]}', "subtask 4: duration is missing"),
        ('{"subtasks": [{"duration": 4}]}', "entry 1 of subtasks: id is missing"),
        ('{"subtasks": [{"id": 4, "duration": NaN}]}', "subtask 4: duration must be"),
        ('{"subtasks": [{"id": 4, "duration": 1, "duration": 2}]}', "'duration' is given twice"),
        ('{"subtasks": 3}', "subtasks must be a list"),
        ('{"subtasks": [], "progress": {"running": {"a": 1}}}', "running must be a subtask's id"),
        (LINE.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        run(text, "-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "either FILE or"), (["absent.json"], "cannot read"), (["-", "--effort=-1"], "--effort")],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        run(LINE, *arguments)


def test_time_windows_are_read_and_a_missed_deadline_is_refused_or_reported():
    subtask = {"id": 4, "duration": 60, "not_before": 600, "deadline": 630}
    with pytest.raises(Refusal, match=r"^subtask 4: its deadline cannot be met; .* is 660 s$"):
        run(json.dumps({"subtasks": [subtask]}), "-")
    soft = json.dumps({"subtasks": [subtask], "soft_deadlines": True})
    assert answers(soft, "-")[0]["overdue"] == {"4": 30}
    assert "Subtask 4 is finished 0:00:30 after its deadline." in run(soft, "-")
