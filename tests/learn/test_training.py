import math
import subprocess
import sys

import numpy as np
import pytest
import torch
from torch import nn

from recipe.learn.calibration import Calibration, Histogram, sigmoid
from recipe.learn.fit import Fitter
from recipe.learn.loop import Lesson, Schedule
from recipe.learn.losses import doubted_label_loss
from recipe.learn.team import Team


class Line(Lesson):
    def __init__(self, slope):
        super().__init__()
        self.inputs = torch.linspace(-1, 1, 40)[:, None]
        self.slope = slope

    def batches(self, random):
        return list(random.permutation(40).reshape(5, 8))

    def loss(self, part, rows):
        return ((part(self.inputs[rows]) - self.slope * self.inputs[rows]) ** 2).sum(), len(rows)


def fit(folder, held_out=None, progress=lambda *_: None):
    torch.manual_seed(0)
    part = nn.Sequential(nn.Linear(1, 8), nn.Dropout(0.2), nn.Linear(8, 1))
    folder.mkdir(exist_ok=True)
    fitter = Fitter(0, folder, progress)
    fitter.fit("line", part, Line(3), Schedule(64, 0.02, dropout=True), held_out)
    return part, fitter.curves["line"]


def test_an_interrupted_training_resumes_to_the_same_weights(tmp_path):
    steps = []

    def interrupt(label, done, total):
        if done == 27:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "a", Line(3), interrupt)
    resumed, resumed_curve = fit(tmp_path / "a", Line(3), lambda label, done, total: steps.append(done))
    whole, curve = fit(tmp_path / "b", Line(3))
    assert steps[0] == 25
    assert resumed_curve == curve
    assert all(torch.equal(a, b) for a, b in zip(resumed.parameters(), whole.parameters(), strict=True))


def test_overfitting_stops_early_and_goes_back_to_the_best_weights(tmp_path):
    part, curve = fit(tmp_path, Line(0.5))
    assert curve[-1]["step"] < 64
    assert np.divide(*Line(0.5).total_loss(part)) == pytest.approx(min(point["held_out"] for point in curve))


def test_a_check_on_other_patients_never_becomes_the_best(tmp_path):
    class LosingASite(Team):
        def add(self, name, values):
            return (0.001, 10) if "round 2," in name else super().add(name, values)

    fitter = Fitter(0, tmp_path, lambda *_: None, LosingASite())
    fitter.fit("line", nn.Linear(1, 1), Line(3), Schedule(64, 0.02), Line(3))
    assert ["held_out" in point for point in fitter.curves["line"]] == [True, False, *[True] * 6]


@pytest.mark.parametrize(
    ("label", "weight", "expected"),
    [(True, 1, -math.log(0.8)), (False, 1, -math.log(0.2)), (False, 0.5, -math.log(0.6)), (True, 0, 0)],
)
def test_doubted_label_loss_by_hand(label, weight, expected):
    logit = torch.tensor([math.log(4)], requires_grad=True)  # a probability of 0.8
    loss = doubted_label_loss(logit, torch.tensor([label]), torch.tensor([float(weight)]))
    loss.backward()
    assert loss.item() == pytest.approx(expected, abs=1e-6)
    assert logit.grad.isfinite().all()


def test_calibration_undoes_overconfidence_and_histograms_add():
    random = np.random.default_rng(0)
    logits = random.normal(0, 3, 20_000)
    labels = random.random(20_000) < sigmoid(logits / 2 - 1)
    a, b = (Histogram.of(logits[half::2], labels[half::2], np.ones(10_000)) for half in (0, 1))
    found = Calibration.fit(Histogram(a.right + b.right, a.wrong + b.wrong), labels.sum())
    assert (found.slope, found.intercept) == pytest.approx((0.5, -1), abs=0.05)
    assert found == Calibration.fit(Histogram.of(logits, labels, np.ones(20_000)), labels.sum())


def test_learn_needs_only_torch_and_transformers():
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["pyarrow", "duckdb", "pydantic", "edsnlp", "joblib"]))
import recipe.learn
for module in pkgutil.iter_modules(recipe.learn.__path__):
    importlib.import_module("recipe.learn." + module.name)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
