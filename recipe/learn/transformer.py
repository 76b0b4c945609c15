"""A pretrained encoder with a classification head on each masked position."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import torch
from torch import Tensor, nn

from recipe.learn.loop import ModelPart
from recipe.learn.network import keep_lowest_layers, layer_stacks
from recipe.learn.passages import Batch

_CACHE_BYTES = 800_000_000
_LAID_OUT_AS_BERT = ("bert", "camembert", "roberta", "xlm-roberta")


class MaskClassifier(ModelPart):
    """The word embeddings never learn: they would show a site's words."""

    def __init__(self, encoder: Any, hints: int, outputs: int, layers: int, frozen_layers: int = 0) -> None:
        """Keeps the encoder's lowest `layers`, of which the lowest `frozen_layers` do not learn."""
        super().__init__(outputs)
        keep_lowest_layers(encoder, layers)
        self.encoder = encoder.requires_grad_(False)
        width = encoder.config.hidden_size
        self.hint = nn.Linear(hints, width, bias=False)
        nn.init.zeros_(self.hint.weight)
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, outputs))
        stacks = layer_stacks(encoder)
        first_trained = min(frozen_layers, len(stacks[0]) - 1)
        self._frozen = [layer for stack in stacks for layer in list(stack)[:first_trained]]
        self._trained = [layer for stack in stacks for layer in list(stack)[first_trained:]]
        for layer in self._trained:
            layer.requires_grad_(True)
        self._can_cache = bool(self._frozen) and len(stacks) == 1  # else no one module gives a layer's output
        self._cache: _FrozenCache | None = None
        # After the last attention no word looks at another, so three quarters of that layer need only the slots.
        config = encoder.config
        self._ends_on_slots = config.model_type in _LAID_OUT_AS_BERT and not config.chunk_size_feed_forward

    def forward(self, batch: Batch) -> Tensor:
        def add_hints(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            hidden, *rest = inputs
            hints = self.hint(batch.hints).to(hidden.dtype)
            return hidden.index_put((batch.rows, batch.columns), hints, accumulate=True), *rest

        def keep_slots(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            return tuple(hidden[None, batch.rows, batch.columns] for hidden in inputs)

        with ExitStack() as hooks:
            # Hints enter at the first trained layer, so no gradient has to cross the frozen ones.
            hooks.enter_context(self._trained[0].register_forward_pre_hook(add_hints))
            if self._ends_on_slots:
                after_attention = self._trained[-1].get_submodule("attention.output")
                hooks.enter_context(after_attention.register_forward_pre_hook(keep_slots))
            if self._cache is not None:
                hooks.enter_context(self._cache.serving(batch))
            hidden = self.encoder(input_ids=batch.tokens, attention_mask=batch.present.long()).last_hidden_state
        logits: Tensor = self.head(hidden[0] if self._ends_on_slots else hidden[batch.rows, batch.columns])
        return logits.float()

    def train(self, mode: bool = True) -> Self:
        """Dropout stays off below the trained layers, so that their output can be cached."""
        super().train(mode)
        if self._frozen:
            self.encoder.eval()
            for layer in self._trained:
                layer.train(mode)
        return self

    def place(self, device: torch.device) -> Self:
        if device.type == "cpu":  # the fused kernel is slower there in bfloat16, and no faster in float32
            self.encoder.set_attn_implementation("eager")
        return self.to(device).eval()

    @contextmanager
    def caching_frozen_layers(self) -> Iterator[None]:
        """For training over several epochs: the frozen layers read each passage once."""
        self._cache = _FrozenCache(self._frozen) if self._can_cache else None
        try:
            yield
        finally:
            self._cache = None


class _FrozenCache:
    def __init__(self, layers: list[nn.Module]) -> None:
        self._layers = layers
        self._outputs: dict[bytes, Tensor] = {}
        self._bytes = 0
        self._rest: tuple[Any, ...] | None = None  # what follows the hidden states, where layers return a tuple

    @contextmanager
    def serving(self, batch: Batch) -> Iterator[None]:
        keys = [row.tobytes() for row in batch.tokens.cpu().numpy()]
        if not all(key in self._outputs for key in keys):
            with self._layers[-1].register_forward_hook(lambda _, __, output: self._keep(keys, output)):
                yield
            return
        output = self._as_output(torch.stack([self._outputs[key] for key in keys]).to(batch.tokens.device))
        for layer in self._layers:
            layer.forward = lambda *_, **__: output
        try:
            yield
        finally:
            for layer in self._layers:
                del layer.forward

    def _keep(self, keys: list[bytes], output: Any) -> Any:
        """Returns the output as rounded for the cache, so that a hit and a miss give the same."""
        hidden, self._rest = (output[0], (None,) * (len(output) - 1)) if isinstance(output, tuple) else (output, None)
        hidden = hidden.to(torch.bfloat16)
        if self._bytes < _CACHE_BYTES:
            self._outputs.update(zip(keys, hidden.cpu(), strict=True))
            self._bytes += hidden.nbytes
        return self._as_output(hidden)

    def _as_output(self, hidden: Tensor) -> Any:
        return hidden.float() if self._rest is None else (hidden.float(), *self._rest)
