"""These need a GPU, and no network: the base models have random weights."""

from dataclasses import replace

import pytest
import torch
from torch.nn import functional

from ors3d_ros.evaluation.random_models import random_models
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.encoder.lifting import lift
from ors3d_ros.grant.encoder.superpoints import find_superpoints
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.training.config import TrainingConfig
from ors3d_ros.training.language import train_language
from ors3d_ros.training.run import join_team
from ors3d_ros.training.samples import generated_lessons

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch sees no GPU")
GPU = "cuda"


@pytest.fixture(scope="module")
def config():
    with random_models(GrantConfig(device=GPU)) as config:
        yield config


@pytest.fixture(scope="module")
def on_gpu(config):
    return Grant(config)


@pytest.fixture(scope="module")
def scene(kitchen):
    return replace(kitchen, keyframes=kitchen.keyframes[:4])


def test_half_precision_lifts_the_features_that_the_cpu_does(config, on_gpu, scene):
    on_cpu = Grant(config.model_copy(update={"device": "cpu"}))
    cut = find_superpoints(scene.points, scene.colors)
    views = (model.scene_encoder.views.look(scene) for model in (on_cpu, on_gpu))
    here, there = (lift(cut, list(own.values())) for own in views)
    assert there.semantic.device.type == GPU
    seen = here.seen > 1
    assert (
        functional.cosine_similarity(here.semantic[seen], there.semantic.cpu()[seen]).min() > 0.98
    )


def test_a_task_is_grounded_on_the_gpu(on_gpu, scene):
    queries = on_gpu.encode(scene)
    reading = Subtask(1, "wipe the table", 60, target_reference=Reference("the table"))
    [subtask] = on_gpu.ground([reading], queries)
    assert queries.embeddings.device.type == GPU
    assert len(subtask.target.mask)
    assert 0 <= subtask.target.score <= 1


def test_training_moves_the_weights_on_the_gpu(config, on_gpu, tmp_path):
    training, lessons = TrainingConfig(base=config.language_model), generated_lessons([], 0)
    train_language(tmp_path, lessons, on_gpu, training, join_team(GPU), steps=3, seed=0)
    trained = Grant(config.model_copy(update={"weights": str(tmp_path)})).language
    assert trained.special_head.weight.isfinite().all()
    assert trained.special_head.weight.any()
