"""What the model costs, in passes of the frozen models that it is built on."""

import resource
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, SiglipVisionModel

from ors3d_ros.agent import Agent
from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, GrantConfig
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.views import ViewCache
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.scene.scene import Scene

_NEW_KEYFRAMES, _ROOMS = 3, 5
_BETWEEN_ROOMS = 0.1  # metres
_PREFILL = 300  # tokens
_CHORES = (("run", "washing machine"), ("wipe", "table"), ("scrub", "stove"), ("empty", "bin"))
_ADJECTIVES = ("old", "new", "big", "small", "dirty", "clean")  # so that no phrase is cached


@torch.inference_mode()
def run(scene: Scene, config: GrantConfig) -> Iterator[dict[str, Any]]:
    model = Grant(config)
    encoder, device = model.scene_encoder, model.device
    encoder.encode(replace(scene, keyframes=scene.keyframes[-1:]))  # a GPU compiles on first use
    began = time.perf_counter()
    queries = encoder.encode(scene)
    afresh = time.perf_counter() - began
    replies = [_grounding_seconds(model, queries, adjective) for adjective in _ADJECTIVES]
    peaks = {"peak_gb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20}  # from KiB
    if device.type == "cuda":
        peaks["peak_gpu_gb"] = torch.cuda.max_memory_reserved(device) / 2**30

    yield {
        "measure": "encoding",
        "points": len(scene.points),
        "keyframes": len(scene.keyframes),
        "seconds": afresh,
        "siglip_passes": afresh / _siglip_seconds(config, device),
    }
    if len(scene.keyframes) > _NEW_KEYFRAMES:
        agent = Agent(config)
        one, many = (_catching_up(agent, scene, encoder.views, rooms) for rooms in (1, _ROOMS))
        yield {"measure": "catching up", "seconds": one, "times_faster": afresh / one}
        yield {"measure": f"the same in {_ROOMS} rooms", "seconds": many, "of_one_room": many / one}
    reply = statistics.median(replies[1:])
    prefills = reply / prefill_seconds(config, device)
    yield {"measure": "reading and grounding", "seconds": reply, "prefills": prefills}
    yield {"measure": "memory", **peaks}


@torch.inference_mode()
def prefill_seconds(config: GrantConfig, device: torch.device) -> float:
    """Time one prefill of the plain base model, in float32."""
    folder = model_folder(config.language_model or BASE_LANGUAGE_MODEL)
    base = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32).to(device)
    tokens = torch.arange(_PREFILL, device=device)[None]
    return _typical(lambda: base(tokens, logits_to_keep=1).logits.cpu())


def _catching_up(agent: Agent, room: Scene, views: ViewCache, rooms: int) -> float:
    """Time the last keyframes of a home that is so many copies of the room, side by side."""
    steps = np.outer(range(rooms), [np.ptp(room.points[:, 0]) + _BETWEEN_ROOMS, 0, 0])
    keyframes, encodings = [], {}
    for number, step in enumerate(steps):
        for keyframe in room.keyframes:
            pose = keyframe.pose.copy()
            pose[:3, 3] += step
            keyframes.append(replace(keyframe, id=f"{rooms} {number} {keyframe.id}", pose=pose))
            encodings[keyframes[-1].id] = views.saved(keyframe.id)
    points = np.vstack([room.points + step for step in steps]).astype(np.float32)
    home = Scene(points, np.tile(room.colors, (rooms, 1)), tuple(keyframes))
    agent.observe(replace(home, keyframes=home.keyframes[:-_NEW_KEYFRAMES], encodings=encodings))
    return _timed(lambda: agent.encode(home, lambda done, total: None))


def _siglip_seconds(config: GrantConfig, device: torch.device) -> float:
    siglip = SiglipVisionModel.from_pretrained(model_folder(config.siglip), dtype=torch.float32)
    side = siglip.config.to_dict()["image_size"]
    siglip, image = siglip.to(device), torch.rand(1, 3, side, side, device=device)
    return _typical(lambda: siglip(image).pooler_output.cpu())


def _grounding_seconds(model: Grant, queries: SceneQueries, adjective: str) -> float:
    """Time one task. Its subtasks are given, since random weights would read nothing."""
    subtasks = []
    for number, (verb, noun) in enumerate(_CHORES, 1):
        phrase = f"the {adjective} {noun}"
        subtask = Subtask(number, f"{verb} {phrase}", 1200 / number, parallel=number == 1)
        subtasks.append(replace(subtask, target_reference=Reference(phrase)))
    task = ", ".join(f"{subtask.text} (5 minutes)" for subtask in subtasks)
    return _timed(lambda: (model.read(task), model.ground(subtasks, queries)))


def _typical(work: Callable[[], object]) -> float:
    return statistics.median(_timed(work) for _ in range(7))


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
