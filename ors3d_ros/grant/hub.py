"""Finds a frozen base model by name: in a folder, in the cache, or on the Hugging Face hub."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from ors3d_ros.errors import ErrorCode, Refusal

# Safetensors only: a base model's pickles are never fetched or opened.
_FILES = ["*.json", "model*.safetensors", "*.model", "merges.txt"]
# The shipped weights were trained, and the figures measured, on just these.
_REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "facebook/dinov2-small": "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "google/siglip-base-patch16-224": "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
}


def model_folder(name: str) -> Path:
    """Return the folder `name`, or else that of the hub's model, downloading it if need be."""
    try:
        return local_folder(name) or _snapshot(name, local_files_only=False)
    except Exception as error:  # each of the hub's transports has errors of its own
        raise Refusal(
            f"cannot get the model {name} ({type(error).__name__}): "
            "run `ors3d download` while online, or name a folder that holds it",
            ErrorCode.MODELS_UNAVAILABLE,
        ) from error


def local_folder(name: str) -> Path | None:
    """Return the model's folder if it is on this machine, else None."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    try:
        folder = _snapshot(name, local_files_only=True)
    except (LocalEntryNotFoundError, ValueError):
        return None
    # A broken-off download leaves the rest.
    return folder if any(folder.glob("model*.safetensors")) else None


def _snapshot(name: str, *, local_files_only: bool) -> Path:
    revision = _REVISIONS.get(name)
    return Path(
        snapshot_download(
            name, revision=revision, allow_patterns=_FILES, local_files_only=local_files_only
        )
    )
