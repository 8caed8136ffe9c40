import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.records import read_records


def test_records_are_read_as_an_editor_saves_them(tmp_path):
    (file := tmp_path / "set.jsonl").write_bytes('\ufeff{"a": "x\u2028y"}\r\n\r\n{"a": 2}'.encode())
    assert read_records(file, "a") == [{"a": "x\u2028y"}, {"a": 2}]


def test_an_id_saved_as_text_is_the_number(tmp_path):
    (file := tmp_path / "set.jsonl").write_text('{"id": "3", "label": " chair "}')
    assert read_records(file, "id", "label") == [{"id": 3, "label": "chair"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 2}', "needs the keys"),
        ('{"id": 2, "label": "sink",}', "is no whole JSON object"),
        ('{"id": 2, "label": null}', "has a bad label"),
        ('{"id": "two", "label": "sink"}', "has a bad id"),
    ],
)
def test_a_bad_record_is_named_by_its_line(tmp_path, line, cause):
    (file := tmp_path / "set.jsonl").write_text('{"id": 1, "label": "chair"}\n\n' + line)
    with pytest.raises(Refusal, match=f"line 3 of .* {cause}"):
        read_records(file, "id", "label")
