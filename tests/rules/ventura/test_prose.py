import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Problem, RulesError, parse_sheet
from rules.ventura import Call, find_call, parse_call

TABLE = {"sheet": parse_sheet("AGIlity 19, STRength 28, Move Silently 17"), "names": ["Ogre", "Guard"]}


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("The bridge sways. Make a Trial on AGIlity against 25, or fall!", "Trial on AGIlity against 25"),
        ("3 guards lean against the door.\n**Clash on STR vs. 25** now", "Clash on STR vs. 25"),
        ("<@123> trial on agi against 25 -2 to get across", "trial on agi against 25 -2"),
        ("Trial on agi against 25 with a -2 penalty, sorry", "Trial on agi against 25 with a -2 penalty"),
        ("Trial on agi against 25 or take 1d6 damage", "Trial on agi against 25"),
        ("Trial on agi against 21 difficulty", "Trial on agi against 21 difficulty"),
        ("ok everyone give me Move Silently vs 20 please", "Move Silently vs 20"),
        ("I want an AGIlity trial against 25 from you", "AGIlity trial against 25"),
        ("I want a Swimming trial against 25 from you", "Swimming trial against 25"),
        ("A trial on swimming of difficulty 21 follows", "trial on swimming of difficulty 21"),
        ("Clash on STR against the Ogre to push him off", "Clash on STR against the Ogre"),
        ("Clash on STR against the Ogre, quickly", "Clash on STR against the Ogre"),
        ("Clash on agi against Guard perception if you dare", "Clash on agi against Guard perception"),
        ("Il ponte trema: prova su AGilità contro 25, o cadete.", "prova su AGilità contro 25"),
        ("agi vs 25! I said agi vs 25", "agi vs 25"),
        ("agi 25", "agi 25"),
        ("Trial on agi against 25, d6 damage if you fail", "Trial on agi against 25"),
        ("Trial on agi against 25, 2d6 damage and -3 HP if you fail", "Trial on agi against 25"),
        ("Trial on agi against ~~25~~ 30", "Trial on agi against 30"),
        ("It's a clash! STRength against 25", "clash STRength against 25"),
        ("Roll agility, difficulty is 21", "agility, difficulty is 21"),
        ("Room B-2 is on fire: prova in forza contro 20", "prova in forza contro 20"),
    ],
)
def test_the_call_is_found(message, call):
    assert find_call(message, **TABLE) == call


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        ("See you at 8", Problem.NO_CALL),
        ("It is 3 against 5 in there", Problem.NO_CALL),
        ("", Problem.NO_CALL),
        ("Trial on agi against 25, then a trial on str against 30", Problem.SEVERAL_CALLS),
        ("prova su VOlontà di difficoltà pari a 11 più il livello", Problem.MAY_ALTER),
        ("Trial on agi against 25, and the wounded get -2", Problem.MAY_ALTER),
        ("Trial on agi against 25 on a d13, now", Problem.BAD_DIE),
        ("Trial on agi against 25.5 now", Problem.NOT_WHOLE),
        ("Clash on str against Troll", Problem.UNKNOWN_NAME),
        ("Trial on agi against 25 - 3 goblins are chasing you", Problem.UNCLEAR_SIGN),
        ("Trial on agi against 20-25", Problem.UNCLEAR_SIGN),
        ("With a malus of 2, make a Trial on agi against 25", Problem.MAY_ALTER),
        ("At -2, roll agi vs 25", Problem.MAY_ALTER),
        ("Trial on agi against 25. You get +2 for the rope.", Problem.MAY_ALTER),
        ("Trial on agi against 25\n-2 if you wear armour", Problem.MAY_ALTER),
        ("Roll a d16: Trial on agi against 25", Problem.MAY_ALTER),
        ("Trial on agi against 25, 3 times if need be", Problem.MAY_ALTER),
        ("Trial on agi against 25, no wait, 30", Problem.MAY_ALTER),
        ("Clash on str against 2 goblins", Problem.MAY_ALTER),
        ("Clash on str against Guard 3 now", Problem.MAY_ALTER),
        ("roll Mental Agility vs 25", Problem.UNREAD),
        ("roll half your agility against 25", Problem.MAY_ALTER),
        ("vs " * 1000, Problem.SEVERAL_CALLS),
    ],
)
def test_nothing_is_guessed(message, problem):
    with pytest.raises(RulesError) as caught:
        find_call(message, **TABLE)
    assert caught.value.problem is problem


@given(
    st.lists(
        st.sampled_from(["trial", "on", "agi", "vs", "25", "Ogre", ",", "-2", "."]) | st.text(max_size=4)
    )
)
def test_whatever_is_found_is_a_call(pieces):
    try:
        found = find_call(" ".join(pieces), **TABLE)
    except RulesError:
        return
    assert isinstance(parse_call(found, **TABLE), Call)
