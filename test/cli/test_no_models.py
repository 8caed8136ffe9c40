import pytest


@pytest.mark.parametrize("command", [("demo",), ("download",), ("plan", "Mop the floor.")])
def test_offline_and_without_models_the_error_says_what_to_run(
    ors3d, command, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    status, (answer,), _ = ors3d(*command)
    assert (status, answer["ok"]) == (1, False)
    assert "run `ors3d download`" in answer["message"]
