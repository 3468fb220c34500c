"""The Muon optimiser, which needs few steps. PyTorch's own works in bfloat16, which is slow on a CPU."""

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.95, 0.1


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. It is for the matrices of hidden layers."""

    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            x = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM)
            update = _orthogonal(x.T).T if len(x) > x.shape[1] else _orthogonal(x)
            matrix -= group["lr"] * (0.2 * max(matrix.shape) ** 0.5 * update + WEIGHT_DECAY * matrix)


def _orthogonal(x: Tensor) -> Tensor:
    """Newton-Schulz iterations, with Keller Jordan's coefficients."""
    x = x / (x.norm() + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x
