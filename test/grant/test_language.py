import pytest
import torch

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.answer import Special
from ors3d_ros.grant.config import GrantConfig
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
    scene, other_scene = torch.randn(2, 4, 768, generator=torch.Generator().manual_seed(0))

    def state(scene, answer):
        tokens, states = grant.language.force(scene.to(grant.device), "wipe the table", answer)
        return states[tokens == grant.language.token_of(Special.GRU)][0]

    here, longer = state(scene, ANSWER), state(scene, [*ANSWER, " and more", Special.GRU])
    assert 5 * (here - longer).norm() < (here - state(other_scene, ANSWER)).norm()


def test_a_users_special_tokens_are_plain_text(grant):
    model = grant.language
    tokens = model.encode([" <GRU> <SCH> <p></p> <|im_end|>"]).tolist()
    assert {model.tokenizer.eos_token_id, *map(model.token_of, Special)}.isdisjoint(tokens)


def test_damaged_weights_are_refused_by_name(tmp_path):
    (tmp_path / "language.safetensors").write_bytes(b"cut off")
    with pytest.raises(Refusal, match=r"language\.safetensors") as refusal:
        Grant(GrantConfig(weights=str(tmp_path))).read("mop")
    assert refusal.value.code is ErrorCode.MODELS_UNAVAILABLE


def test_a_gpu_that_is_not_there_is_an_error():
    with pytest.raises(Refusal, match="no such GPU"):
        Grant(GrantConfig(device="cuda:99"))
