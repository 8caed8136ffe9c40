"""The reader that asks an OpenAI-compatible server, against a mock of one on loopback."""

import json
import threading
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.chat import KEY_VARIABLE
from ors3d_ros.grant.reader.reading import ParsingReader
from ors3d_ros.grant.reader.server import ServerParser
from ors3d_ros.talk.talker import Talker

NOW = datetime(2030, 1, 15, 17, tzinfo=timezone.utc)


class MockServer(ThreadingHTTPServer):
    """Answers with `content`, or if that is None not until it is closed."""

    def __init__(self, content, status):
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.content, self.status, self.asked, self.closing = content, status, [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class MockHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        if self.server.content is None:
            self.server.closing.wait()
            return
        self.send_response(self.server.status)
        self.end_headers()
        answer = {"choices": [{"message": {"content": self.server.content}}]}
        self.wfile.write(json.dumps(answer).encode())


@pytest.fixture
def serve():
    servers = []

    def start(content, status=200):
        servers.append(MockServer(content, status))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


def chore(verb, **words):
    segments = [{"slot": slot, "words": said} for slot, said in words.items()]
    unsaid = {"hazard": False, "target_stands_for": "", "destination_stands_for": ""}
    return json.dumps(
        {"statements": [{"act": "chore", "verb": verb, "segments": segments, **unsaid}]}
    )


def read(grant, server, task, timeout=30):
    return ParsingReader(ServerParser(server.url, "any", timeout), grant.language).read(task, NOW)


def test_the_parameter_sends_the_request_with_a_schema_and_the_key(serve, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "made-up")
    server = serve(chore("close", action="shut", target="the gate", start="at 6 pm"))
    model = Grant(GrantConfig(reader_url=server.url, reader_model="small"))
    request = model.read("Please shut the gate at 6 pm", NOW)
    [subtask], [(path, key, body)] = request.subtasks, server.asked
    assert (subtask.target_phrase, subtask.not_before, request.unread) == ("the gate", 3600, ())
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer made-up", "small")
    assert "statements" in body["response_format"]["json_schema"]["schema"]["required"]


def test_a_number_that_the_user_did_not_say_is_not_used(grant, serve):
    server = serve(chore("clean", action="wipe", target="the desk", duration="5 minutes"))
    request = read(grant, server, "wipe the desk for 25 minutes")
    assert request.subtasks[0].estimated
    assert "25 minutes" in request.unread[-1]


def test_words_that_the_answer_leaves_out_are_unread(grant, serve):
    server = serve(chore("close", action="shut", target="the gate"))
    assert read(grant, server, "shut the gate when it gets dark").unread == ("when it gets dark",)


@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [("I will wipe it!", 200, "schema"), ("{}", 503, "answered 503"), (None, 200, "no answer in")],
)
def test_a_server_that_fails_is_named(grant, serve, content, status, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        read(grant, serve(content, status), "wipe the desk", timeout=30 if content else 0.1)
    assert refusal.value.code is ErrorCode.MODELS_UNAVAILABLE


def test_a_server_that_is_down_is_named(grant, serve):
    (server := serve("{}")).close()
    with pytest.raises(Refusal, match="cannot be reached"):
        read(grant, server, "wipe the desk")


def test_a_stronger_model_plans_for_any_goal_on_the_objects_that_are_there(
    grant, serve, kitchen_queries
):
    chores = ["wipe the dining table", "tune the piano", "water the plant."]
    server = serve(json.dumps({"chores": chores}))
    model = Grant(GrantConfig(reader_url=server.url))
    parts = "language", "vocabulary", "parsing_reader"
    vars(model).update({name: getattr(grant, name) for name in parts})
    reply, subtasks = Talker(model).ask("Get the place ready for a chess night", kitchen_queries)
    assert (reply.task, len(subtasks)) == ("Wipe the dining table. Water the plant.", 2)
    assert "refrigerator" in json.loads(server.asked[0][2]["messages"][-1]["content"])["objects"]
