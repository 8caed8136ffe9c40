"""The console's settings."""

from pydantic import Field

from ors3d_ros.config import Config


class ConsoleConfig(Config):
    console_host: str = Field(
        "127.0.0.1",
        min_length=1,
        description="0.0.0.0 opens it to the network. Off loopback, a visitor needs the secret.",
    )
    console_port: int = Field(
        8733, ge=1, le=65535, description="Each robot on a machine needs its own."
    )
    console_names: str = Field(
        "", description="With commas, host names that it may be reached by, beside this machine's."
    )
    console_certificate: str = Field(
        "", description="A PEM file. Without TLS, a phone's browser denies the page the microphone."
    )
    console_key: str = Field("", description="The certificate's key, if in a file of its own.")
    base_frame: str = Field("base_link", description="The robot's frame in TF.")
    params_file: str = Field("", description="For the doctor. The launch argument sets this.")
