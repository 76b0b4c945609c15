import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from recipe.evaluation.estimates import Cell, agreement, estimate


def given(size, right, spurious, **more):
    return Cell(size, True, (right, spurious, 0, 0, 0), **more)


def others(size, missed, neither, **more):
    return Cell(size, False, (0, 0, 0, missed, neither), **more)


def test_an_answer_weighs_as_much_as_the_questions_it_stands_for():
    found = estimate((given(100, 8, 2), others(1000, 1, 49)))
    assert (found.answers, found.precision.value, found.recall.value, found.f1.value) == (60, 0.8, 0.8, 0.8)


def test_one_stratum_gives_the_mid_p_interval():
    found = estimate((given(10**6, 10, 0),)).precision
    assert (found.low, found.high) == (pytest.approx(0.05**0.1, abs=0.025), 1)


def test_nothing_is_left_to_doubt_when_all_is_answered():
    found = estimate((given(4, 3, 1), others(5, 3, 2))).recall
    assert (found.low, found.value, found.high) == (0.5, 0.5, 0.5)


def test_recall_waits_for_an_answer_in_every_stratum():
    found = estimate((given(100, 5, 0), others(1000, 0, 0)))
    assert (found.precision.value, found.recall, found.f1) == (1, None, None)


def test_what_a_later_model_adds_unchecked_widens_the_interval():
    checked = given(100, 40, 0)
    before, after = estimate((checked,)), estimate((checked, given(100, 0, 0, is_whole=False)))
    assert before.precision.low > 0.9
    assert after.precision.low < 0.55


@pytest.mark.parametrize("answers", [10, 60])
def test_intervals_cover_rare_misses(answers):
    random, covered = np.random.default_rng(0), []
    for _ in range(150):
        right, near, far = (int(random.hypergeometric(*urn, answers)) for urn in ((450, 50), (60, 240), (40, 3960)))
        cells = given(500, right, answers - right), others(300, near, answers - near), others(4000, far, answers - far)
        found = estimate(cells)
        covered.append(
            [own.low <= true <= own.high for own, true in ((found.precision, 0.9), (found.recall, 450 / 550))]
        )
    assert np.mean(covered, axis=0).min() >= 0.92


def test_agreement():
    first, second = "yyynnnyn", "yynnnyyn"
    found = agreement([*zip(first, second, strict=True), ["y"]])
    assert (found.items, found.share, found.kappa) == (8, 0.75, cohen_kappa_score(list(first), list(second)))
    assert agreement([["y", "y"]]).kappa is None
    assert agreement([["y"]]) is None


@pytest.mark.parametrize(
    "strata",
    [[(40, 34, 8), (6, 3, 1)], [(30, 27, 3)] * 6 + [(12, 8, 3)], [(300, 270, 10), (60, 30, 2), (200, 120, 1)]],
    ids=["after retraining", "small strata", "heavy answers"],
)
def test_intervals_cover_with_few_answers(strata):
    """Each stratum has a size, its right cases and its answers."""
    random, covered = np.random.default_rng(0), []
    true = sum(right for _, right, _ in strata) / sum(size for size, _, _ in strata)
    for _ in range(200):
        drawn = [(size, int(random.hypergeometric(right, size - right, asked)), asked) for size, right, asked in strata]
        found = estimate(tuple(given(size, right, asked - right) for size, right, asked in drawn)).precision
        covered.append(found.low <= round(true, 4) <= found.high)
    assert np.mean(covered) >= 0.95


def test_eight_right_of_nine_is_no_narrower_for_being_in_two_cells():
    assert estimate((given(40, 8, 0), given(6, 0, 1, is_whole=False))).precision.low < 0.6
