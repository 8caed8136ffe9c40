"""Base models of the real shapes with random weights, to test and time a GPU that is offline."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers.implementations import ByteLevelBPETokenizer
from transformers import (
    Dinov2Config,
    Dinov2Model,
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
    SiglipConfig,
    SiglipModel,
)

from ors3d_ros.grant.config import GrantConfig

_SMOLLM2 = {
    "vocab_size": 49152,
    "hidden_size": 576,
    "intermediate_size": 1536,
    "num_hidden_layers": 30,
    "num_attention_heads": 9,
    "num_key_value_heads": 3,
    "tie_word_embeddings": True,
}
_DINOV2_SMALL = {"hidden_size": 384, "num_attention_heads": 6, "image_size": 518}


@contextmanager
def random_models(config: GrantConfig) -> Iterator[GrantConfig]:
    """Yield `config` with stand-in models, which cost as much and understand nothing."""
    torch.manual_seed(0)
    makers = {
        "language_model": lambda: LlamaForCausalLM(LlamaConfig.from_dict(dict(_SMOLLM2))),
        "siglip": lambda: SiglipModel(SiglipConfig()),  # whose defaults are the base model's
        "dino": lambda: Dinov2Model(Dinov2Config.from_dict(dict(_DINOV2_SMALL))),
    }
    tokenizer = _tokenizer()
    with TemporaryDirectory() as root:
        folders = {name: str(Path(root, name)) for name in makers}
        for name, make in makers.items():
            make().bfloat16().save_pretrained(folders[name])
            tokenizer.save_pretrained(folders[name])
        yield config.model_copy(update=folders)


def _tokenizer() -> PreTrainedTokenizerFast:
    """Fit a tokenizer to our corpus, so that a task has about its real number of tokens."""
    corpus = Path(str(files("ors3d_ros.training.corpus")))
    pieces = ByteLevelBPETokenizer()
    texts = [str(file) for file in sorted(corpus.rglob("*.yaml"))]
    pieces.train(texts, 8000, 1, show_progress=False, special_tokens=["<s>"])
    return PreTrainedTokenizerFast(tokenizer_object=pieces, bos_token="<s>", pad_token="<s>")
