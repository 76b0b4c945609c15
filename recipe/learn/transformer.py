"""A pretrained encoder with a classification head on each masked position."""

from typing import Any

import torch
from torch import Tensor, nn

from recipe.learn.passages import Batch


class MaskClassifier(nn.Module):
    """Only the top layers and the head learn. The word embeddings never do: they would show a site's words."""

    def __init__(self, encoder: Any, hints: int, outputs: int, trained_layers: int) -> None:
        super().__init__()
        self.encoder = encoder.requires_grad_(False)
        width = encoder.config.hidden_size
        self.hint = nn.Linear(hints, width, bias=False)
        nn.init.zeros_(self.hint.weight)
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, outputs))
        self._trained = _layers(encoder)[-trained_layers:]
        for layer in self._trained:
            layer.requires_grad_(True)

    def forward(self, batch: Batch) -> Tensor:
        def add_hints(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            hidden, *rest = inputs
            hints = self.hint(batch.hints).to(hidden.dtype)
            return hidden.index_put((batch.rows, batch.columns), hints, accumulate=True), *rest

        # Hints enter at the first trained layer, so no gradient has to cross the frozen ones.
        with self._trained[0].register_forward_pre_hook(add_hints):
            hidden = self.encoder(input_ids=batch.tokens, attention_mask=batch.present.long()).last_hidden_state
        logits: Tensor = self.head(hidden[batch.rows, batch.columns])
        return logits.float()

    def place(self, device: torch.device) -> "MaskClassifier":
        if device.type == "cpu":  # the fused kernel is slower there in bfloat16, and no faster in float32
            self.encoder.set_attn_implementation("eager")
        return self.to(device).eval()


def _layers(encoder: nn.Module) -> list[nn.Module]:
    """The stack of layers, whatever the architecture calls it."""
    return list(next(module for module in encoder.modules() if isinstance(module, nn.ModuleList)))
