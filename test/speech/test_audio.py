import wave

import av
import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.speech.audio import LONGEST_FILE, RATE, PcmStream, read_sound

pytestmark = pytest.mark.oldest


def tone(rate, channels, seconds=2):
    """440 Hz in the last channel alone."""
    frames = np.zeros((seconds * rate, channels), "<i2")
    frames[:, -1] = 16000 * np.sin(2 * np.pi * 440 * np.arange(len(frames)) / rate)
    return frames


def write_wav(file, frames, rate):
    with wave.open(str(file), "wb") as sound:
        sound.setparams((frames.shape[1], 2, rate, 0, "NONE", ""))
        sound.writeframes(frames.tobytes())
    return file


def write_coded(file, codec):
    frame = av.AudioFrame.from_ndarray(tone(48000, 2).reshape(1, -1), "s16", "stereo")
    frame.rate = 48000
    with av.open(str(file), "w") as container:
        track = container.add_stream(codec, 48000)
        container.mux([*track.encode(frame), *track.encode(None)])
    return file


def assert_is_the_tone(samples):
    assert len(samples) == pytest.approx(2 * RATE, abs=0.06 * RATE)
    assert np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples) == pytest.approx(440, abs=1)


@pytest.mark.parametrize(
    ("rate", "channels"), [(8000, 1), (16000, 1), (44100, 2), (48000, 6), (96000, 7), (11025, 16)]
)
def test_any_rate_and_channel_count_is_read(tmp_path, rate, channels):
    assert_is_the_tone(read_sound(write_wav(tmp_path / "a.wav", tone(rate, channels), rate)))


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.wav", "pcm_u8"),
        ("a.wav", "pcm_s24le"),
        ("a.wav", "pcm_f32le"),
        ("a.aiff", "pcm_s16be"),
        ("a.flac", "flac"),
        ("a.mp3", "mp3"),
        ("a.ogg", "libopus"),
        ("a.webm", "libopus"),
        ("a.m4a", "aac"),
    ],
)
def test_what_recorders_save_is_read_whatever_its_name(tmp_path, name, codec):
    file = write_coded(tmp_path / name, codec).rename(tmp_path / "Memo 1: tâche.WAV")
    assert_is_the_tone(read_sound(file))


def test_a_wav_that_was_recorded_to_a_pipe_is_not_taken_for_cut_off(tmp_path):
    data = bytearray(write_wav(file := tmp_path / "a.wav", tone(RATE, 1), RATE).read_bytes())
    data[4:8], data[40:44] = b"\x24\xf0\xff\x7f", b"\x00\xf0\xff\x7f"
    file.write_bytes(data)
    assert_is_the_tone(read_sound(file))


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.wav", "pcm_s16le"), ("a.flac", "flac"), ("a.mp3", "mp3"), ("a.m4a", "aac")],
)
def test_half_a_file_is_refused(tmp_path, name, codec):
    data = (file := write_coded(tmp_path / name, codec)).read_bytes()
    file.write_bytes(data[: len(data) * 2 // 3])
    with pytest.raises(Refusal, match="cut off"):
        read_sound(file)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "cannot read"),
        (b"", "is empty"),
        (b"wipe the table", "no sound file"),
        (b"ffconcat version 1.0\nfile tone.wav\n", "no sound file"),
    ],
)
def test_what_is_no_sound_file_is_refused(tmp_path, monkeypatch, content, reason):
    monkeypatch.chdir(write_wav(tmp_path / "tone.wav", tone(RATE, 1), RATE).parent)
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(Refusal, match=reason):
        read_sound(tmp_path / "a.wav")


def test_a_file_past_the_limit_is_refused(tmp_path):
    frames = np.zeros(((LONGEST_FILE + 1) * 8000, 1), "<i2")
    with pytest.raises(Refusal, match="limit of 10 minutes"):
        read_sound(write_wav(tmp_path / "a.wav", frames, 8000))


def test_packets_may_end_in_the_middle_of_a_frame():
    data, stream = tone(44100, 3).tobytes(), PcmStream(44100, 3)
    parts = [stream.decode(data[at : at + 1001]) for at in range(0, len(data), 1001)]
    whole = PcmStream(44100, 3).decode(data)
    assert_is_the_tone(whole)
    assert np.allclose(np.concatenate([*parts, stream.decode(b"")]), whole, atol=1e-5)


@pytest.mark.parametrize("gains", [(1, -1), (-0.9, 1), (0, 1, -1, 0), (1, 1, -1, -1)])
def test_channels_that_are_out_of_phase_do_not_cancel(tmp_path, gains):
    offset = 4000  # the same in each channel, as a cheap sound card has it
    frames = (offset + 0.2 * tone(RATE, 1) * gains).astype("<i2")
    stream, data = PcmStream(RATE, len(gains)), frames.tobytes()
    streamed = np.concatenate(
        [stream.decode(data[at : at + 802]) for at in range(0, len(data), 802)]
    )
    in_phase = 0.2 * 16000 / 32768 * np.abs(gains).mean() / np.sqrt(2)
    for samples in (read_sound(write_wav(tmp_path / "a.wav", frames, RATE)), streamed):
        assert samples.std() == pytest.approx(in_phase, rel=0.05)
        assert_is_the_tone(samples - samples.mean())
