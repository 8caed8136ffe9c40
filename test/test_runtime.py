import os
import subprocess
import sys


def test_torchs_threads_give_way_soon_in_the_command():
    own = {key: value for key, value in os.environ.items() if "OMP_" not in key}
    command = [sys.executable, "-m", "ors3d_ros.cli", "plan", "--device", "cuda:99", "wipe it"]
    env = own | {"OMP_DISPLAY_ENV": "VERBOSE"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert "GOMP_SPINCOUNT = '1000'" in done.stderr
