import pytest
import torch
from transformers import LlamaConfig, LlamaModel

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.tags import Role
from ors3d_ros.training.language import train_language

CPU = torch.device("cpu")


def test_a_tiny_llama_learns_to_mark_durations_and_its_run_is_not_mixed_up(grant, tmp_path):
    tokenizer, base = grant.language.tokenizer, tmp_path / "base"
    shape = {
        "hidden_size": 48,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
    }
    torch.manual_seed(0)
    LlamaModel(LlamaConfig(vocab_size=len(tokenizer), **shape)).save_pretrained(base)
    tokenizer.save_pretrained(base)

    weights = train_language(tmp_path, str(base), CPU, steps=200, seed=0, rate=5e-3)
    tagged = LanguageModel.load(weights, CPU).tag("wipe the table (15 minutes)")
    spans = {span.role: tagged.text[span.start : span.end] for span in tagged.clauses[0].spans}
    assert spans[Role.DURATION] == "15 minutes"

    written = weights.stat().st_mtime_ns
    train_language(tmp_path, str(base), CPU, steps=200, seed=0)
    assert weights.stat().st_mtime_ns == written
    with pytest.raises(Refusal, match="another run"):
        train_language(tmp_path, str(base), CPU, steps=200, seed=1)
