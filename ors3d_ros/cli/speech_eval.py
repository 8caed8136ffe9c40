"""`ors3d eval speech`."""

import click

from ors3d_ros.cli import answers


@click.command()
@click.option("--tasks", type=click.IntRange(1, 1000), default=20, help="For each synthesiser.")
@click.option("--seed", type=int, default=0, help="Chooses the tasks.")
@click.option("--whisper", metavar="NAME", help="A hub name or a folder, in place of the default.")
@click.option("--misses", is_flag=True, help="Also show what was said and heard for each miss.")
@answers.device_option
@answers.weights_option
@answers.json_option
def speech(
    tasks: int,
    seed: int,
    whisper: str | None,
    misses: bool,
    device: str,
    weights: str,
    as_json: bool,
) -> None:
    """How often a task spoken by Piper or espeak-ng is read as when it is typed."""
    from ors3d_ros.cli.measuring import _show_rows
    from ors3d_ros.cli.params import configured
    from ors3d_ros.evaluation.speech import measure_speech, measure_stop
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.speech.config import WhisperConfig
    from ors3d_ros.speech.files import FileTranscriber
    from ors3d_ros.speech.whisper import Whisper

    config = configured(WhisperConfig, None, "speech", device=device, whisper=whisper)
    ear = FileTranscriber(config)
    model = Grant(GrantConfig(device=device, weights=weights))
    _show_rows(measure_speech(model, ear.transcribe, tasks, seed, misses), as_json)
    spotter = Whisper(config.stop_whisper, device, primed=False)
    _show_rows([measure_stop(spotter.transcribe)], as_json)
