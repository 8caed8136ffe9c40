"""Against a mock of the hub on loopback, whose answers break off."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.live_agent import LiveAgent
from ors3d_ros.resources import share


class BreaksOff(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(200)
        self.send_header("Content-Length", "1000")
        self.end_headers()
        self.wfile.write(b"{")


def test_a_download_that_breaks_off_is_refused_in_one_line(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), BreaksOff) as hub:
        hub.paths = []
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        own = {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path), "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-m", "ors3d_ros.cli", "download"]
        done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
        hub.shutdown()
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "cannot get the model HuggingFaceTB/SmolLM2-135M-Instruct" in done.stderr
    assert "12fd25f" in str(hub.paths)


def test_loading_is_tried_again_until_it_works(tmp_path):
    weights, said = tmp_path / "weights", []
    live = LiveAgent(GrantConfig(weights=str(weights)), None, threading.Event())

    def mend(fault):
        said.append(fault)
        weights.symlink_to(share("models"))

    assert live.load(mend, patience=0)
    assert ("is no folder" in said[0], len(said), live.fault) == (True, 1, None)
    assert live.loaded().read("Wipe the table.").subtasks
