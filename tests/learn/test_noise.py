import math

import numpy as np
import pytest
import torch
from torch import nn

from recipe.kinds.event_dates.paper import fit_method
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.learn.cascade import Cascade
from recipe.learn.fit import Fitter
from recipe.learn.lessons import score_slots
from recipe.learn.loop import ModelPart
from recipe.learn.losses import cross_entropy, nce_rce, normalized_cross_entropy, reverse_cross_entropy
from recipe.learn.noise import Cycles
from recipe.learn.passages import Passages, Window
from recipe.learn.student import Student
from recipe.learn.transformer import MaskClassifier
from recipe.learn.words import SpecialTokens

SPECIAL = SpecialTokens(first=1, last=2, mask=3, pad=0)
CPU = torch.device("cpu")


def passages_of(texts):
    tokens = np.concatenate(texts).astype(np.int32)
    hints = np.zeros((len(texts), 1), np.float32)
    return Passages.cut(tokens, np.cumsum([0, *map(len, texts)]), hints, SPECIAL, Window(50, 50, 101))


def random_passages(count):
    random = np.random.default_rng(0)
    return passages_of([[3, *random.integers(4, 20, random.integers(1, 30))] for _ in range(count)])


def test_losses_by_hand():
    logits, label = torch.tensor([[0.5, 0.25, 0.25]]).log(), torch.tensor([0])
    assert cross_entropy(logits, label).item() == pytest.approx(math.log(2))
    assert normalized_cross_entropy(logits, label).item() == pytest.approx(1 / 5)  # ln 2 / (ln 2 + ln 4 + ln 4)
    assert reverse_cross_entropy(logits, label).item() == pytest.approx(4.60517)  # -ln 1e-4 / 2
    assert nce_rce(logits, label).item() == pytest.approx(4.62517)


def test_the_o2u_rate_falls_to_1e_8_and_jumps_back():
    cycles = Cycles(20, 5e-4, 5e-5, cycles=2)
    assert [5e-5 * cycles.factor(step, True) for step in (0, 9, 10, 19)] == pytest.approx([5e-5, 1e-8] * 2)


class BagOfWords(ModelPart):
    def __init__(self):
        super().__init__(3)
        self.words = nn.EmbeddingBag(40, 3, mode="sum")
        nn.init.zeros_(self.words.weight)

    def forward(self, batch):
        return self.words(batch.tokens)


@pytest.mark.parametrize("method", ["o2u-ce", "o2u-nce-rce", "lrt"])
def test_planted_labels_are_dropped_or_mended(method, tmp_path):
    random = np.random.default_rng(0)
    truth = random.integers(0, 3, 600)
    planted = random.choice(600, 90, replace=False)
    labels = truth.copy()
    labels[planted] = (truth[planted] + random.integers(1, 3, 90)) % 3
    windows = passages_of([[3, 10 + label, *random.integers(20, 40, 3)] for label in truth])
    settings = {"method": method, "model": {"steps": 60, "learning_rate": 0.005}}
    recipe = EventDatesRecipe(name="test", task="event_dates", events=["a", "b"], **settings)
    part, rows = BagOfWords(), np.arange(600)
    rejected = fit_method(recipe, part, windows, rows, labels, Fitter(0, tmp_path, lambda *_: None))
    assert set(planted) <= set(rejected)
    assert len(rejected) == (90 if method == "lrt" else 180)
    assert (score_slots(part, windows, rows).argmax(axis=1) == truth).mean() > 0.95


@pytest.mark.parametrize("kind", ["bert", "distilbert", "deberta-v2"])
def test_cached_frozen_layers_run_once_and_give_the_same(kind):
    from transformers import AutoConfig, AutoModel

    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    part = MaskClassifier(AutoModel.from_config(AutoConfig.for_model(kind, **sizes)), 1, 2, 3, frozen_layers=2).place(
        CPU
    )
    calls = []
    first_linear = next(module for module in part._frozen[0].modules() if isinstance(module, nn.Linear))
    first_linear.register_forward_hook(lambda *_: calls.append(1))
    batch = random_passages(5).batch(np.arange(5), CPU)
    with part.caching_frozen_layers():
        missed, hit = part(batch), part(batch)
    assert len(calls) == 1
    assert torch.equal(missed, hit)
    assert torch.allclose(hit, part(batch), atol=0.02)


def test_a_known_passage_and_its_copies_are_not_read_again():
    special = random_passages(1).special
    texts = [[7, special.mask, 8], [9, special.mask, 9], [7, special.mask, 8]]
    hints = np.zeros((3, 1), np.float32)
    passages = Passages.cut(np.array(texts, np.int32).ravel(), np.arange(0, 10, 3), hints, special, Window(1, 1, 3))
    student = Student(torch.randn(20, 8), 1, 1).eval()
    logits = score_slots(student, passages, np.arange(3), known=np.array([[np.nan], [np.nan], [42]], np.float32))
    assert logits[:, 0].tolist() == [42, score_slots(student, passages, np.array([1]))[1, 0], 42]


def test_the_students_answer_does_not_depend_on_its_batch():
    passages, student = random_passages(50), Student(torch.randn(20, 8), 1, 2).eval()
    together = score_slots(student, passages, np.arange(50))
    alone = [score_slots(student, passages, np.array([row]))[row] for row in range(50)]
    assert together == pytest.approx(np.array(alone), abs=1e-5)


def test_only_doubtful_passages_are_sent_and_blended():
    cascade = Cascade(thresholds=[0, -1], margins=[0.3, 2.5], slow_share=0.75)
    quick = np.array([[0.2, -9], [3, -9], [3, -3]], np.float32)
    assert cascade.doubtful(quick).tolist() == [True, False, True]
    assert cascade.blend(quick[1:], np.array([[np.nan, np.nan], [-1, 1]])).tolist() == [[3, -9], [0, 0]]
