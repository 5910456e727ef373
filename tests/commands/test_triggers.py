"""Entries that carry a change, the pack, `/use` and `/rest`."""

import pytest

from tests.support.game import ANA, BEN, GM, MANAGER, OTHER

GEAR = (
    "Potion 2 (use: +2d4 HP), Slots 1/5 (rest: full), Mana 1/9 (rest: +1d4), Claw d6 x2,"
    " Bow d6 missile uses 2 Arrows, Arrows 3/20, Cast 11, Shield spell (hit: AR +2, 3 rounds),"
    " Sleep spell (hit: asleep, 3 rounds), pack: Rope, 3 Torches, Gold 35"
)


@pytest.fixture
def geared(game, snapshots):
    def set_up():
        assert not game.seat_the_party().type(ANA, f"/sheet set {GEAR}").refused
        game.type(GM, "/npc set Ogre: Bite 1-6 (hit: poisoned, 1 damage a round, 3 rounds)")
        game.type(GM, "/turns start Mira, Brand, Ogre")

    snapshots.restore("geared", set_up)
    return game


def sheet(game, name="Mira", place=None):
    return game.type(GM, f"/sheet show {name}", place).text.splitlines()


def test_a_wound_brings_its_effect_in_one_apply_and_one_undo(geared):
    before = sheet(geared)
    applied = geared.press(ANA, geared.type(GM, "/attack Ogre vs Mira with bite", dice=[9, 5]), "Apply")
    assert {"HP 5/10", "poisoned (1 damage a round, 3 rounds)"} <= {*sheet(geared)}
    geared.press(ANA, applied, "Undo")
    assert sheet(geared) == before


@pytest.mark.parametrize("dice", [[2, 2], [10, 3]], ids=["miss", "stopped"])
def test_no_wound_brings_nothing(geared, dice):
    assert geared.type(GM, "/attack Ogre vs Mira with bite", dice=dice).labels == []


def test_an_amended_weapon_brings_its_own(geared):
    geared.press(ANA, geared.type(GM, "/attack Ogre vs Mira with bite", dice=[9, 5]), "Apply")
    assert "poisoned" not in geared.type(GM, "/amend with club").line.partition("amended")[0] + str(
        sheet(geared)
    )
    assert "For Mira: 5 damage, poisoned" in geared.type(GM, "/amend with bite").line


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Shield on me", "takes effect"),
        ("Shield on Brand", "takes effect"),
        ("Sleep on Ogre", "saved"),
        ("Shield on Brand st 4", "saved"),
    ],
)
def test_a_friend_makes_no_saving_throw(geared, line, verdict):
    assert geared.type(ANA, f"/cast {line}", dice=[10, 2]).line.startswith(f"Mira: {verdict}")


def test_a_harmful_spell_on_a_friend_is_still_resisted(geared):
    geared.type(ANA, "/sheet set Fireball 1-10 spell")
    assert geared.type(ANA, "/cast Fireball on Brand", dice=[10, 2]).line.startswith("Mira: saved")


def test_a_spell_names_its_effect(geared):
    geared.press(ANA, geared.type(ANA, "/cast Shield on me", dice=[9, 9]), "Apply")
    assert "AR 5" in geared.type(GM, "/attack Ogre vs Mira", dice=[9, 9]).text
    assert "Shield (AR +2, 3 rounds)" in sheet(geared)


def test_a_potion_is_spent_and_undone_as_one_change(geared):
    geared.type(ANA, "/hp -8")
    used = geared.type(ANA, "/use potion", dice=[1, 2])
    assert {"HP 5/10", "Potion 1 (use: +2d4 HP)"} <= {*sheet(geared)}
    geared.press(ANA, used, "Undo")
    assert {"HP 2/10", "Potion 2 (use: +2d4 HP)"} <= {*sheet(geared)}


def test_an_offer_is_paid_for_when_it_is_applied(geared):
    geared.type(BEN, "/hp -9")
    first, second, third = (geared.type(ANA, "/use Potion on Brand", dice=[1, 1]) for _ in range(3))
    assert "Potion 2 (use: +2d4 HP)" in sheet(geared)
    geared.press(BEN, first, "Apply")
    geared.press(BEN, geared.press(BEN, second, "Apply"), "Undo")
    geared.type(ANA, "/use Potion")
    assert "Mira has no Potion left" in geared.refusal(geared.press, BEN, third, "Apply")
    assert "no Potion left" in geared.refusal(geared.type, ANA, "/use Potion")
    assert "HP 7/14" in sheet(geared, "Brand")


def test_act_offers_a_potion_and_no_thing_as_a_feature(geared):
    geared.type(ANA, "/hp -8")
    form = geared.press(ANA, geared.type(GM, "/turns show"), "Act")
    assert [each in form.text for each in ("Potion 2", "Rope", "Gold")] == [True, False, False]
    assert geared.submit(ANA, form, "Potion | Ogre").line.startswith("Mira: 6 HP (was 2)")


def test_two_attacks_in_one_action(geared):
    twice, each = (geared.type(ANA, f"/attack {whom} with claw") for whom in ("Ogre", "Ogre and Brand"))
    assert (twice.text.count("on Ogre"), each.text.count("on Ogre"), each.text.count("on Brand")) == (2, 1, 1)


def test_two_arrows_a_shot(geared):
    assert "Arrows: 1 left" in geared.type(ANA, "/attack Ogre with bow").line
    assert "too few" in geared.refusal(geared.type, ANA, "/attack Ogre with bow")
    geared.type(GM, "/amend void")
    assert "Arrows 3/20" in sheet(geared)


def test_a_rest_is_one_change(geared):
    for line in ("/hp party -5", "/effect Mira: tired, -2, until a long rest, cursed, until dawn"):
        geared.type(GM, line)
    before = sheet(geared), sheet(geared, "Brand")
    rested = geared.type(GM, "/rest", dice=[3])
    assert {"HP 10/10", "Slots 5/5 (rest: full)", "Mana 4/9 (rest: +1d4)", "cursed (until dawn)"} <= {
        *sheet(geared)
    }
    assert ("tired" in str(sheet(geared)), "HP 14/14" in sheet(geared, "Brand")) == (False, True)
    geared.press(GM, rested, "Undo")
    assert (sheet(geared), sheet(geared, "Brand")) == before


def test_a_rest_can_heal_less_and_a_player_rests_only_their_own(geared):
    geared.type(GM, "/hp party -5")
    geared.type(ANA, "/rest Mira: +1d4 HP", dice=[1, 1])
    assert {"HP 6/10", "Slots 5/5 (rest: full)"} <= {*sheet(geared)}
    geared.refusal(geared.type, BEN, "/rest party")
    assert geared.type(BEN, "/rest").line.splitlines() == ["Brand: 14 HP (was 9)", "A rest"]


@pytest.mark.parametrize("name", ["Rope", "Torches", "Gold", "Potion", "XP"])
def test_what_is_carried_is_no_feature(geared, name):
    geared.type(ANA, "/sheet set XP 100")
    assert "not a feature" in geared.refusal(geared.type, ANA, f"/trial {name} 20")


def test_what_is_carried_is_never_below_0(geared):
    gain = geared.type(ANA, "/sheet set Gold += 10")
    geared.press(ANA, geared.refused(geared.type, ANA, "/sheet set Gold -= 500"), "Spend it all")
    geared.press(ANA, gain, "Undo")
    geared.press(ANA, geared.type(ANA, "/trial agi 99, fail: Torches -= 9"), "Apply")
    assert {"Gold 0", "Torches 0"} <= {*sheet(geared)}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("pack: a lantern, two spikes; Oil x3", ["lantern 1", "spikes 2", "Oil 3"]),
        ("pack: 50 ft chain, rope of 10 feet", ["50 ft chain 1", "rope of 10 feet 1"]),
        ("Swim 3, zaino: Corda, Dagger 1-4", ["Swim 3", "Corda 1", "Dagger 1-4"]),
        ("Wind 1/1 (use: +1d6 HP; rest: full)", ["Wind 1/1 (use: +1d6 HP) (rest: full)"]),
        ("Sword (hit: prone), Swim 3", ["Sword 1-8 (hit: prone)", "Swim 3"]),
        ("Morso 1-6 (colpo: avvelenato, 1 danno a round)", ["Morso 1-6 (hit: avvelenato, 1 danno a round)"]),
        ("Potion (use: none)", ["Potion 2"]),
    ],
)
def test_ways_to_write_them(geared, typed, shown):
    geared.type(ANA, f"/sheet set {typed}")
    assert {*shown} <= {*sheet(geared)}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Vial 2 (use: blah 3 x y)", "as changes"),
        ("Vial 2 (use: POF damage)", "no Plus or POF"),
        ("Vial 2 (use: Axe d6 (hit: prone))", "as changes"),
        (f"Vial 2 (use: {'z' * 151})", "150 characters"),
        ("AR 3 (hit: prone)", "cannot carry"),
        ("Vial (use: full)", "cannot carry"),
        ("Claw d6 x11", "from 1 to 10 attacks"),
        (", ".join(f"Vial {letter}x 1 (use: full)" for letter in "bcdfghjklmnpqrstvwz"), "at most 20"),
        ("Silver dagger", "/sheet set pack: Silver dagger"),
    ],
)
def test_bad_ones(geared, typed, cause):
    assert cause in geared.refusal(geared.type, ANA, f"/sheet set {typed}")


def test_a_thing_or_a_weapon_moves_with_what_it_carries(geared):
    for line in ("rope to Brand", "my potion to Brand", "Sword to Brand"):
        assert not geared.type(ANA, f"/sheet give {line}").refused
    given = geared.type(GM, "/sheet give Bite from Ogre to Brand")
    moved = [
        "Rope 1",
        "Potion 1 (use: +2d4 HP)",
        "Sword 1-8",
        "Bite 1-6 (hit: poisoned, 1 damage a round, 3 rounds)",
    ]
    assert ({*moved} <= {*sheet(geared, "Brand")}, {*moved} & {*sheet(geared)}) == (True, {moved[1]})
    geared.press(GM, given.then or given, "Undo")
    assert moved[3] in sheet(geared, "Ogre")


@pytest.mark.parametrize("typed", ["all silver", "all of my silver", "all the silver from Mira"])
def test_all_of_a_thing_is_all_of_it(geared, typed):
    geared.type(ANA, "/sheet set Silver 30")
    assert geared.type(ANA, f"/sheet give {typed} to Brand").line == "Mira gives 30 Silver to Brand."


def test_money_is_given_only_by_an_amount(geared):
    geared.type(ANA, "/sheet set Silver 30")
    asked = geared.refused(geared.type, ANA, "/sheet give my silver to Brand")
    assert asked.labels == ["30 Silver to Brand", "1 Silver to Brand"]


def test_a_thing_is_not_named_after_a_loss(geared):
    assert geared.refused(geared.type, ANA, "/sheet set pack: -1 Rope").labels == ["Rope -= 1"]


@pytest.mark.parametrize("whom", ["me and Brand", "Brand and me"])
def test_me_counts_in_a_list(geared, whom):
    text = geared.type(ANA, f"/use Potion on {whom}", dice=[1, 1]).text
    assert ("For Mira: +2 HP" in text, "For Brand: +2 HP" in text) == (True, True)


@pytest.mark.parametrize(
    ("amount", "left"), [("100/3", "Left over: 1 Gold"), ("2d6*10/7", "Left over: 4 Gold"), ("90/3", "")]
)
def test_a_split_says_what_is_left(geared, amount, left):
    lines = geared.type(GM, f"/sheet set party: Gold += {amount}").line.splitlines()
    assert "".join(each for each in lines if each.startswith("Left")) == left


def test_the_partys_table_shows_a_player_only_their_own_sheet(geared):
    geared.type(GM, "/sheet set Mira: cursed, 3 rounds")
    rows = [geared.type(member, "/sheet show party").text.splitlines()[-1] for member in (GM, BEN)]
    assert rows == [
        "Mira · 10/10 · cursed (3 rounds) · Slots 1/5 · Mana 1/9 · Arrows 3/20 · Gold 35",
        "Mira · 10/10",
    ]


def test_they_survive_the_form_and_both_exports(geared):
    before, form = sheet(geared), geared.type(ANA, "/sheet edit")
    assert geared.submit(ANA, form, form.text).line == "Mira's sheet is unchanged"
    exported = geared.type(ANA, "/sheet export").file.content
    geared.upload(GM, "npc import", exported.replace(b"Mira", b"Twin"))
    assert sheet(geared, "Twin")[1:] == before[1:]
    geared.press(ANA, geared.type(GM, "/attack Ogre vs Mira with bite", dice=[9, 5]), "Apply")
    table = geared.upload(MANAGER, "table import", geared.type(GM, "/table export").file.content, OTHER)
    geared.press(MANAGER, table, "Confirm")
    assert sheet(geared, place=OTHER) == sheet(geared)


def test_a_save_and_a_roll_against_a_number(party):
    party.submit(GM, party.type(GM, "/table setup"), "2d10")
    saved = party.press(ANA, party.type(GM, "/call Mira save 12, fail: poisoned"), "Roll", [6, 6])
    assert all(each in saved.text for each in ("To Hit 12", "Mira: miss", "For Mira: poisoned"))
    lines = [party.type(BEN, "/roll 2d6 vs 7", dice=[3, face]).line for face in (3, 4, 5)]
    assert lines == ["Brand: 2d6 = 6, under 7", "Brand: 2d6 = 7, equal to 7", "Brand: 2d6 = 8, over 7"]
