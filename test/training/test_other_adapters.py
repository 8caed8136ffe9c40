import random

import torch

from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.network import ParserNetwork
from ors3d_ros.rearrange.network import MoveNetwork, Tokens
from ors3d_ros.rearrange.reader import GoalReader
from ors3d_ros.talk.talker import Talker
from ors3d_ros.training.reader import train_parser
from ors3d_ros.training.rearrange import train_moves, train_reader
from ors3d_ros.training.rooms import cache_rooms
from ors3d_ros.training.run import join_team
from ors3d_ros.training.talk import train_talk
from ors3d_ros.training.warehouses import cache_states


def test_the_move_network_learns_which_moves_are_valid(tmp_path):
    states = cache_states(tmp_path, 4)
    network = MoveNetwork.load(train_moves(states, tmp_path, join_team("cpu"), steps=60, seed=0))
    samples = [state.sample(random.Random(seed)) for state in states for seed in range(10)]
    hits, chances = [], []
    for sample in (sample for sample in samples if sample.valid.any()):
        scores = network(Tokens.batch([sample.tokens]), torch.tensor([sample.order.indices()]))
        hits.append(sample.valid.flatten()[(scores.pairs[0] + scores.pick.T).argmax()])
        chances.append(sample.valid.sum() / (scores.pairs > -1e3).sum())
    assert sum(hits) > 1.5 * sum(chances)


def test_the_goal_reader_is_saved_as_it_was_trained(grant, tmp_path):
    base = grant.config.goal_encoder
    reader = GoalReader.load(train_reader(tmp_path, base, join_team("cpu"), steps=12, seed=0), base)
    assert all(p.abs().sum() > 0 for name, p in reader.named_parameters() if "lora_B" in name)
    assert reader(["stack the boxes"])[0].argmax() == 0


def test_a_trained_talk_adapter_is_used_from_its_folder(grant, tmp_path):
    rooms = cache_rooms(tmp_path, grant.priors, 1, [])
    train_talk(rooms, tmp_path, grant, join_team("cpu"), steps=2, seed=0)
    own, shipped = Talker(Grant(GrantConfig(weights=str(tmp_path)))).model, Talker(grant).model
    assert own.goals == shipped.goals
    assert not torch.equal(own.verdict.weight, shipped.verdict.weight)
    assert own.read("How many chairs are there?").text


def test_a_trained_parser_is_used_from_its_folder(tmp_path):
    base = GrantConfig().goal_encoder
    weights = train_parser(tmp_path, base, 1, join_team("cpu"), steps=3, seed=0)
    network = ParserNetwork.load(weights, torch.device("cpu"))
    assert all(p.abs().sum() > 0 for name, p in network.named_parameters() if "lora_B" in name)
    assert Grant(GrantConfig(weights=str(tmp_path))).weights_file("reader.safetensors") == weights
