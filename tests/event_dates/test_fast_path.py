"""When the student may answer without the transformer."""

import numpy as np
import pytest

import recipe
from recipe.kinds.event_dates import networks
from recipe.kinds.event_dates.fast_path import trusts_student


def figures(positives, f1):
    return {"common": {"positives": 180, "silver_f1": 0.8}, "asked": {"positives": positives, "silver_f1": f1}}


@pytest.mark.parametrize(
    ("positives", "alone", "is_trusted"),
    [
        (500, 0.85, True),
        (500, 0.795, True),
        (500, 0.78, False),
        (20, 0.75, True),  # one date
        (20, 0.65, False),
        (15, 0.9, False),  # rare beside the other
        (0, 0.8, False),
    ],
)
def test_it_is_trusted_with_a_common_class_where_the_labels_show_no_loss(positives, alone, is_trusted):
    trusted = trusts_student(figures(positives, alone), figures(positives, 0.8), np.array([180, positives]))
    assert trusted.tolist() == [True, is_trusted]


def test_a_model_whose_student_is_trusted_predicts_without_loading_the_transformer(trained, clinic, monkeypatch):
    monkeypatch.setattr(networks, "load_transformer", lambda *_: pytest.fail("It was loaded."))
    done = recipe.predict(clinic.write(), trained.run.folder / "model", clinic.folder / "run")
    assert recipe.evaluate(done, clinic.folder / "gold.csv").scores["all"].f1.value > 0.9
