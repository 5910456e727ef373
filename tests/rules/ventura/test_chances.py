from fractions import Fraction

import icepool
import pytest

from rules.ventura import Challenge, Kind, chance_of, odds


def odds_at(die, threshold, kind):
    return odds(Challenge(kind=kind, die=die, own_score=0, target=threshold))


@pytest.mark.parametrize(
    ("die", "threshold", "trial", "percentages"),
    [
        (20, 12, "9/20", (40, 5, 42.11)),
        (20, 6, "3/4", (70, 5, 73.68)),
        (14, 3, "6/7", (78.57, 7.14, 84.62)),
        (20, 0, "19/20", (95, 0, 95)),
        (20, -1, "381/400", (95, 0.25, 95.24)),
        (20, 22, "19/400", (4.5, 0.25, 4.51)),
    ],
)
def test_worked_odds(die, threshold, trial, percentages):
    clash = odds_at(die, threshold, Kind.CLASH)
    chances = clash.success, clash.tie, clash.success_after_ties
    assert odds_at(die, threshold, Kind.TRIAL).success == Fraction(trial)
    assert tuple(round(float(100 * chance), 2) for chance in chances) == percentages


@pytest.mark.parametrize("die", range(4, 31, 2))
def test_against_icepool(die):
    # Cut off so far past 100 that every chance is exact and the means agree to nine places.
    open_ended = icepool.d(die).explode(depth=100 // die + 20)
    score = icepool.d(die).map({1: -open_ended, die: die + open_ended})
    weights = dict(score.items())
    for threshold in range(-100, 101):
        trial, clash = odds_at(die, threshold, Kind.TRIAL), odds_at(die, threshold, Kind.CLASH)
        above = {value - threshold: weight for value, weight in weights.items() if value > threshold}
        below = {threshold - value: weight for value, weight in weights.items() if value < threshold}
        win, lose = (Fraction(sum(side.values()), score.denominator()) for side in (above, below))
        assert (trial.success, trial.tie, trial.failure) == (1 - lose, 0, lose)
        assert (clash.success, clash.tie, clash.failure) == (win, 1 - win - lose, lose)
        assert chance_of(die, threshold) == clash.tie
        for mean, side in ((clash.mean_plus, above), (clash.mean_pof, below)):
            assert float(mean) == pytest.approx(
                sum(k * n for k, n in side.items()) / sum(side.values()), 1e-9
            )
        assert trial.mean_plus * trial.success == clash.mean_plus * clash.success
