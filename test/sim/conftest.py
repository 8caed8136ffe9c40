import pytest

from ors3d_ros.sim import generate_room


@pytest.fixture(scope="session")
def kitchen():
    return generate_room(5, "kitchen")
