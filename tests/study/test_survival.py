import numpy as np
import pytest
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

from recipe.evaluation.survival import Counts, kaplan_meier, log_rank, median_follow_up


def patients(seed):
    """Few distinct times, so ties and time 0 are common. Some draws have no event, and some nothing else."""
    random = np.random.default_rng(seed)
    size = random.choice([1, 2, 5, 30, 200])
    times = random.integers(0, random.choice([2, 8, 500]), size) / 4
    observed = random.random(size) < random.choice([0, 0.3, 0.7, 1])
    return times, observed, random.integers(0, random.integers(1, 6), size)


def counts(times, observed):
    return Counts.of_patients(np.array(times, float), np.array(observed, bool))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # statsmodels divides by zero where a curve ends at 0
def test_curves_and_medians_equal_statsmodels():
    intervals = 0
    for seed in range(300):
        times, observed, _ = patients(seed)
        own = counts(times, observed)
        curve = kaplan_meier(own)
        if not observed.any():
            assert set(curve.share) == set(curve.low) == set(curve.high) == {1}
            assert curve.median() == (None, None, None)
            continue
        theirs = SurvfuncRight(times, observed.astype(int))
        steps = own.events > 0
        assert own.times[steps].tolist() == theirs.surv_times.tolist()
        assert own.at_risk(theirs.surv_times).tolist() == theirs.n_risk.tolist()
        assert curve.share[steps] == pytest.approx(theirs.surv_prob, abs=1e-12)

        share = theirs.surv_prob
        reach = 1.959963984540054 * theirs.surv_prob_se / (share * np.log(share))
        for bound, side in ((curve.low, -1), (curve.high, 1)):
            expected = np.exp(-np.exp(np.log(-np.log(share)) + side * reach))
            assert bound[steps] == pytest.approx(np.where(share > 1e-12, expected, 0), abs=1e-9)

        median, low, high = (np.inf if time is None else time for time in curve.median())
        if not np.isclose(share, 0.5).any():
            assert median == np.nan_to_num(theirs.quantile(0.5), nan=np.inf)
        interval = theirs.quantile_ci(0.5, method="cloglog")
        if not np.isnan(interval[0]):
            assert (low, high) == interval
            intervals += 1
    assert intervals > 50


def test_log_rank_equals_statsmodels():
    compared = 0
    for seed in range(300):
        times, observed, group = patients(seed)
        groups = [counts(times[group == one], observed[group == one]) for one in np.unique(group)]
        test = log_rank(groups)
        if len(groups) == 1 or not observed.any():
            assert test is None
        elif test and test.freedom == len(groups) - 1:
            assert (test.chi_square, test.p_value) == pytest.approx(survdiff(times, observed.astype(int), group))
            compared += 1
    assert compared > 60


def test_a_group_that_leaves_before_any_event_changes_no_test():
    first = counts([2, 3, 5], [1, 1, 0])
    second = counts([4, 6, 7], [1, 0, 1])
    gone = counts([1], [0])
    assert log_rank([gone, first, second]) == pytest.approx(log_rank([first, second]))
    assert log_rank([gone, first]) is None
    assert log_rank([counts([1], [1]), counts([1], [1])]) is None


@pytest.mark.parametrize("size", [1, 2, 6, 7, 98])
def test_without_censoring_the_median_is_the_plain_one(size):
    times = np.arange(size) ** 2
    assert kaplan_meier(counts(times, [True] * size)).median().value == np.median(times)


def test_early_events_do_not_shorten_the_follow_up():
    assert median_follow_up(counts([1, 1, 1, 1, 10, 20, 30], [1, 1, 1, 1, 0, 0, 0])) == 20


def test_counts_on_common_bins_add_up_to_the_pooled_curve():
    bins = np.arange(6.0)
    events = np.array([0, 2, 0, 1, 0, 0]) + np.array([0, 0, 0, 1, 0, 0])
    censored = np.array([0, 0, 0, 1, 0, 0]) + np.array([1, 0, 0, 0, 0, 0])
    summed = kaplan_meier(Counts(bins, events, censored))
    pooled = kaplan_meier(counts([1, 1, 3, 3, 3, 0], [1, 1, 1, 1, 0, 0]))
    assert summed.share == pytest.approx(pooled.share[[0, 1, 1, 2, 2, 2]])
    assert summed.high == pytest.approx(pooled.high[[0, 1, 1, 2, 2, 2]])
