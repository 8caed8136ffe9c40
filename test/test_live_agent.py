import threading

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.live_agent import LiveAgent, SceneVersion


def test_there_is_no_scene_only_once_perception_has_said_so():
    live = LiveAgent(GrantConfig(), None, threading.Event())
    with pytest.raises(Refusal) as unheard:
        live.check_for_a_scene()
    live.notice(SceneVersion(epoch="first"))
    with pytest.raises(Refusal) as empty:
        live.check_for_a_scene()
    assert (unheard.value.code, empty.value.code) == (ErrorCode.SCENE_NOT_READY, ErrorCode.NO_SCENE)
