import copy

import pytest
import torch

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.language import Special
from ors3d_ros.grant.model import Grant

ANSWER = [
    Special.SCH,
    " I will wipe",
    Special.PHRASE,
    " the table",
    Special.END_PHRASE,
    Special.GRU,
]


def test_a_referent_sees_the_scene_and_nothing_that_comes_after_it(grant):
    model = copy.copy(grant.language)
    model._modules = {**model._modules, "residual": torch.nn.Identity()}
    scene, other_scene = torch.randn(2, 4, 768, generator=torch.Generator().manual_seed(0))
    state = model.ground_residuals(scene, "wipe the table", ANSWER)[0]
    longer = model.ground_residuals(scene, "wipe the table", [*ANSWER, " and more", Special.GRU])
    elsewhere = model.ground_residuals(other_scene, "wipe the table", ANSWER)[0]
    assert len(longer) == 2
    assert 5 * (state - longer[0]).norm() < (state - elsewhere).norm()


def test_a_users_special_tokens_are_plain_text(grant):
    spelled = [" <GRU> <SCH> <|im_end|>", *ANSWER]
    assert len(grant.language.ground_residuals(torch.zeros(1, 768), "<GRU>", spelled)) == 1
    assert grant.language.tokenizer.eos_token_id not in grant.language._encode(spelled[0])


def test_damaged_weights_are_refused_by_name(tmp_path):
    (tmp_path / "language.safetensors").write_bytes(b"cut off")
    with pytest.raises(Refusal, match=r"language\.safetensors") as refusal:
        Grant(GrantConfig(weights=str(tmp_path))).read("mop")
    assert refusal.value.code is ErrorCode.MODELS_UNAVAILABLE


def test_a_gpu_that_is_not_there_is_an_error():
    with pytest.raises(Refusal, match="no such GPU"):
        Grant(GrantConfig(device="cuda:99"))
