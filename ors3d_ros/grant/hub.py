"""Finds a frozen base model by name: in a folder, in the cache, or on the Hugging Face hub."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from ors3d_ros.errors import ErrorCode, Refusal

# Safetensors only: a base model's pickles are never fetched or opened.
_FILES = ["*.json", "model*.safetensors", "*.model", "merges.txt"]


def model_folder(name: str) -> Path:
    """Return the folder `name`, or else that of the hub's model, downloading it if need be."""
    try:
        return local_folder(name) or Path(snapshot_download(name, allow_patterns=_FILES))
    except (OSError, ValueError) as error:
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
        folder = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
    except (LocalEntryNotFoundError, ValueError):
        return None
    # A broken-off download leaves the rest.
    return folder if any(folder.glob("model*.safetensors")) else None
