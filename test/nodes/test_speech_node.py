import fcntl
import os
import re
from array import array

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from scipy.signal import resample_poly
from std_msgs.msg import Int16MultiArray, String

from ors3d_ros.launching import BAD_PARAMETER, programs
from ors3d_ros.nodes import qos
from ors3d_ros.speech.phrases import is_stop
from ors3d_ros.speech.whisper import Whisper

TASK = "Run the washing machine for 25 minutes and clean the kitchen table for 6 minutes."


def start(graph, *parameters):
    """The node's process, and lists that fill with what it hears and with its health."""
    heard, health, node = [], [], graph.client.node
    node.create_subscription(String, "task_text", lambda text: heard.append(text.data), qos.EVENTS)
    node.create_subscription(
        DiagnosticArray,
        "/diagnostics",
        lambda array: health.append(array.status[0].message),
        qos.EVENTS,
    )
    flags = [
        word for pair in ("whisper:=openai/whisper-tiny", *parameters) for word in ("-p", pair)
    ]
    return graph.start("nodes.speech", "--ros-args", *flags), heard, health


def pcm(samples, rate):
    """Return stereo whose channels are out of phase."""
    sound = 20000 * resample_poly(samples, rate, 16000)
    return np.outer(sound, [1, -1]).astype("<i2").tobytes()


def test_speech_on_a_topic_comes_out_as_text_if_it_was_meant_for_the_robot(make_graph, spoken):
    graph = make_graph()
    graph.start("nodes.executor", "--ros-args", "-p", "wake_phrase:=hey robot")
    graph.wait_for(lambda: graph.timers, 120)
    process, heard, health = start(graph, "audio_topic:=ear", "sample_rate:=48000", "channels:=2")
    ear = graph.client.node.create_publisher(Int16MultiArray, "ear", qos.AUDIO)
    graph.wait_for(lambda: "no sound from ear" in health and ear.get_subscription_count(), 300)

    def say(text, pause=0.0):
        data = pcm(np.pad(spoken(text).samples, (0, round(pause * 16000))), 48000)
        for at in range(0, len(data), 19202):
            ear.publish(Int16MultiArray(data=array("h", data[at : at + 19202])))

    say("My doctor called about the results.", pause=1.5)
    say(f"Hey robot. {TASK}")
    graph.wait_for(lambda: heard, 120)
    assert "washing machine for 25 minutes" in heard[0]
    say("Stop!")
    graph.wait_for(lambda: heard[1:], 120)
    assert is_stop(heard[1])
    process.terminate()
    assert process.wait(60) == 0
    assert "doctor" not in f"{heard} {graph.log.read_text()}"


def test_it_says_the_announcements_and_takes_none_for_a_command(make_graph, spoken):
    """The voice goes straight into the ear, which is the worst of echoes."""
    graph, voice = make_graph(), []
    _, heard, health = start(graph, "speak:=true", "voice_topic:=air", "audio_topic:=air")
    node = graph.client.node
    node.create_subscription(Int16MultiArray, "air", lambda own: voice.extend(own.data), qos.AUDIO)
    announcements = node.create_publisher(String, "announcements", qos.EVENTS)
    graph.wait_for(lambda: "no sound from air" in health, 300)
    graph.wait_for(announcements.get_subscription_count)
    announcements.publish(String(data="Stop. Cancel the task. Clean the kitchen table."))
    graph.wait_for(lambda: len(voice) > 2 * 16000, 120)
    graph.client.spin_until(lambda: False, 6)
    assert (
        "kitchen table"
        in Whisper("openai/whisper-tiny", "cpu").transcribe([np.float32(voice) / 32768]).lower()
    )
    person = (20000 * spoken(TASK).samples).astype("<i2").tobytes()
    air = node.create_publisher(Int16MultiArray, "air", qos.AUDIO)
    graph.wait_for(lambda: air.get_subscription_count() == 2)
    air.publish(Int16MultiArray(data=array("h", person)))
    graph.wait_for(lambda: heard, 120)
    assert ["washing machine" in text for text in heard] == [True]


def test_a_microphone_that_is_plugged_in_late_is_heard(make_graph, spoken, tmp_path, monkeypatch):
    """The microphone is ALSA's own plugin that reads a file, under the real PortAudio."""
    (alsa := tmp_path / "asound.conf").write_text("")
    monkeypatch.setenv("ALSA_CONFIG_PATH", f"/usr/share/alsa/alsa.conf:{alsa}")
    graph = make_graph()
    process, heard, health = start(graph, "microphone:=pretend")
    graph.wait_for(lambda: re.search("no microphone|cannot open", str(health)), 300)

    os.mkfifo(sound := tmp_path / "sound")  # past the end of a plain file, ALSA would race on
    with sound.open("r+b", buffering=0) as pipe:
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)
        said = spoken("Run the washing machine for 25 minutes.").samples
        data = pcm(np.pad(said, (8000, 24000)), 44100)
        assert len(data) < 2**20  # or the write would wait for ever
        pipe.write(data)
        source = f'type file slave.pcm "null" file "/dev/null" infile "{sound}"'
        alsa.write_text(f"pcm.pretend {{ {source} }}")
        graph.wait_for(lambda: heard, 120)
        process.terminate()
    assert "washing machine for 25 minutes" in heard[0]


def test_a_sound_file_is_heard_once(make_graph, spoken):
    graph = make_graph()
    _, heard, health = start(graph, f"audio_file:={spoken(TASK).file}")
    graph.wait_for(lambda: heard and "the file has been heard" in health, 300)
    assert ["for 6 minutes" in text for text in heard] == [True]


def test_two_sources_are_refused(make_graph):
    graph = make_graph()
    assert start(graph, "microphone:=desk", "audio_topic:=ear")[0].wait(120) == BAD_PARAMETER
    assert "only one of" in graph.log.read_text()


@pytest.mark.parametrize(("given", "count"), [({}, 0), ({"speech": "true"}, 1)])
def test_the_node_is_launched_only_when_asked_for(given, count):
    assert [program.executable for program in programs(given)].count("speech") == count
