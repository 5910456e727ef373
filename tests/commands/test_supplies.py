"""Counters, the weapons that spend them, gifts, and experience beside a feature."""

import pytest

from tests.support.game import ANA, BEN, GM, OTHER


@pytest.fixture
def archer(party):
    party.type(ANA, "/sheet set Arrows 2/20, Potions 3/5, Bow d6 missile uses Arrows")
    return party


def shown(game, member=ANA):
    return game.type(member, "/sheet show").text


@pytest.mark.parametrize(
    ("member", "line", "then"),
    [
        (ANA, "Arrows -= 1", "Arrows 1/20"),
        (ANA, "arrow -= 9", "Arrows 0/20"),
        (ANA, "Arrows += 99", "Arrows 20/20"),
        (ANA, "Arrows full, Potions full", "Arrows 20/20\nPotions 5/5"),
        (ANA, "Arrows 7", "Arrows 7/20"),
        (ANA, "bow d8", "Bow 1-8 missile uses Arrows"),
        (GM, "party: Arrows full", "Arrows 20/20"),
    ],
)
def test_a_counter_stays_within_its_maximum(archer, member, line, then):
    archer.type(BEN, "/sheet set Arrows 1/9")
    archer.type(member, f"/sheet set {line}")
    assert then in shown(archer)


def test_a_counter_is_no_feature(archer):
    for line in ("/trial arrows 25", "/trial arr 25"):
        assert "not a feature" in archer.refusal(archer.type, ANA, line)
    assert "no maximum" in archer.refusal(archer.type, ANA, "/sheet set agi full")
    archer.confirm(ANA, "/sheet unset potions")
    assert "Potions" not in shown(archer)


def test_ammunition_with_no_maximum_is_carried_but_what_a_spell_costs_stays_a_feature(party):
    party.type(ANA, "/sheet set Bolts 4, Crossbow d8 missile uses Bolts, Will 12, Hex d4 spell uses Will")
    assert shown(party).endswith("Pack\nBolts 4")
    assert "not a feature" in party.refusal(party.type, ANA, "/trial bolts 25")
    assert "threshold 13" in party.type(ANA, "/trial Will 25", dice=[3]).line


def test_a_sheet_with_supplies_survives_the_form_and_a_file(archer):
    form = archer.type(ANA, "/sheet edit")
    assert ("Arrows 2/20" in form.text, archer.submit(ANA, form, form.text).line) == (
        True,
        "Mira's sheet is unchanged",
    )
    archer.upload(ANA, "sheet import", archer.type(ANA, "/sheet export").file.content, OTHER)
    assert archer.type(ANA, "/sheet show", OTHER).text == shown(archer)


def test_each_roll_spends_one_and_a_void_roll_gives_it_back(archer):
    assert archer.type(ANA, "/attack Ogre and Brand with bow").line.endswith("Mira's Arrows: 1 left")
    archer.type(ANA, "/odds attack Brand bow")
    archer.type(ANA, "/attack Ogre bow")
    assert "/sheet set Mira: Arrows full" in archer.refusal(archer.type, ANA, "/attack Brand bow")
    for amendment, left in (
        ("void", 1),
        ("restore", 0),
        ("with sword", 1),
        ("1 Ogre void", 1),
        ("1 Brand void", 2),
    ):
        archer.type(GM, f"/amend {amendment}")
        assert f"Arrows {left}/20" in shown(archer), amendment


def test_an_npcs_supplies_stay_secret(party):
    party.type(GM, "/npc set Ogre: Rocks 77/99, Sling d4 missile uses Rocks")
    assert "76" not in party.type(GM, "/attack Ogre vs Mira sling").text
    assert "Rocks 76/99" in party.type(GM, "/npc show Ogre").text


def test_a_gift_is_one_change_that_shows_no_total(archer):
    archer.type(BEN, "/sheet set Potions 40/50")
    given = archer.type(ANA, "/sheet give 2 potions to Brand")
    assert (given.line, "Potions 1/5" in shown(archer), "Potions 42/50" in shown(archer, BEN)) == (
        "Mira gives 2 Potions to Brand.",
        True,
        True,
    )
    undone = archer.press(ANA, given, "Undo")
    assert ("4" in undone.line.partition("\n")[2], "Potions 40/50" in shown(archer, BEN)) == (False, True)
    archer.type(ANA, "/sheet give Brand an arrow")
    assert "Arrows 1/20" in shown(archer, BEN)
    archer.type(BEN, "/sheet set Arrows -= 1")
    assert "ben has changed" in archer.refusal(archer.type, ANA, "/undo")


def test_a_gift_does_not_pass_the_takers_maximum(archer):
    archer.type(BEN, "/sheet set Potions 4/5")
    assert "cannot take that" in archer.refusal(archer.type, ANA, "/sheet give 2 Potions to Brand")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 Potions to Brand", "has only 3"),
        ("2 agi to Brand", "no “AGIlity” to give"),
        ("2 HP to Brand", "to give"),
        ("2 Potions to Ogre", "nobody called"),
        ("2 Potions to Mira", "already"),
        ("1 Axe from Brand to Mira", "that you can use"),
        ("0 Potions to Brand", "does not say what"),
    ],
)
def test_bad_gifts(archer, line, cause):
    assert cause in archer.refusal(archer.type, ANA, f"/sheet give {line}")


@pytest.mark.parametrize("typed", ["Dodge XP += 50", "dod xp += 50", "PE Dodge += 50"])
def test_experience_stands_beside_its_feature(party, typed):
    party.type(ANA, "/sheet set Dodge 12")
    party.type(ANA, f"/sheet set {typed}")
    party.type(ANA, "/sheet set Dodge XP += 5")
    assert "Trial on Dodge against" in party.type(ANA, "/trial dod 25").text
    assert (" 55)" in shown(party).partition("Dodge 12 (")[2], shown(party).count("Dodge")) == (True, 1)
