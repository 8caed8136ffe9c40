"""What encoding a room costs, in passes of the image model that it is built on."""

import resource
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import SiglipVisionModel

from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.model import Grant
from ors3d_ros.scene.sources import load_scene


@torch.inference_mode()
def run(source: Path, config: GrantConfig) -> dict[str, Any]:
    scene, model = load_scene(source), Grant(config)
    encoder, device, side = model.encoder, model.priors.device, model.priors.image_size
    seconds = _timed(lambda: encoder.encode(scene))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts in KiB

    siglip = SiglipVisionModel.from_pretrained(model_folder(config.siglip), dtype=torch.float32)
    siglip, image = siglip.to(device), torch.rand(1, 3, side, side, device=device)
    one_pass = statistics.median(
        _timed(lambda: siglip(image).pooler_output.cpu()) for _ in range(9)
    )
    return {
        "points": len(scene.points),
        "keyframes": len(scene.keyframes),
        "seconds": seconds,
        "siglip_passes": seconds / one_pass,
        "peak_gb": peak,
    }


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
