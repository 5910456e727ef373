import pytest

from rules import evenness


@pytest.mark.parametrize(
    ("counts", "chance"),
    [
        ([60, 40], 0.0455),  # chi-squared 4, 1 degree of freedom
        ([20, 5, 5], 0.00055),  # 15, with 2
        ([5, 8, 9, 8, 10, 20], 0.0199),  # 13.4, with 5
        ([5] * 20, 1),
        ([9000] + [0] * 19, 0),
    ],
)
def test_against_the_chi_squared_table(counts, chance):
    assert evenness(counts) == pytest.approx(chance, abs=0.0001)


def test_a_small_sample_has_no_verdict():
    assert evenness([99] + [0] * 19) is None
