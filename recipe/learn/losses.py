"""Losses, one value per example."""

import math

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


def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits, labels, reduction="none")


def normalized_cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """Bounded by 1, so that a wrong label cannot pull without limit (Ma et al., 2020)."""
    return cross_entropy(logits, labels) / -logits.log_softmax(dim=-1).sum(dim=-1)


def reverse_cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """Cross entropy with label and prediction swapped, taking the label's zeros as 1e-4."""
    return -math.log(1e-4) * (1 - torch.exp(-cross_entropy(logits, labels)))


def nce_rce(logits: Tensor, labels: Tensor) -> Tensor:
    return 0.1 * normalized_cross_entropy(logits, labels) + reverse_cross_entropy(logits, labels)
