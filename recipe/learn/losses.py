"""Losses, one value per example."""

import torch
from torch import Tensor
from torch.nn import functional


def doubted_label_loss(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    """-log(1 - weight * p), where p is the probability given to the opposite of a yes-or-no label.

    At weight 1 this is cross entropy, and at 0 nothing. In between it is the likelihood of a label that would be
    there anyway a share `1 - weight` of the time (Elkan and Noto, 2008), so it stops pulling once the model is sure.
    """
    agreement = torch.where(labels, logits, -logits)
    doubt = torch.log1p(-weights) + functional.logsigmoid(-agreement)
    return -torch.logaddexp(functional.logsigmoid(agreement), doubt)
