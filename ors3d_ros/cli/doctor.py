"""`ors3d doctor`."""

import importlib.metadata
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.params import configured
from ors3d_ros.errors import Refusal
from ors3d_ros.findings import Finding
from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, BASE_READER, GrantConfig
from ors3d_ros.resources import share
from ors3d_ros.speech.config import AudioConfig, WhisperConfig

_PIP = "run `make setup`, or `make setup-robot` on a robot with its own ROS"
_ROS = "source your ROS and workspace, and build again: `colcon build`, or `make setup`"
_LIBRARIES = {
    **dict.fromkeys(("numpy", "scipy", "cv2", "ortools.sat.python.cp_model", "rosbags"), _PIP),
    "open3d": f"apt install libegl1 libgl1 libgomp1 libusb-1.0-0; or else {_PIP}",
    **dict.fromkeys(("torch", "transformers", "peft", "sentencepiece", "text_to_num"), _PIP),
    **dict.fromkeys(("lemminflect", "av", "onnxruntime"), _PIP),
}
_ROS_LIBRARIES = dict.fromkeys(("rclpy", "ors3d_ros.srv", "ors3d_ros.nodes.compat"), _ROS)


@click.command()
@options.params
@click.option("--wait", type=click.FloatRange(0, 600), default=5, help="Seconds to listen for.")
@options.as_json
def doctor(params: Path | None, wait: float, as_json: bool) -> None:
    """Check the libraries, models, GPU, cameras, TF and Nav2, and say how to mend each."""
    broken = False
    for finding in _examine(params, wait):
        ok = finding.level != "error"
        text = f"{finding.level:8}{finding.check:12}{finding.message}"
        if finding.cure:
            text += f"\n{'':20}Mend: {finding.cure}"
        answers.show(({"ok": ok, **asdict(finding)}, text), as_json)
        broken = broken or not ok
    sys.exit(1 if broken else 0)


def _examine(params: Path | None, wait: float) -> Iterator[Finding]:

    grant = configured(GrantConfig, params, "grant")
    whisper = configured(WhisperConfig, params, "speech")
    audio = configured(AudioConfig, params, "speech")
    libraries, ros = _imports("libraries", _LIBRARIES), _imports("ros", _ROS_LIBRARIES)
    yield from libraries + ros
    if libraries[0].level != "ok":
        return  # the other checks need them
    yield from _weights(grant.weights)
    readers = dict.fromkeys([grant.goal_encoder, grant.reader_encoder or BASE_READER])
    yield from _models(
        grant.language_model or BASE_LANGUAGE_MODEL, grant.siglip, grant.dino, *readers
    )
    yield from _loads(grant.dino)
    yield from _models(whisper.whisper, whisper.stop_whisper)
    yield from _spconv_builds()
    yield _gpu(grant.device)
    if not (audio.audio_topic or audio.audio_file):
        yield _microphone(audio.microphone)
    if ros[0].level == "ok":
        from ors3d_ros.apps.robot_checks import examine_robot
        from ors3d_ros.nodes.client import connect
        from ors3d_ros.scene.camera.rig import RigConfig

        with connect(options.chosen_namespace()) as client:
            yield from examine_robot(client, configured(RigConfig, params, "perception"), wait)


def _imports(check: str, cures: dict[str, str]) -> list[Finding]:
    faults, versions = [], []
    for name, cure in cures.items():
        try:
            module = importlib.import_module(name)
        except Exception as error:  # one that was built for another NumPy raises anything
            faults.append(Finding(check, "error", f"cannot import {name}: {error!r}", cure))
        else:
            if name in ("numpy", "open3d", "torch", "transformers"):
                versions.append(f"{name} {module.__version__}")
    return faults or [Finding(check, "ok", ", ".join(versions) or "rclpy and the interfaces load")]


def _weights(own: str) -> Iterator[Finding]:
    from safetensors import SafetensorError, safe_open

    folder = Path(own).expanduser() if own else share("models")
    cure = "set weights to what `ors3d train` wrote" if own else "install the package again"
    if not (files := sorted(folder.glob("*.safetensors"))):
        yield Finding("weights", "error", f"there are none in {folder}", cure)
    for file in files:
        try:
            safe_open(file, "numpy")
        except (OSError, SafetensorError) as error:
            yield Finding("weights", "error", f"{file} is damaged: {error}", cure)
        else:
            yield Finding("weights", "ok", str(file))


def _models(*names: str) -> Iterator[Finding]:
    from ors3d_ros.grant.hub import local_folder

    for name in names:
        if local_folder(name):
            yield Finding("model", "ok", name)
        else:
            message = f"{name} is not on this machine, and its first use needs the network"
            yield Finding("model", "warning", message, "run `ors3d download` while online")


def _loads(name: str) -> Iterator[Finding]:
    """transformers imports beside a torch that is too old for it, and then loads no model."""
    from ors3d_ros.grant.hub import local_folder

    if folder := local_folder(name):
        try:
            import transformers

            transformers.logging.disable_progress_bar()
            transformers.AutoModel.from_pretrained(folder, use_safetensors=True)
        except Exception as error:
            cause = " ".join(str(error).split())[:200]
            yield Finding("model", "error", f"{name} does not load: {cause}", _PIP)


def _spconv_builds() -> Iterator[Finding]:
    names = {own.name for own in importlib.metadata.distributions()}
    if len(builds := sorted(name for name in names if name and name.startswith("spconv"))) > 1:
        message = f"{' and '.join(builds)} have been installed over each other"
        cure = f"pip uninstall {' '.join(builds)}, and then install only one"
        yield Finding("gpu", "error", message, cure)


def _gpu(wanted: str) -> Finding:
    import torch

    from ors3d_ros.grant.devices import choose_device
    from ors3d_ros.grant.encoder.sparse import best_backend

    cure = "install a CUDA build of torch that suits the driver"
    try:
        device = choose_device(wanted)
        if device.type == "cuda":
            torch.ones(1, device=device).add(1).item()  # fails if torch has no kernels for it
    except (Refusal, RuntimeError) as error:
        return Finding("gpu", "error", str(error).partition("\n")[0], cure)
    if device.type == "cuda":
        card = torch.cuda.get_device_properties(device)
        facts = f"{card.name}, {card.total_memory / 2**30:.0f} GB"
        return Finding("gpu", "ok", f"{facts}, sparse convolution by {best_backend(device)}")
    if wanted == "auto" and shutil.which("nvidia-smi"):
        message = f"there is an NVIDIA driver, but torch {torch.__version__} sees no GPU"
        return Finding("gpu", "warning", message, cure)
    return Finding("gpu", "ok", "none is used: the models run on the CPU")


def _microphone(name: str) -> Finding:
    from ors3d_ros.speech.microphone import Microphone

    try:
        Microphone(name, lambda _: None).close()
    except Refusal as refusal:
        cure = "for speech:=true, name one as the parameter microphone, or set audio_topic"
        return Finding("microphone", "warning", str(refusal), cure)
    return Finding("microphone", "ok", name or "the system's default")
