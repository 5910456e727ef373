from fractions import Fraction

import pytest

from rules import Weapon, scripted
from rules.two_d10 import Action, Beat, Kind, Outcome, Result, odds

# To Hit 12, AR 3, long sword 1-8. A row for each first die: . is a miss, a is armour, a digit is damage.
GRIDS = {
    Beat.STRICT: """
        ..........
        ..........
        .........a
        ........44
        .......555
        ......6666
        .....67777
        ....567888
        ...4567888
        ..a4567888
    """,
    Beat.EQUAL: """
        ..........
        .........a
        ........33
        .......444
        ......5555
        .....66666
        ....567777
        ...4567888
        ..34567888
        .a34567888
    """,
}


def example(beat=Beat.STRICT):
    return Action(target=12, defence=3, damage=Weapon(1, 8), beat=beat)


@pytest.mark.parametrize("beat", Beat)
def test_all_hundred_rolls_of_the_published_example(beat):
    marks = {Outcome.MISS: ".", Outcome.STOPPED: "a"}
    rolls = [[example(beat).roll(scripted([one, other])) for other in range(1, 11)] for one in range(1, 11)]
    grid = ["".join(marks.get(result.outcome, str(result.damage)) for result in row) for row in rolls]
    assert grid == GRIDS[beat].split()


@pytest.mark.parametrize(("beat", "figures"), [(Beat.STRICT, (36, 34, 215)), (Beat.EQUAL, (45, 43, 251))])
def test_odds_of_the_published_example(beat, figures):
    chances = odds(example(beat))
    assert (chances.hit, chances.effect, chances.mean_damage) == tuple(Fraction(n, 100) for n in figures)
    assert sum(chances.outcomes.values()) == 1


@pytest.mark.parametrize(
    ("action", "faces", "outcome", "damage"),
    [
        (Action(target=5, defence=0, damage=Weapon(2, 7)), (1, 9), Outcome.WOUND, 2),
        (Action(kind=Kind.MISSILE, target=12, defence=5, damage=Weapon(1, 6)), (9, 5), Outcome.SAVED, 0),
        (Action(kind=Kind.SPELL, target=11, defence=5), (9, 4), Outcome.SAVED, 0),
        (Action(kind=Kind.SPELL, target=11, defence=5), (9, 7), Outcome.EFFECT, 0),
        (Action(target=12), (9, 4), Outcome.HIT, 0),
    ],
)
def test_other_actions(action, faces, outcome, damage):
    result = action.roll(scripted(faces))
    assert (result.outcome, result.damage) == (outcome, damage)


def test_odds_of_certain_and_impossible_actions():
    assert (odds(Action(target=1)).hit, odds(Action(target=1)).effect, odds(Action(target=20)).hit) == (
        1,
        0,
        0,
    )
    assert odds(Action(kind=Kind.SPELL, target=1, defence=5)).effect == Fraction(1, 4)


@pytest.mark.parametrize("faces", [(0, 5), (5, 11)])
def test_impossible_faces(faces):
    with pytest.raises(ValueError, match="cannot roll"):
        Result(example(), faces)
