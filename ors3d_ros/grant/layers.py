"""What the query decoders are made of."""

from torch import Tensor, nn
from torch.nn import functional

WIDTH = 128
HEADS = 4


class Attention(nn.Module):
    """Over one set of queries, (K, width), or over a batch of them."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.out = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.key_value = nn.Linear(WIDTH, 2 * WIDTH)

    def forward(self, queries: Tensor, features: Tensor, bias: Tensor | None = None) -> Tensor:
        normed = functional.layer_norm(queries, (WIDTH,))
        query, key, value = (
            part.reshape(-1, part.shape[-2], HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query(normed), *self.key_value(features).chunk(2, -1))
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, bias)
        return self.out(mixed.transpose(1, 2).reshape(queries.shape))


def mlp(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, outputs))
