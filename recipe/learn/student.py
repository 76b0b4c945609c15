"""A small recurrent network that learns to answer as the transformer does, at a small fraction of its cost."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipe.learn.loop import ModelPart
from recipe.learn.passages import Batch, Floats

_WIDTH = 128


class Student(ModelPart):
    """Reads the encoder's word embeddings through one shared projection, so it has no weights for single words."""

    is_small = True

    def __init__(self, embeddings: Tensor, hints: int, outputs: int) -> None:
        super().__init__(outputs)
        self.embeddings: Tensor
        self.register_buffer("embeddings", embeddings.detach(), persistent=False)
        self.project = nn.Sequential(nn.LayerNorm(embeddings.shape[1]), nn.Linear(embeddings.shape[1], _WIDTH))
        self.hint = nn.Linear(hints, _WIDTH, bias=False)
        self.dropout = nn.Dropout(0.2)
        self.reader = nn.LSTM(_WIDTH, _WIDTH // 2, num_layers=2, bidirectional=True, batch_first=True)
        self.head = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, outputs))

    def start_from(self, logits: Floats) -> None:
        """Each class's usual answer. To reach that of a rare class by training, the reader would go deaf."""
        self.head[-1].get_parameter("bias").data.copy_(torch.from_numpy(logits))

    def forward(self, batch: Batch) -> Tensor:
        words, places = batch.tokens.unique(return_inverse=True)
        inputs = functional.embedding(places, self.dropout(self.project(self.embeddings[words])))
        inputs = inputs.index_put((batch.rows, batch.columns), self.hint(batch.hints), accumulate=True)
        logits: Tensor = self.head(self.dropout(self.reader(inputs)[0][batch.rows, batch.columns]))
        return logits.float()
