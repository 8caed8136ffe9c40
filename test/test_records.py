import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.records import read_records


def test_records_are_read_as_an_editor_saves_them(tmp_path):
    (file := tmp_path / "set.jsonl").write_bytes('\ufeff{"a": "x\u2028y"}\r\n\r\n{"a": 2}'.encode())
    assert read_records(file, "a") == [{"a": "x\u2028y"}, {"a": 2}]


def test_a_record_that_lacks_a_key_is_named(tmp_path):
    (file := tmp_path / "set.jsonl").write_text('{"a": 1}\n{"b": 2}\n')
    with pytest.raises(Refusal, match="record 2"):
        read_records(file, "a")
