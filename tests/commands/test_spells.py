"""Spells and healing that are written on a sheet."""

import pytest

from rules import Weapon, format_sheet, parse_sheet
from tests.support.game import ANA, BEN, GM


@pytest.fixture
def casters(party):
    party.type(ANA, "/sheet set Cast 9, Fireball 1-10 spell, Cure 1-6 heals, Magic Missile 2-5 spell")
    party.type(BEN, "/hp -8")
    return party


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Fireball 1-10 spell", Weapon(1, 10, is_spell=True)),
        ("Palla di fuoco d10 incantesimo", Weapon(1, 10, is_spell=True)),
        ("Fireball: 1-10 (Spell)", Weapon(1, 10, is_spell=True)),
        ("Cure 1-8 heals", Weapon(1, 8, heals=True)),
        ("Cure d8 healing spell uses Mana", Weapon(1, 8, heals=True, uses="Mana")),
        ("Cura 1-8 cura", Weapon(1, 8, heals=True)),
        ("Staff 1-6 Cast 11", Weapon(1, 6)),
        ("Staff 1-6, Spell Lore 11", Weapon(1, 6)),
        ("Staff 1-6 Healing 11", Weapon(1, 6)),
    ],
)
def test_a_sheet_marks_them(text, weapon):
    sheet = parse_sheet(text)
    assert ([*sheet.weapons.values()], parse_sheet(format_sheet(sheet))) == ([weapon], sheet)


@pytest.mark.parametrize(
    ("line", "verdict", "label"),
    [
        ("/cast Fireball on Ogre", "hit for 3 damage", "Apply 3 to Ogre"),
        ("/attack Ogre with fireball", "hit for 3 damage", "Apply 3 to Ogre"),
        ("/cast magic missile at the ogre", "hit for 3 damage", "Apply 3 to Ogre"),
        ("/cast Fireball on Brand", "saved", None),
        ("/cast Ogre", "takes effect", None),
        ("/attack Ogre", "miss", None),
        ("/cast Cure on Brand", "heals 3 HP", "Apply +3 to Brand"),
        ("/cast cure brand", "heals 3 HP", "Apply +3 to Brand"),
        ("/cast Cure on Brand dmg 2", "heals 2 HP", "Apply +2 to Brand"),
        ("/cast Cure", "heals 3 HP", "Apply +3 to Mira"),
        ("/cast Cure on Mira", "heals 3 HP", "Apply +3 to Mira"),
        ("/cast 10 Cure on Brand", "miss", None),
    ],
)
def test_a_spell_uses_cast_against_st_and_healing_has_no_defence(casters, line, verdict, label):
    seen = casters.type(ANA, line, dice=[7, 3])
    assert seen.line.startswith(f"Mira: {verdict} (")
    assert [each.label for each in seen.buttons[:1]] == ([label] if label else [])


def test_a_spell_is_never_the_default_weapon(party):
    party.type(ANA, "/sheet new Osk: To Hit 5, Cast 9, Cure 1-8 heals, Staff 1-4")
    assert "with Staff" in party.type(ANA, "/attack Ogre").text


def test_healing_stops_at_full_and_is_undone_by_what_it_gave(casters):
    casters.type(BEN, "/hp +4")
    seen = casters.type(ANA, "/cast Cure on Brand", dice=[9, 8])
    assert "lowest 8, capped by 1-6" in seen.text
    casters.refusal(casters.press, ANA, seen, "Apply")
    seen = casters.press(BEN, seen, "Apply")
    assert "Brand: 14 HP (was 10)" in seen.line
    casters.press(
        GM, casters.upload(GM, "table import", casters.type(GM, "/table export").file.content), "Confirm"
    )
    assert "Brand: 10 HP (was 14)" in casters.press(BEN, seen, "Undo").line


def test_healing_an_npc_shows_none_of_its_numbers(casters):
    casters.type(GM, "/hp Ogre -1")
    seen = casters.press(GM, casters.type(ANA, "/cast Cure on Ogre", dice=[9, 5]), "Apply")
    assert (seen.line.splitlines()[1], seen.then.private) == ("Ogre is healed by 5", True)


def test_both_are_in_act(casters):
    tracker = casters.type(GM, "/turns start Mira, Brand, Ogre")
    for choice, verdict in (
        ("Cure | Brand", "heals 5"),
        ("Fireball | Ogre", "for 5 damage"),
        ("Cure | -", "heals 5"),
    ):
        assert verdict in casters.submit(ANA, casters.press(ANA, tracker, "Act"), choice).line


def test_an_amendment_takes_the_new_weapons_skill_and_defence(casters):
    casters.type(ANA, "/attack Ogre", dice=[7, 3])
    for change, verdict in (
        ("with Fireball", "hit for 3"),
        ("with Cure", "heals 3"),
        ("Brand", "heals 3"),
        ("with Sword", "miss"),
    ):
        assert casters.type(GM, f"/amend 1 {change}").line.startswith(f"Mira: {verdict}"), change


def test_healing_takes_no_defence_and_has_odds(casters):
    assert "no defence" in casters.refusal(casters.type, ANA, "/cast Cure st 4")
    assert casters.type(ANA, "/odds cast Cure on Brand").line == "Mira: 64.0% to heal"


def test_a_new_range_keeps_the_mark_and_a_file_holds_it(casters):
    casters.type(ANA, "/sheet set Cure 1-8")
    exported = casters.type(ANA, "/sheet export").file.content.replace(b"Mira", b"Osk")
    casters.upload(GM, "npc import", exported)
    assert "Fireball 1-10 spell\nCure 1-8 heals" in casters.type(GM, "/npc show Osk").text


@pytest.mark.parametrize("whom", ["me and Brand", "Brand and myself", "Brand e su di me"])
def test_a_caster_may_list_themselves(casters, whom):
    assert casters.type(ANA, f"/cast Cure on {whom}").buttons[0].label == "Apply +5 to Brand and Mira"


def test_a_longer_name_is_never_cast_as_a_blank_spell(casters):
    asked = casters.refused(casters.type, ANA, "/cast Cure light wounds on Brand")
    assert "heals 5" in casters.press(ANA, asked, asked.labels[0]).then.line
