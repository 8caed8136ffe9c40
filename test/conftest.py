import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def data():
    """The folder of real rooms and tasks, which the project may not hold itself."""
    folder = Path(os.environ.get("ORS3D_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no real data in {folder}: set ORS3D_DATA")
    return folder
