"""Sound files and PCM streams to what Silero and Whisper take: mono floats at 16 kHz."""

import io
import math
import re
from pathlib import Path
from typing import Any, Literal

import av
import numpy as np
from numpy.typing import NDArray

from ors3d_ros.errors import Refusal

RATE = 16000
LONGEST_FILE = 600  # seconds; a task of 8,000 characters takes about nine minutes to say

Samples = NDArray[np.float32]  # (n,) at RATE, from -1 to 1

# Without a list, FFmpeg would also follow playlists, to other files and to the network.
_FORMATS = {"format_whitelist": "wav,w64,aiff,au,caf,flac,mp3,ogg,aac,mov,matroska,amr,asf"}
_LARGEST_FILE = 2**30  # bytes
_SIZED_HEADERS: dict[bytes, Literal["little", "big"]] = {b"RIFF": "little", b"FORM": "big"}
_POLARITY_MEMORY = 1.0  # seconds of sound from which the channels' phase is judged
_OPPOSED = 0.3  # a correlation more negative than this is no chance, and inverts a channel
_MISSING = 0.25  # seconds that a codec's padding can explain


class PcmStream:
    """Interleaved little-endian 16-bit samples, in packets that may end anywhere."""

    def __init__(self, rate: int, channels: int) -> None:
        self._mixer, self._rate, self._channels = _Mixer(), rate, channels
        self._rest = b""

    def decode(self, packet: bytes) -> Samples:
        data = self._rest + packet
        whole = len(data) - len(data) % (2 * self._channels)
        self._rest = data[whole:]
        frames = np.frombuffer(data[:whole], "<i2").reshape(-1, self._channels)
        return self._mixer.mix(frames / 32768, self._rate)


def read_sound(file: Path) -> Samples:
    try:
        with file.open("rb") as opened:
            data = opened.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise Refusal(f"{file} is larger than the limit of 1 GB")
    if not data:
        raise Refusal(f"{file} is empty")
    try:
        samples = _decode(data, file)
        promised = _promised_seconds(data, seconds := len(samples) / RATE)
    except av.FFmpegError:
        raise Refusal(
            f"{file} is no sound file, or is damaged or cut off: "
            "WAV, FLAC, MP3, Ogg, M4A and WebM are read"
        ) from None
    # Half a task is worse than none: "... and leave the oven on for" would get an estimate.
    if promised > seconds + _MISSING:
        raise Refusal(f"{file} is cut off: it holds {seconds:.1f} of its {promised:.1f} seconds")
    if not len(samples):
        raise Refusal(f"{file} is empty: it holds no sound")
    return samples


def _decode(data: bytes, file: Path) -> Samples:
    mixer, parts, seconds = _Mixer(), [np.empty(0, np.float32)], 0.0
    to_floats = av.AudioResampler("flt")
    with _open(data) as container:
        if not container.streams.audio:
            raise Refusal(f"{file} has no sound track")
        for decoded in container.decode(audio=0):
            if (seconds := seconds + decoded.samples / decoded.rate) > LONGEST_FILE:
                raise Refusal(f"{file} is longer than the limit of {LONGEST_FILE // 60} minutes")
            for frame in to_floats.resample(decoded):
                frames = frame.to_ndarray().reshape(frame.samples, -1)
                if not np.isfinite(frames).all():
                    raise Refusal(f"{file} is damaged: some of its samples are no numbers")
                parts.append(mixer.mix(frames, frame.rate))
    return np.concatenate(parts)


def _promised_seconds(data: bytes, held: float) -> float:
    """Return the length in the file's header, or 0 if it has none."""
    if order := _SIZED_HEADERS.get(data[:4]):  # for these, FFmpeg goes by the file's size
        seconds = held * int.from_bytes(data[4:8], order) / len(data)
    else:
        with _open(data) as container:
            track, name = container.streams.audio[0], container.format.name
            seconds = float(track.duration * track.time_base) if track.duration else 0.0
            if not seconds and len(container.streams) == 1:
                seconds = (container.duration or 0) / av.time_base
        if name in ("aac", "amr") or (name == "mp3" and not re.search(b"Xing|Info", data[: 2**20])):
            return 0.0  # only a guess from the bit rate
    return seconds if seconds <= 2 * LONGEST_FILE else 0.0  # what records to a pipe claims hours


def _open(data: bytes) -> Any:
    return av.open(io.BytesIO(data), "r", container_options=_FORMATS, metadata_errors="ignore")


class _Mixer:
    """Averages the channels, since FFmpeg's own mix drops some and knows no microphone array.

    A channel that is out of phase with the loudest one is inverted first, or they would cancel.
    """

    def __init__(self) -> None:
        self._resampler = av.AudioResampler("flt", "mono", RATE)
        self._covariance, self._offsets, self._signs = np.zeros((0, 0)), np.zeros(0), np.ones(0)

    def mix(self, frames: NDArray[Any], rate: int) -> Samples:
        """Return the (n, channels) `frames` as one channel at RATE."""
        parts = [np.empty(0, np.float32)]
        if len(frames):
            self._follow_polarity(frames, rate)
            mono = (frames * self._signs).mean(axis=1).astype(np.float32)
            frame = av.AudioFrame.from_ndarray(mono[None], "flt", "mono")
            frame.rate = rate
            parts += [part.to_ndarray()[0] for part in self._resampler.resample(frame)]
        return np.concatenate(parts)

    def _follow_polarity(self, frames: NDArray[Any], rate: int) -> None:
        if len(self._signs) != (channels := frames.shape[1]):
            self._covariance, self._signs = np.zeros((channels, channels)), np.ones(channels)
            self._offsets = frames.mean(axis=0)
        kept = math.exp(-len(frames) / rate / _POLARITY_MEMORY)
        self._offsets = kept * self._offsets + (1 - kept) * frames.mean(axis=0)
        sound = frames.astype(float) - self._offsets
        self._covariance = kept * self._covariance + sound.T @ sound
        powers = self._covariance.diagonal()
        loudest = powers.argmax()  # it keeps its sign, so that there is no click
        agreement = self._covariance[loudest] * self._signs * self._signs[loudest]
        self._signs[agreement < -_OPPOSED * np.sqrt(powers * powers[loudest]) - 1e-9] *= -1
