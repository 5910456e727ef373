import pytest

from rules import Problem, RulesError, Sheet, Stat, Weapon


def found(typed, *names):
    try:
        return Sheet(dict.fromkeys(names, 1)).feature(typed)[0]
    except RulesError as error:
        return error.problem, *error.options


@pytest.mark.parametrize(
    ("typed", "names", "expected"),
    [
        ("lore", ["Lore (Herbs)", "Lore"], "Lore"),
        ("per", ["Performance", "PERception"], "PERception"),
        ("str", ["Streetwise", "strength"], "strength"),
        ("agility", ["AGI"], "AGI"),
        ("agil", ["AGI"], "AGI"),
        ("strenght", ["STR"], "STR"),
        ("PERception", ["PER"], "PER"),
        ("resistenza", ["Resistenza alle Droghe", "RE"], "RE"),
        ("VOLONTA", ["VOlontà"], "VOlontà"),
        ("sleight hand", ["Sleight of Hand"], "Sleight of Hand"),
        ("climbin", ["Climbing", "Climbon"], "Climbing"),
        ("clombing", ["Climbing"], "Climbing"),
        ("cliimbing", ["Climbing"], "Climbing"),
        ("stelth", ["Stealth"], "Stealth"),
        ("preceptoin", ["Perception"], "Perception"),
        ("c", ["Climbing", "CHarisma"], (Problem.AMBIGUOUS, "Climbing", "CHarisma")),
        ("ste", ["STR"], (Problem.MISSING_FEATURE, "STR")),
        ("lock", ["Luck"], (Problem.MISSING_FEATURE, "Luck")),
        ("hiding", ["Riding"], (Problem.MISSING_FEATURE, "Riding")),
        ("clombung", ["Climbing"], (Problem.MISSING_FEATURE, "Climbing")),
        ("abilita", ["AGilità"], (Problem.MISSING_FEATURE, "AGilità")),
        ("climbing x", ["Climbing"], (Problem.MISSING_FEATURE, "Climbing")),
        ("agi banana", ["AGIlity", "Luck"], (Problem.MISSING_FEATURE, "AGIlity")),
        ("tier 3", ["Tier 2"], (Problem.MISSING_FEATURE, "Tier 2")),
        ("swimming", ["AGIlity"], (Problem.MISSING_FEATURE,)),
        ("st", ["STRength"], (Problem.NOT_A_FEATURE, "STRength")),
        ("st", ["ST", "STRength", "STEalth"], (Problem.NOT_A_FEATURE, "STRength", "STEalth")),
        ("hit points", ["HP"], (Problem.NOT_A_FEATURE,)),
        ("lev", ["Level"], (Problem.MISSING_FEATURE,)),
    ],
)
def test_matching(typed, names, expected):
    assert found(typed, *names) == expected


def test_a_weapon_is_no_feature():
    with pytest.raises(RulesError) as caught:
        Sheet({"Axe": Weapon(1, 6)}).feature("axe")
    assert caught.value.problem is Problem.NOT_A_FEATURE


def test_stats_are_found_by_whole_names_alone():
    sheet = Sheet({"STRength": 28, "ARchery": 9, "Armor Rating": 3, "hit points": 0, "to-hit": 12})
    assert [sheet.stat(stat) for stat in (Stat.ST, Stat.AR, Stat.HP, Stat.TO_HIT)] == [None, 3, 0, 12]


@pytest.mark.parametrize(
    ("stored", "typed", "after"),
    [
        ("AGIlity", "agi", {"AGIlity": 2}),
        ("AGI", "AGIlity", {"AGIlity": 2}),
        ("PERception", "per", {"PERception": 2}),
        ("PER", "PERception", {"PERception": 2}),
        ("Climbing", "CLIMBING", {"Climbing": 2}),
        ("HP", "Hit Points", {"HP": 2}),
        ("Lore (Herbs)", "Lore", {"Lore (Herbs)": 1, "Lore": 2}),
        ("STRength", "ST", {"STRength": 1, "ST": 2}),
        ("ARchery", "AR", {"ARchery": 1, "AR": 2}),
        ("STRength", "STRategy", {"STRength": 1, "STRategy": 2}),
    ],
)
def test_updating_changes_the_same_entry_and_never_a_similar_one(stored, typed, after):
    assert dict(Sheet({stored: 1}).updated({typed: 2})) == after


def test_updating_keeps_the_order():
    assert list(Sheet({"AGI": 1, "Luck": 2}).updated({"agility": 3, "Axe": 4})) == ["agility", "Luck", "Axe"]


def test_a_sheet_holds_200_entries():
    full = Sheet({f"Skill {number}": 1 for number in range(200)})
    with pytest.raises(RulesError) as caught:
        full.updated({"One more": 1})
    assert caught.value.problem is Problem.TOO_MANY_FEATURES
