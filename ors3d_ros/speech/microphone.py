"""A microphone, through PortAudio."""

from collections.abc import Callable

from ors3d_ros.errors import Refusal
from ors3d_ros.speech.audio import PcmStream, Samples

_BLOCK = 0.05  # seconds


class Microphone:
    def __init__(self, name: str, take: Callable[[Samples], None]) -> None:
        """Call `take`, on PortAudio's thread, until the microphone is closed or unplugged."""
        try:
            import sounddevice
        except OSError:
            raise Refusal("a microphone needs PortAudio: apt install libportaudio2") from None
        # PortAudio lists the devices only when it starts, so it would miss one plugged in later.
        sounddevice._terminate()
        sounddevice._initialize()
        try:
            device = sounddevice.query_devices(name or None, "input")
            # At its own rate, since ALSA's hardware devices do not resample. In stereo if it can,
            # since the system's own mix to mono cancels channels that are out of phase.
            rate = round(device["default_samplerate"])
            channels = min(2, device["max_input_channels"])
            pcm = PcmStream(rate, channels)
            self._stream = sounddevice.RawInputStream(
                rate,
                blocksize=round(_BLOCK * rate),
                device=name or None,
                channels=channels,
                dtype="int16",
                callback=lambda data, *_: take(pcm.decode(bytes(data))),
            )
            self._stream.start()
        except (ValueError, sounddevice.PortAudioError) as error:
            devices = sounddevice.query_devices()
            inputs = [other["name"] for other in devices if other["max_input_channels"]]
            if not inputs:
                raise Refusal("there is no microphone: plug one in, or set audio_topic") from None
            raise Refusal(
                f"cannot open the microphone '{name or 'default'}' "
                f"({' '.join(str(error).split())}); there are: {', '.join(inputs)}"
            ) from None

    @property
    def live(self) -> bool:
        return bool(self._stream.active)

    def close(self) -> None:
        self._stream.close()
