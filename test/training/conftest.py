from dataclasses import replace

import pytest
import torch
from scipy.spatial import cKDTree
from transformers import LlamaConfig, LlamaForCausalLM

from ors3d_ros.training.rooms import generated_scan


@pytest.fixture(scope="session")
def scan():
    """A generated bathroom as a bare cloud, with an instance for each of that cloud's points."""
    scan = generated_scan(3, bare=True)
    instances = scan.instances[cKDTree(scan.points).query(scan.scene.points)[1]]
    return replace(scan, points=scan.scene.points, instances=instances)


@pytest.fixture(scope="session")
def tiny_llama(grant, tmp_path_factory):
    """The folder of a base model with random weights."""
    tokenizer, folder = grant.language.tokenizer, tmp_path_factory.mktemp("llama")
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=48,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
    )
    torch.manual_seed(0)
    LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
