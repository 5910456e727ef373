import pytest

from rules import RulesError, scripted
from rules.ventura import Basis, Challenge, Kind, Outcome


@pytest.mark.parametrize(
    ("own_score", "basis", "target", "die", "threshold"),
    [
        (19, Basis.DIFFICULTY, 21, 20, 12),
        (19, Basis.DIFFICULTY, 21, 16, 10),
        (28, Basis.OPPONENT, 24, 20, 6),
        (28, Basis.OPPONENT, 24, 14, 3),
        (19, Basis.CALLED, 25, 20, 6),
        (19, Basis.CALLED, 25, 12, 6),
        (28, Basis.CALLED, 25, 20, -3),
    ],
)
def test_published_thresholds(own_score, basis, target, die, threshold):
    assert Challenge(own_score=own_score, basis=basis, target=target, die=die).threshold == threshold


@pytest.mark.parametrize(
    ("kind", "faces", "outcome", "margin"),
    [
        (Kind.TRIAL, [20, 14], Outcome.SUCCESS, 28),
        (Kind.TRIAL, [6], Outcome.SUCCESS, 0),
        (Kind.TRIAL, [5], Outcome.FAILURE, -1),
        (Kind.TRIAL, [1, 8], Outcome.FAILURE, -14),
        (Kind.CLASH, [7], Outcome.SUCCESS, 1),
        (Kind.CLASH, [6], Outcome.TIE, 0),
        (Kind.CLASH, [5], Outcome.FAILURE, -1),
    ],
)
def test_outcomes(kind, faces, outcome, margin):
    result = Challenge(kind=kind, own_score=19, target=25).roll(scripted(faces))
    assert (result.outcome, result.margin) == (outcome, margin)


def test_nothing_succeeds_or_fails_automatically():
    assert Challenge(own_score=40, target=25).roll(scripted([1, 8])).outcome is Outcome.SUCCESS
    assert Challenge(own_score=10, target=65).roll(scripted([20, 14])).outcome is Outcome.FAILURE


def test_a_bonus_stays_with_its_side_when_the_other_side_rolls():
    clash = {"kind": Kind.CLASH, "basis": Basis.OPPONENT}
    ogre = Challenge(**clash, feature="STR", own_score=24, bonus=2, opposing_feature="AGI", target=28)
    brand = Challenge(
        **clash, feature="AGI", own_score=28, opposing_feature="STR", target=24, opposing_bonus=2
    )
    assert (ogre.from_other_side(), brand.from_other_side()) == (brand, ogre)
    assert (ogre.threshold, brand.threshold) == (12, 8)


def test_an_odd_die_is_refused():
    with pytest.raises(RulesError):
        Challenge(own_score=19, target=25, die=13)
