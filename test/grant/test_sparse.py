import pytest
import torch
from torch.nn import functional

from ors3d_ros.grant.encoder.lifting import lift
from ors3d_ros.grant.encoder.network import RoomInput, SceneNetwork
from ors3d_ros.grant.encoder.sparse import Grid, SparseConv
from ors3d_ros.grant.encoder.superpoints import find_superpoints
from ors3d_ros.resources import share


def test_the_convolution_and_its_gradients_equal_a_dense_one():
    torch.manual_seed(0)
    grid, layer = Grid(torch.randint(0, 6, (90, 3)), "torch"), SparseConv(4).eval()
    features = torch.randn(len(grid.cells), 4, requires_grad=True)
    dense = torch.zeros(6, 6, 6, 4).index_put(tuple(grid.cells.T), features).permute(3, 0, 1, 2)
    dense = functional.conv3d(dense, layer.weight.permute(0, 4, 1, 2, 3), padding=1)
    results = layer(features, grid), dense.permute(1, 2, 3, 0)[tuple(grid.cells.T)]
    torch.testing.assert_close(*results)
    gradients = (
        torch.autograd.grad(result.square().sum(), (features, layer.weight)) for result in results
    )
    torch.testing.assert_close(*gradients, rtol=1e-4, atol=1e-4)


@pytest.fixture
def one_thread():
    """spconv's CPU build races with itself on more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.mark.filterwarnings("ignore:::spconv", "ignore:::cumm", "ignore:::pccm")
@torch.inference_mode()
def test_spconv_and_plain_pytorch_agree_on_the_shipped_weights(
    grant, kitchen, kitchen_queries, request
):
    pytest.importorskip("spconv", reason="it has no wheel for this machine")
    network = SceneNetwork.load(share("models", "encoder.safetensors"), grant.priors.device)
    cut = find_superpoints(kitchen.points, kitchen.colors)
    lifted = lift(cut, list(kitchen_queries.views.values())[:4])
    room = RoomInput.of(cut, lifted, grant.priors, False, kitchen_queries.to_room)
    request.getfixturevalue("one_thread")
    plain, spconv = (network.point_features(room, backend) for backend in ("torch", "spconv"))
    torch.testing.assert_close(plain, spconv, rtol=1e-3, atol=1e-3)
