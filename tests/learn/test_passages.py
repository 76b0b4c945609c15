import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.learn import transformer
from recipe.learn.encoder import load_encoder
from recipe.learn.passages import Passages, Window
from recipe.learn.transformer import MaskClassifier
from recipe.learn.words import SpecialTokens

SPECIAL = SpecialTokens(first=1, last=2, mask=3, pad=0)


def cut(texts, window):
    tokens = np.array([token for text in texts for token in text], dtype=np.int32)
    hints = np.zeros(((tokens == SPECIAL.mask).sum(), 1), dtype=np.float32)
    return Passages.cut(tokens, np.cumsum([0, *map(len, texts)]), hints, SPECIAL, window)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.booleans(), max_size=60), min_size=1, max_size=5))
def test_every_mask_is_answered_once_within_its_own_text(masks):
    texts = [[SPECIAL.mask if masked else 10 + number for masked in text] for number, text in enumerate(masks)]
    passages = cut(texts, Window(before=3, after=4, longest=12))
    rows = np.arange(len(passages))
    assert passages.slots(rows).tolist() == list(range(sum(map(sum, masks))))
    if len(passages):
        batch = passages.batch(rows, torch.device("cpu"))
        assert (batch.tokens[batch.rows, batch.columns] == SPECIAL.mask).all()
        assert batch.tokens.shape[1] <= 16
        assert all(len(set(row[row >= 10].tolist())) <= 1 for row in batch.tokens)


def test_pasted_passages_point_to_their_first_copy():
    passages = cut([[10, 3], [11, 3], [10, 3]], Window(5, 5, 20))
    assert passages.first_copies(np.arange(3)).tolist() == [0, 1, 0]


def test_a_note_cannot_forge_a_mask(encoder):
    tokenizer = load_encoder(encoder).tokenizer
    tokens, bounds = tokenizer.encode(["[MASK] \0 biopsy on 3/4/2020\nscan"], [[(19, 27)]])
    assert (tokens == tokenizer.special.mask).sum() == 1
    assert bounds.tolist() == [0, 8]


@pytest.mark.parametrize("kind", ["camembert", "distilbert", "roberta", "electra", "deberta-v2"])
def test_other_architectures_learn_in_their_top_layers_only(kind):
    from transformers import AutoConfig, AutoModel

    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}
    part = MaskClassifier(AutoModel.from_config(AutoConfig.for_model(kind, **sizes)), 1, 2, layers=3, frozen_layers=2)
    passages = cut([[10, 3, 11, 3], [3, 12]], Window(5, 5, 20))
    logits = part.place(torch.device("cpu"))(passages.batch(np.arange(2), torch.device("cpu")))
    logits.sum().backward()
    learning = [name for name, weight in part.encoder.named_parameters() if weight.grad is not None]
    assert logits.shape == (3, 2)
    assert learning
    assert all(".2." in name for name in learning)


@pytest.mark.parametrize("kind", transformer._LAID_OUT_AS_BERT)
def test_ending_on_the_slots_changes_neither_the_logits_nor_the_gradients(kind, monkeypatch):
    from transformers import AutoConfig, AutoModel

    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    part = MaskClassifier(AutoModel.from_config(AutoConfig.for_model(kind, **sizes)), 1, 2, layers=2).eval()
    batch = cut([[10, 3, 11, 3], [3, 12]], Window(5, 5, 20)).batch(np.arange(2), torch.device("cpu"))

    def answers():
        logits = part(batch)
        return logits, torch.autograd.grad(logits.square().sum(), [w for w in part.parameters() if w.requires_grad])

    quick = answers()
    monkeypatch.setattr(part, "_ends_on_slots", False)
    torch.testing.assert_close(quick, answers())
