"""Who the console lets in. It runs alone here, and only ever on loopback."""

import json
import re
import socket
import ssl
import subprocess
from http.client import HTTPConnection, HTTPSConnection

import pytest

from ors3d_ros.apps.console.access import Access
from ors3d_ros.apps.console.config import ConsoleConfig
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import BAD_PARAMETER

PAUSE = json.dumps({"do": "pause"})


def start(graph, *parameters, tls=None):
    """Return a function that makes one request, and gives the reply and its text."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = [word for pair in (f"console_port:={port}", *parameters) for word in ("-p", pair)]
    graph.start("apps.console", "--ros-args", *flags)
    graph.wait_for(lambda: f":{port}/" in graph.log.read_text(), 120)

    def send(path, body=None, **headers):
        address = "127.0.0.1", port
        link = HTTPSConnection(*address, context=tls) if tls else HTTPConnection(*address)
        headers = {"Content-Type": "application/json"} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        link.request("GET" if body is None else "POST", path, body, headers)
        reply = link.getresponse()
        return reply, reply.read().decode(errors="replace")

    send.port, send.graph = port, graph
    return send


@pytest.fixture(scope="module")
def send(make_graph):
    return start(make_graph())


@pytest.mark.oldest
def test_on_loopback_the_page_needs_no_secret_and_may_load_nothing_from_elsewhere(send):
    reply, _ = send("/", Host=f"localhost:{send.port}")
    assert (reply.status, reply.headers["Content-Security-Policy"][:18]) == (
        200,
        "default-src 'self'",
    )
    assert json.loads(send("/api/state")[1])["agent"] is False


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "robot.example"},
        {"Host": "127.0.0.1.example"},
        {"Host": "robot.example@127.0.0.1"},
        {"Host": "192.0.2.1"},
        {"Origin": "http://robot.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(send, headers):
    assert (
        send("/api/state", **headers)[0].status
        == send("/api/do", PAUSE, **headers)[0].status
        == 403
    )


@pytest.mark.parametrize(
    ("path", "body", "kind", "status", "cause"),
    [
        ("/api/do", PAUSE, "text/plain", 415, "application/json"),
        ("/api/do", PAUSE, "application/json", 409, "not running"),
        ("/api/do", "{", "application/json", 400, "JSON"),
        ("/api/do", '{"do": "cancel_all"}', "application/json", 400, "cancel_all"),
        (
            "/api/do",
            '{"do": "teach", "name": "x", "point": [NaN, 0, 0]}',
            "application/json",
            400,
            "finite",
        ),
        ("/api/do", " " * 200_000, "application/json", 413, "131072"),
        ("/api/listen", "no sound", "audio/webm", 409, "the recording is no sound file"),
        ("/api/photo?box=1,2", None, "application/json", 400, "required"),
        ("/page/../access.py", None, "application/json", 404, ""),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(send, path, body, kind, status, cause):
    reply, text = send(path, body, Content_Type=kind)
    assert (reply.status, cause in text) == (status, True), text


def test_a_port_that_is_taken_is_named(send):
    second = send.graph.start("apps.console", "--ros-args", "-p", f"console_port:={send.port}")
    assert second.wait(120) == BAD_PARAMETER
    assert f"cannot serve the console on 127.0.0.1:{send.port}" in send.graph.log.read_text()


def test_behind_another_name_it_takes_the_printed_secret_over_tls(make_graph, tmp_path):
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=robot"
    make += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*make.split(), "-out", files[0], "-keyout", files[1]], check=True, capture_output=True
    )
    settings = (
        "console_names:=robot.test",
        f"console_certificate:={files[0]}",
        f"console_key:={files[1]}",
    )
    send = start(graph := make_graph(), *settings, tls=ssl.create_default_context(cafile=files[0]))
    graph.wait_for(lambda: "▄" in graph.log.read_text())  # the QR code
    [secret] = re.findall(r"https://robot.test:\d+/#secret=(\S+)", graph.log.read_text())
    for path in ("/api/state", "/api/objects", "/api/invitation"):
        assert send(path)[0].status == 401
    assert send("/login", json.dumps({"secret": secret[:-1]}))[0].status == 401
    cookie = send("/login", json.dumps({"secret": secret}))[0].headers["Set-Cookie"]
    assert all(rule in cookie for rule in ("HttpOnly", "Secure", "SameSite=Strict"))
    assert send("/api/state", Cookie=cookie.partition(";")[0], Host="robot.test")[0].status == 200


def test_any_other_address_has_a_secret_that_lasts_and_only_its_owner_can_read(tmp_path):
    config, file = ConsoleConfig(console_host="0.0.0.0"), tmp_path / "secret"
    assert not Access(ConsoleConfig(), file).needs_a_secret
    assert Access(config, file).link == Access(config, file).link
    assert Access(config, file).link.endswith(f"#secret={file.read_text()}")
    assert file.stat().st_mode & 0o777 == 0o600
    file.write_text("")
    with pytest.raises(Refusal, match="delete the file"):
        Access(config, file)
