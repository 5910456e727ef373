import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Problem, RulesError, scripted
from rules.ventura import Roll, parse_die, roll


@pytest.mark.parametrize(
    ("faces", "score"),
    [
        ((15,), 15),
        ((2,), 2),
        ((19,), 19),
        ((20, 14), 34),
        ((20, 20, 6), 46),
        ((1, 8), -8),
        ((1, 20, 12), -32),
        ((20, 1), 21),
        ((1, 1), -1),
        ((1, 20, 1), -21),
    ],
)
def test_published_rolls(faces, score):
    rolled = roll(20, scripted([*faces, 7]))
    assert (rolled.faces, rolled.score) == (faces, score)


@given(st.integers(2, 50), st.integers())
def test_the_faces_always_explain_the_score(half, seed):
    die, generator, thrown = 2 * half, random.Random(seed), []

    def loaded(sides):
        thrown.append(generator.choice([1, sides, generator.randint(1, sides)]))
        return thrown[-1]

    rolled = roll(die, loaded)
    sign, counted = (-1, thrown[1:]) if thrown[0] == 1 else (1, thrown)
    assert list(rolled.faces) == thrown
    assert counted[:-1] == [die] * (len(counted) - 1)
    assert counted[-1] != die
    assert rolled.score == sign * sum(counted)


@pytest.mark.parametrize("faces", [(), (1,), (20,), (5, 5), (21,), (0,), (1, 1, 5), (20, 20)])
def test_impossible_faces_are_no_roll(faces):
    with pytest.raises(ValueError, match="cannot roll"):
        Roll(20, faces)


@pytest.mark.parametrize(("text", "die"), [("16", 16), ("D16", 16), (" 1d4 ", 4), ("d 100.", 100)])
def test_ways_to_name_a_die(text, die):
    assert parse_die(text) == die


@pytest.mark.parametrize(
    "text", ["13", "2", "102", "0", "-16", "–16", "16%", "16.5", "2d10", "big", "", "16 20"]
)
def test_what_is_no_die(text):
    with pytest.raises(RulesError) as caught:
        parse_die(text)
    assert caught.value.problem is Problem.BAD_DIE


def test_scripted_dice_run_out_or_hand_over():
    assert [scripted([3], then=lambda sides: sides)(6), scripted([], then=lambda sides: sides)(6)] == [3, 6]
    for faces in ([], [7], [0]):
        with pytest.raises(ValueError, match="cannot show"):
            scripted(faces)(6)
