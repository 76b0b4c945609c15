import pytest

from recipe.core.typed_values import is_unknown


@pytest.mark.parametrize(
    "cell",
    ["Not applicable", "not evaluated", "NOT ASSESSED", "not reported", "non applicable", "Non évalué", "non précisée"],
)
def test_a_reason_for_having_no_value_is_unknown(cell):
    assert is_unknown(cell)


def test_a_denial_is_a_value():
    assert not is_unknown("not identified")
