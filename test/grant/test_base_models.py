"""Base models with packed layers, and their cache."""

import pytest
import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional
from transformers import AutoModel, LlamaConfig, LlamaModel

from ors3d_ros.grant import devices, packed, tensor_cache
from ors3d_ros.grant.base_models import Frozen, Lora, base_model
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.packed import HalfLinear, Int8Linear

pytestmark = pytest.mark.oldest
LORA = Lora(4, 8, ["q_proj", "down_proj"])
TOKENS = torch.arange(20)[None]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(tensor_cache, "_mapped", {})
    return tmp_path / "cache" / "ors3d"


@pytest.fixture
def base(tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 2}
    LlamaModel(LlamaConfig(vocab_size=50, num_hidden_layers=2, **sizes)).save_pretrained(tmp_path)
    return str(tmp_path)


def trained(base, seed):
    """Returns an adapter's weights, and the states that peft gives with them."""
    torch.manual_seed(seed)
    model = base_model(AutoModel, base, None, LORA)
    weights = {name: own for name, own in model.named_parameters() if own.requires_grad}
    for own in weights.values():
        own.data = (0.2 * torch.randn_like(own)).half().float()
    states = model(TOKENS).last_hidden_state.detach()
    return {f"decoder.{name}": own.detach().half() for name, own in weights.items()}, states


def error(base, weights, states, packing=Int8Linear):
    """Returns the relative error of the model as a new process would load it."""
    tensor_cache._mapped.clear()
    model = base_model(AutoModel, base, Frozen(torch.float32, "test", weights, packing), LORA)
    return float((model(TOKENS).last_hidden_state - states).norm() / states.norm())


@pytest.mark.parametrize("integers", [True, False])
def test_a_layer_in_int8_stays_close_despite_a_huge_channel(integers, monkeypatch):
    monkeypatch.setattr(packed, "cpu_has", lambda feature: integers)
    torch.manual_seed(0)
    weight, bias, inputs = torch.randn(48, 192), torch.randn(48), torch.randn(2, 5, 192)
    inputs[..., 7], weight[:, 7] = 100, 0.01
    exact = functional.linear(inputs, weight, bias)
    # Without the turn, the other channels get three levels and the error is 0.23.
    layer = Int8Linear(**Int8Linear.pack(weight), bias=bias)
    assert (layer(inputs) - exact).norm() < 0.09 * exact.norm()


def test_a_merged_adapter_gives_what_peft_does(base, cache):
    adapter = trained(base, 1)
    assert error(base, *adapter, None) < 1e-4
    assert not cache.exists()
    assert error(base, *adapter, HalfLinear) < 1e-3 < error(base, *adapter) < 0.03


def test_a_second_start_converts_nothing(base, cache, monkeypatch):
    first = error(base, *(adapter := trained(base, 1)))
    monkeypatch.delattr(Int8Linear, "pack")
    assert error(base, *adapter) == first


def test_new_weights_replace_the_old_ones_in_the_cache(base, cache):
    error(base, *trained(base, 1))
    files = sorted(cache.iterdir())
    assert error(base, *trained(base, 2)) < 0.03

    tensors = load_file(file := f"{base}/model.safetensors")
    save_file({name: own.flip(0) for name, own in tensors.items()}, file, {"format": "pt"})
    assert error(base, *trained(base, 2)) < 0.03
    assert sorted(cache.iterdir()) == files


@pytest.mark.parametrize("end", [b"", bytes(1000)], ids=["cut short", "zeroed"])
def test_a_damaged_cache_is_made_again(base, cache, end):
    first = error(base, *(adapter := trained(base, 1)))
    for file in cache.glob("*.safetensors"):
        file.write_bytes(file.read_bytes()[:-1000] + end)
    (cache / "partial").mkdir()
    (cache / "partial" / "left by a killed start").touch()
    assert error(base, *adapter) == first
    assert not (cache / "partial").exists()


def test_a_cache_that_cannot_be_written_only_costs_time(base, cache, caplog):
    cache.parent.write_text("no folder")
    assert error(base, *trained(base, 1)) < 0.03
    assert "each start will be slower" in caplog.text


@pytest.mark.parametrize("bfloat16", [False, True])  # a GPU takes the second way
def test_the_real_models_see_and_read_in_int8_as_they_do_in_floats(
    grant, kitchen, bfloat16, monkeypatch
):
    monkeypatch.setattr(devices, "cpu_has", lambda feature: bfloat16)
    floats, image = Grant(GrantConfig(int8=False)), kitchen.keyframes[0].frame().color
    with torch.inference_mode():
        for embed, given in (("embed_images", [image]), ("embed_text", ["a photo of a red mug."])):
            ours, exact = (getattr(model.priors, embed)(given) for model in (grant, floats))
            assert (ours * exact).sum() > 0.995
    task = "Run the dryer for 40 minutes, then bring me the mug that is next to the sink."
    assert grant.read(task) == floats.read(task)
    with torch.inference_mode():
        ours, exact = (
            own.logits(own.force(None, task, ["Unattended:"])[1][-1])
            for own in (grant.language, floats.language)
        )
    assert ours.argmax() == exact.argmax()
