import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Problem, RulesError, Sheet, parse_sheet
from rules.ventura import Basis, Call, Kind, Target, parse_call, parse_target

SHEETS = {
    "en": parse_sheet(
        "AGIlity 19, STRength 28, STEalth 15, Climbing 19, Move Silently 17, Lore (Herbs) 12, Luck -3"
    ),
    "it": parse_sheet(
        "FOrza 22, AGilità 19, RIflessi 21, VOlontà 18, FReddezza 20, REsistenza 16,"
        " Resistenza alle Droghe 11"
    ),
}
NAMES = ["Ogre", "Guard", "Goblin", "Goblin 1", "The Black Knight", "Luck", "R2-D2", "Orc 1"]
with (Path(__file__).parents[2] / "fixtures/calls.tsv").open(encoding="utf-8") as file:
    CALLS = list(csv.DictReader(file, delimiter="\t"))


def read(text, kind=None, sheet=SHEETS["en"]):
    return parse_call(text, kind, sheet=sheet, names=NAMES)


def refusal(text, kind=None):
    with pytest.raises(RulesError) as caught:
        read(text, kind)
    return caught.value


@pytest.mark.parametrize("row", CALLS, ids=lambda row: row["typed"])
def test_calls_as_people_type_them(row):
    command, _, text = row["typed"].partition(" ")
    sheet = SHEETS[row["sheet"]]
    try:
        challenge = read(text, Kind(command[1:]), sheet).challenge(sheet)
        reading = challenge.kind, str(challenge.threshold)
    except RulesError as error:
        reading = "refused", error.problem.name
    assert reading == (row["reading"], row["expected"])


def test_a_call_keeps_all_that_was_typed():
    assert read("Ogre agi or str vs Guard perception +2 d16 # *over* the 2nd wall") == Call(
        kind=Kind.CLASH,
        actor="Ogre",
        features=("agi", "str"),
        target=Target(Basis.OPPONENT, None, "perception", "Guard"),
        bonus=2,
        die=16,
        note="*over* the 2nd wall",
    )


@pytest.mark.parametrize(
    ("text", "opponent", "feature", "number", "bonus"),
    [
        ("str vs ogre", "Ogre", "", None, 0),
        ("str vs the Ogre +2", "Ogre", "", None, 2),
        ("str vs Goblin 1", "Goblin 1", "", None, 0),
        ("str vs Goblin #1 # again", "Goblin 1", "", None, 0),
        ("str vs Ogre 1d16", "Ogre", "", None, 0),
        ("str vs goblin1", "Goblin 1", "", None, 0),
        ("str vs Goblin -1", "Goblin", "", None, -1),
        ("str vs Guard's perception", "Guard", "perception", None, 0),
        ("str vs the perception of the Guard", "Guard", "perception", None, 0),
        ("fo contro la forza dell'Ogre", "Ogre", "forza", None, 0),
        ("str vs the black knight", "The Black Knight", "", None, 0),
        ("str vs r2-d2", "R2-D2", "", None, 0),
        ("str vs Ogre str 24", "Ogre", "str", 24, 0),
        ("str vs Ogre con", "Ogre", "con", None, 0),
        ("str vs Ogre with a +2 bonus", "Ogre", "", None, 2),
    ],
)
def test_opponents(text, opponent, feature, number, bonus):
    call = read(text)
    assert (call.target, call.bonus) == (Target(Basis.OPPONENT, number, feature, opponent), bonus)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("str vs Goblin 4", "Goblin 4"),
        ("str vs Orc 2", "Orc 2"),
        ("Orc 2 str vs Ogre", "Orc 2"),
        ("Goblin 4 str vs Ogre", "Goblin 4"),
    ],
)
def test_a_numbered_name_that_does_not_exist_is_not_a_score(text, found):
    error = refusal(text)
    assert (error.problem, error.found) == (Problem.UNKNOWN_NAME, found)


@pytest.mark.parametrize(
    ("text", "actor", "features"),
    [
        ("Goblin 1 str vs Ogre", "Goblin 1", ("str",)),
        ("Ogre: Trial on str against 25", "Ogre", ("str",)),
        ("Ogre 24 vs 25", "Ogre", ()),
        ("luck or agi 25", "", ("luck", "agi")),
    ],
)
def test_who_acts(text, actor, features):
    call = read(text)
    assert (call.actor, call.features) == (actor, features)


@pytest.mark.parametrize(
    "name", ["Trial by Fire", "Save vs Poison", "Tier 2 Magic", "Hide or Seek", "Lore/History"]
)
def test_a_feature_may_hold_keywords_and_numbers(name):
    sheet = Sheet({name: 19})
    challenge = read(f"Trial on {name} against 25", sheet=sheet).challenge(sheet)
    assert (challenge.feature, challenge.threshold) == (name, 6)


@pytest.mark.parametrize(
    ("name", "text"), [("CONstitution", "con 25"), ("SUrvival", "su vs 25"), ("INtelligenza", "in 25")]
)
def test_a_short_form_may_be_a_small_word(name, text):
    sheet = Sheet({name: 19})
    assert read(text, sheet=sheet).challenge(sheet).feature == name


def test_the_opponent_uses_the_same_feature_unless_another_is_named():
    ogre = Sheet({"STR": 24, "Climb": 5, "Clairvoyance": 9, "PERception": 11})
    targets = [
        read(text).challenge(SHEETS["en"], ogre).target
        for text in ("strength vs Ogre", "climb vs Ogre", "ste vs Ogre per", "climb or str vs Ogre")
    ]
    assert targets == [24, 5, 11, 24]
    with pytest.raises(RulesError) as caught:
        read("agi vs Ogre").challenge(SHEETS["en"], ogre)
    assert (caught.value.problem, caught.value.opposing) == (Problem.MISSING_FEATURE, True)


def test_a_typed_score_still_names_its_feature():
    assert read("climb 5 vs 25").challenge(SHEETS["en"]).feature == "Climbing"
    assert read("agi 5 vs 25").challenge().feature == "AGIlity"
    assert read("swimming 5 vs 25").challenge(SHEETS["en"]).feature == "swimming"


@pytest.mark.parametrize(
    ("text", "found", "fixes"),
    [
        ("agi 25 banana split", "banana split", ("agi 25 # banana split",)),
        ("agi 2 5", "5", ("agi 2 vs 5",)),
        ("agi 19 25", "25", ("agi 19 vs 25",)),
        ("agi vs 2 5", "5", ("agi vs 2 +5",)),
        ("agi diff - 21", "- 21", ("agi diff 21", "agi diff -21")),
        ("agi 25 malus +2", "malus +2", ("agi 25 +2", "agi 25 -2")),
        ("agi - 25", "- 25", ("agi 25",)),
        ("agi 19 agaisnt 25", "agaisnt", ("agi 19 against 25",)),
        ("agi vs 25 plus 2", "25 plus 2", ("agi vs 25 +2", "agi vs 27")),
        ("climb dificulty 21", "dificulty", ("climb difficulty 21",)),
        ("agi agianst 25", "agianst", ("agi against 25",)),
        ("agi vs dificulty 21", "dificulty", ("agi vs difficulty 21",)),
        ("Trial on str vs Ogre", "", ("clash on str vs Ogre",)),
    ],
)
def test_a_refusal_carries_corrected_lines_that_work(text, found, fixes):
    error = refusal(text)
    assert (error.found, error.fixes) == (found, fixes)
    assert all(isinstance(read(fix), Call) for fix in fixes)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("agi 25 d13 # wall", "d13"),
        ("agi 25 d1", "d1"),
        ("agi 25.5", "25.5"),
        ("agi 25*2", "*2"),
        ("agi", ""),
        ("agi vs", "vs"),
        ("25", ""),
        ("Ogre 25", ""),
        ("agi vs 25 diff 21", "diff 21"),
        ("agi 25 with two", "two"),
        ("agi 25 +d6", "+d6"),
        ("agi 25 -1d4", "-1d4"),
    ],
)
def test_no_correction_drops_or_invents_a_number(text, found):
    error = refusal(text)
    assert (error.found, error.fixes) == (found, ())


def test_limits_on_length():
    assert read("agi 25 #".ljust(300, "x")).note == "x" * 292
    assert refusal("agi 25 #".ljust(301, "x")).problem is Problem.TEXT_TOO_LONG
    assert read("x" * 50 + " 25").features == ("x" * 50,)
    assert refusal("x" * 51 + " 25").problem is Problem.BAD_NAME
    assert refusal(f"str vs {'x' * 51} 25").problem is Problem.BAD_NAME


def test_a_target_on_its_own():
    assert parse_target("against 22") == (Basis.CALLED, 22)
    assert parse_target("of difficulty -2") == (Basis.DIFFICULTY, -2)
    for text in ("22", "against 22 +1", "against"):
        with pytest.raises(RulesError):
            parse_target(text)


PIECES = (
    "agi str Ogre Goblin 1 25 -2 + - vs diff opponent or on the con d16 d bonus clash trial # ( ) * 's 2.5 é"
)
calls = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=9)


@settings(max_examples=600)
@given(calls, st.sampled_from([" ", ""]))
def test_any_text_gives_a_call_or_a_rules_error(pieces, joint):
    try:
        outcome = read(joint.join(pieces)).challenge(SHEETS["en"], SHEETS["en"]).threshold
    except RulesError as error:
        outcome = error.problem
    assert isinstance(outcome, int | Problem)


def test_an_opponents_score_can_be_fixed_early():
    call = read("str vs Ogre").against(Sheet({"STRength": 24}))
    assert call.target == Target(Basis.OPPONENT, 24, "STRength", "Ogre")
    assert call.challenge(SHEETS["en"], Sheet({"STRength": 99}), die=14).threshold == 3
