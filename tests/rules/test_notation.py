import random
import sys
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Problem, RulesError, Sheet, notation, scripted


def seeded(seed):
    return partial(random.Random(seed).randint, 1)


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("3d6+2", [1, 2, 3], 8, ()),
        ("**3 D 6 − 2**", [1, 2, 3], 4, ()),
        ("2d20kh1", [4, 17], 17, (0,)),
        ("2d20kl", [4, 17], 4, (1,)),
        ("4d6dl1", [3, 1, 6, 4], 13, (1,)),
        ("4d6dh1", [3, 1, 6, 4], 8, (2,)),
        ("4d6k3dh1", [3, 1, 6, 4], 7, (1, 2)),
        ("2d6kh3", [3, 1], 4, ()),
        ("2d6kh0", [3, 1], 0, (0, 1)),
        ("d6!", [6, 6, 2], 14, ()),
        ("d%", [100], 100, ()),
        ("d1", [1], 1, ()),
        ("(d4+1)×3 # fire", [2], 9, ()),
        ("d8/2", [7], 3, ()),
        ("-d8/2", [7], -3, ()),
        ("--d8", [7], 7, ()),
        ("ventura+19", [1, 16, 3], 0, ()),
        ("ventura d4", [4, 3], 7, ()),
        ("4d6d1", [3, 1, 6, 4], 13, (1,)),
        ("2W6+1", [2, 5], 8, ()),
        ("1d20+2 Con Save", [9], 11, ()),
        ("2d6[fire]", [2, 5], 7, ()),
    ],
)
def test_rolls(text, faces, total, dropped):
    result = notation.parse(text, die=16).roll(scripted(faces))
    assert [(list(throw.faces), throw.dropped) for throw in result.throws] == [(faces, dropped)]
    assert result.total == total


def test_words_are_a_note_or_labels():
    assert notation.parse("1d20+2 Con Save").note == "Con Save"
    result = notation.parse("2d6[fire]+1d4[cold]").roll(scripted([1, 2, 4]))
    assert ([throw.label for throw in result.throws], result.total) == (["2d6[fire]", "1d4[cold]"], 7)


def test_a_score_comes_from_the_sheet():
    assert notation.parse("d20+agi", sheet=Sheet({"AGIlity": 19})).roll(scripted([4])).total == 23


@pytest.mark.parametrize("times", ["3x", "3#", "3 "])
def test_repeats(times):
    result = notation.parse(f"{times}2d6kh1+1").roll(scripted([1, 2, 4, 3, 6, 6]))
    assert ([each.total for each in result.rounds], result.total) == ([3, 5, 7], 15)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("9999999d20", Problem.TOO_MANY_DICE),
        ("1000d6+d6", Problem.TOO_MANY_DICE),
        ("1000d6+ventura", Problem.TOO_MANY_DICE),
        ("2x501d6", Problem.TOO_MANY_DICE),
        ("21xd6", Problem.TOO_MANY_REPEATS),
        ("0xd6", Problem.TOO_MANY_REPEATS),
        ("1d1!", Problem.IMPOSSIBLE_DICE),
        ("0d6", Problem.IMPOSSIBLE_DICE),
        ("d0", Problem.IMPOSSIBLE_DICE),
        ("d10000", Problem.OUT_OF_RANGE),
        ("(" * 21 + "1" + ")" * 21, Problem.TOO_DEEP),
        ("d6/(d1-1)", Problem.DIVISION_BY_ZERO),
        ("*".join(["9999"] * 60), Problem.TOO_LARGE),
        ("d6*1.5", Problem.NOT_WHOLE),
        ("ventura d7", Problem.BAD_DIE),
        ("d6 fire 2", Problem.UNREAD),
        ("d6 2", Problem.UNREAD),
        ("d6!!", Problem.UNREAD),
        ("2**3", Problem.UNREAD),
        ("d6+", Problem.UNFINISHED),
        ("(d6", Problem.UNFINISHED),
        ("", Problem.UNFINISHED),
    ],
)
def test_what_is_refused(text, problem):
    with pytest.raises(RulesError) as caught:
        notation.parse(text).roll(seeded(1))
    assert caught.value.problem is problem


@pytest.mark.parametrize("text", ["1000d1", "20x50d1", "(" * 20 + "1000" + ")" * 20])
def test_the_limits_themselves_are_allowed(text):
    assert notation.parse(text).roll(seeded(1)).total == 1000


pools = st.builds(
    "{}d{}{}".format,
    st.integers(1, 6),
    st.integers(2, 20),
    st.sampled_from(["", "", "kh1", "kl2", "kh3", "pl1", "ph2", "kh9"]),
)
expressions = st.recursive(
    pools | st.integers(0, 30).map(str),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})/{}".format, inner, st.sampled_from("248"))  # exact in d20's floats
        | st.builds("(-{})".format, inner)
    ),
    max_leaves=6,
)


def by_d20(text, seed):
    import d20

    dice = seeded(seed)
    with patch("random.randrange", lambda sides: dice(sides) - 1):
        return d20.roll(text).total


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="the parser that d20 pins needs sre_parse")
@settings(max_examples=300)
@given(expressions, st.integers())
def test_totals_agree_with_the_d20_package(text, seed):
    assert notation.parse(text).roll(seeded(seed)).total == by_d20(text, seed)


@given(st.integers())
def test_explosions_agree_with_the_d20_package(seed):
    assert notation.parse("4d4!kh3").roll(seeded(seed)).total == by_d20("4d4e4kh3", seed)


@settings(max_examples=400)
@given(st.text("0123456789dkhl!%x+-*/() .", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_total_or_a_rules_error(text):
    try:
        outcome = notation.parse(text).roll(seeded(1)).total
    except RulesError as error:
        outcome = error.problem
    assert isinstance(outcome, int | Problem)
