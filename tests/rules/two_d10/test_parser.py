import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Problem, RulesError, Sheet, Weapon, parse_sheet
from rules.two_d10 import Action, Kind, Matrix, MatrixRow, parse_call

HARBRIK = parse_sheet("To Hit 12, Cast 11, Level 3, Long sword 1-8, Axe d6, Short bow 1-5, Long bow 2-7")
GOBLIN = parse_sheet("AR 3, ST 5, STRength 20")
MATRIX = Matrix(("Melee", "Missile"), (MatrixRow(1, 1, (14, None)), MatrixRow(2, 3, (13, 15))))
NAMES = ["Goblin", "Goblin 1", "Harbrik"]
SWORD = {"weapon": "Long sword", "damage": Weapon(1, 8)}
AXE = {"weapon": "Axe", "damage": Weapon(1, 6)}


def read(line, sheet=HARBRIK, opponent=GOBLIN, matrix=MATRIX):
    command, _, text = line.partition(" ")
    call = parse_call(text, Kind.SPELL if command == "cast" else Kind.ATTACK, sheet=sheet, names=NAMES)
    return call.action(sheet, opponent if call.opponent else Sheet(), matrix=matrix)


@pytest.mark.parametrize(
    "text",
    [
        "12 ar 3 dmg 8",
        "to hit 12, AR 3, damage 1-8",
        "To-Hit: 12; armour rating 3; dmg d8.",
        "12 vs ar3 1d8",
        "dmg 8 ar 3 tohit 12",
        "12 AR 3 8 damage",
        "12 ar 3 1-8",
        "12 AR 3 d8 damage",
        "12 ar - 3 dmg 1 - 8 # a note",
    ],
)
def test_all_typed(text):
    assert read(f"attack {text}", Sheet()) == Action(target=12, defence=3, damage=Weapon(1, 8))


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("attack Goblin", Action(target=12, defence=3, **SWORD)),
        ("attack the goblin 1 with my axe", Action(target=12, defence=3, **AXE)),
        ("attack hit the Goblin 1 sword", Action(target=12, defence=3, **SWORD)),
        ("cast Goblin 6 damage", Action(kind=Kind.SPELL, target=11, defence=5, damage=Weapon(1, 6))),
        ("attack Goblin axe", Action(target=12, defence=3, **AXE)),
        ("attack with sword at Goblin", Action(target=12, defence=3, **SWORD)),
        ("attack 9 Goblin ar 0", Action(target=9, defence=0, **SWORD)),
        ("attack Goblin with chair dmg 4", Action(target=12, defence=3, weapon="chair", damage=Weapon(1, 4))),
        ("attack Goblin with axe missile", Action(kind=Kind.MISSILE, target=12, defence=5, **AXE)),
        ("attack 12 st 5 dmg 6", Action(kind=Kind.MISSILE, target=12, defence=5, damage=Weapon(1, 6))),
        ("attack 12", Action(target=12)),
        ("attack Goblin matrix melee", Action(target=13, column="Melee", defence=3, **SWORD)),
        ("attack matrix missile Goblin", Action(target=15, column="Missile", defence=3, **SWORD)),
        ("cast 11 st 5", Action(kind=Kind.SPELL, target=11, defence=5)),
        ("cast cast on Goblin", Action(kind=Kind.SPELL, target=11, defence=5)),
        ("cast 9 Goblin dmg 6", Action(kind=Kind.SPELL, target=9, defence=5, damage=Weapon(1, 6))),
        ("cast Goblin with axe", Action(kind=Kind.SPELL, target=11, defence=5, **AXE)),
    ],
)
def test_from_sheets(line, action):
    assert read(line) == action


@pytest.mark.parametrize(
    "text", ["Goblin 1 Harbrik", "Goblin 1 vs Harbrik with axe", "goblin 1 attacks harbrik"]
)
def test_the_first_of_two_names_acts(text):
    call = parse_call(text, names=NAMES)
    assert (call.actor, call.opponent) == ("Goblin 1", "Harbrik")


@pytest.mark.parametrize(
    ("line", "table", "problem", "found"),
    [
        ("attack Goblin +2", {}, Problem.BONUS, "+2"),
        ("attack Goblin -1", {}, Problem.BONUS, "-1"),
        ("attack 12+1 ar 3 dmg 8", {}, Problem.BONUS, "+1"),
        ("attack 12 ar 3 dmg 6 -1", {}, Problem.BONUS, "-1"),
        ("attack 12 ar 3 dmg d6+1", {}, Problem.BONUS, "+1"),
        ("attack Goblin to hit +2", {}, Problem.BONUS, "to hit +2"),
        ("attack Goblin bonus 2", {}, Problem.BONUS, "bonus 2"),
        ("attack Goblin with a bonus of 2", {}, Problem.BONUS, "bonus of 2"),
        ("attack Goblin", {"sheet": Sheet()}, Problem.MISSING_STAT, "To Hit"),
        ("cast Goblin", {"sheet": Sheet()}, Problem.MISSING_STAT, "Cast"),
        ("attack Goblin", {"opponent": Sheet()}, Problem.MISSING_STAT, "AR"),
        ("cast Goblin", {"opponent": Sheet({"STRength": 9})}, Problem.MISSING_STAT, "ST"),
        ("attack 12 dmg 8", {}, Problem.MISSING_STAT, "AR"),
        ("attack 12 with axe", {}, Problem.MISSING_STAT, "AR"),
        ("attack 12 missile", {}, Problem.MISSING_STAT, "ST"),
        ("attack 12 ar 3", {"sheet": Sheet()}, Problem.MISSING_WEAPON, ""),
        ("attack Goblin with mace", {}, Problem.MISSING_WEAPON, "mace"),
        ("attack Goblin with bow", {}, Problem.AMBIGUOUS, "bow"),
        ("attack Goblin matrix melee", {"matrix": None}, Problem.NO_MATRIX, ""),
        ("attack Goblin matrix magic", {}, Problem.NO_COLUMN, "magic"),
        ("attack Goblin matrix melee", {"sheet": Sheet()}, Problem.MISSING_STAT, "Level"),
        ("attack matrix melee", {"sheet": Sheet({"Level": 4})}, Problem.NO_ROW, "4"),
        ("attack matrix missile", {"sheet": Sheet({"Level": 1})}, Problem.NO_ROW, "1"),
        ("attack 12 matrix melee", {}, Problem.REPEATED, "matrix melee"),
        ("attack 12 3 8", {}, Problem.REPEATED, "3"),
        ("attack 12 ar 3 st 5", {}, Problem.REPEATED, "st 5"),
        ("attack Goblin Harbrik Goblin 1", {}, Problem.TWO_TARGETS, "Goblin 1"),
        ("attack Goblin and Harbrik", {}, Problem.TWO_TARGETS, "Harbrik"),
        ("attack on Goblin, Harbrik attacks", {}, Problem.TWO_TARGETS, "Harbrik"),
        ("attack 12 ar-3 dmg 8", {}, Problem.UNCLEAR_SIGN, "-3"),
        ("attack 12-1 ar 3 dmg 8", {}, Problem.BONUS, "-1"),
        ("attack Goblin with axe bonus 2", {}, Problem.BONUS, "bonus 2"),
        ("attack Goblin 4", {}, Problem.UNKNOWN_NAME, "Goblin 4"),
        ("attack Cave Troll with axe", {}, Problem.UNKNOWN_NAME, "Cave Troll"),
        ("attack Goblin banana", {}, Problem.UNREAD, "banana"),
        ("attack Goblin hp 3", {}, Problem.UNREAD, "hp"),
        ("cast 11 ar 3", {}, Problem.UNREAD, "ar"),
        ("attack 12 ar 3 dmg 0", {}, Problem.BAD_RANGE, "1-0"),
        ("attack 12 ar", {}, Problem.UNFINISHED, "12 ar"),
        ("attack # nothing", {}, Problem.UNFINISHED, ""),
    ],
)
def test_nothing_is_assumed(line, table, problem, found):
    with pytest.raises(RulesError) as caught:
        read(line, **table)
    assert (caught.value.problem, caught.value.found) == (problem, found)


PIECES = "12 1 ar st dmg to hit with axe Goblin missile matrix melee d6 - + the #"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=8))
def test_any_text_gives_an_action_or_a_rules_error(pieces):
    try:
        outcome = read(" ".join(["attack", *pieces]))
    except RulesError as error:
        outcome = error.problem
    assert isinstance(outcome, Action | Problem)


def test_amending_replaces_only_the_numbers_given():
    action = Action(target=13, column="Melee", defence=3, **SWORD)
    assert parse_call("against 15").amend(action) == Action(target=15, defence=3, **SWORD)
    assert parse_call("st 0 dmg 6").amend(action) == Action(
        kind=Kind.MISSILE, target=13, column="Melee", defence=0, weapon="Long sword", damage=Weapon(1, 6)
    )
    spell = Action(kind=Kind.SPELL, target=11)
    assert parse_call("st 4", Kind.SPELL).amend(spell) == Action(kind=Kind.SPELL, target=11, defence=4)
    for text in ("with axe", "matrix melee", "dmg 6", "ar 3"):
        with pytest.raises(RulesError):
            parse_call(text).amend(Action(target=12))
