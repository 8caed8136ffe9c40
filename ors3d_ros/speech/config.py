"""The settings of speech. Apart from the models, so that reading them does not import torch."""

from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.grant.config import GrantConfig

PATIENCE = 45.0  # seconds that a question stays open once it has been said
_TOPIC = r"^(/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*)?$"
ATTENTION = 20.0  # seconds for which the wake phrase, said alone, holds


class WhisperConfig(Config):
    device: str = GrantConfig.model_fields["device"]  # type: ignore[assignment]
    whisper: str = Field(
        "openai/whisper-small",
        description="A hub name or a folder. openai/whisper-base is quicker, and mishears more.",
    )
    stop_whisper: str = Field(
        "openai/whisper-tiny", description='Listens only for "stop". A larger one delays it.'
    )


class VoiceConfig(Config):
    speak: bool = Field(False, description="Say the announcements aloud. It needs piper-tts.")
    voice: str = Field(
        "en_US-ljspeech-medium", description="One of Piper's voices by name, or an .onnx file."
    )
    loudspeaker: str = Field("", description="A part of its name. Empty: the system's default.")
    voice_topic: str = Field(
        "",
        pattern=_TOPIC,
        description="Gets the voice as 16-bit mono PCM at 16 kHz, in place of the loudspeaker.",
    )


class AudioConfig(Config):
    listen: bool = Field(True, description="False: only speak. The speech argument sets this.")
    microphone: str = Field("", description="A part of its name. Empty: the system's default.")
    audio_topic: str = Field(
        "",
        pattern=_TOPIC,
        description="16-bit PCM as std_msgs/Int16MultiArray, in place of the microphone.",
    )
    sample_rate: int = Field(
        16000, ge=8000, le=384000, description="Of the topic, in Hz. If wrong, nothing is heard."
    )
    channels: int = Field(1, ge=1, le=64, description="Of the topic, interleaved. They are mixed.")
    audio_file: str = Field("", description="A sound file to hear once, in place of either.")
    end_pause: float = Field(
        1.0,
        ge=0.5,
        le=10,
        description="Seconds of quiet that end an utterance. Less splits tasks; more delays them.",
    )


class DialogueConfig(Config):
    wake_phrase: str = Field(
        "",
        pattern=r"^$|[\p{L}\d]",
        max_length=60,
        description='Such as "hey robot". Speech counts, and is published, only after it.',
    )
