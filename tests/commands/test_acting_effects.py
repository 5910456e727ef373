"""Effects that raise a 2d10 score, act each round, or stack."""

import pytest

from tests.support.game import ANA, BEN, GM, MANAGER, OTHER


@pytest.fixture
def fight(party):
    party.type(GM, "/turns start Mira, Brand, Ogre")
    return party


def step(game, label="Next", member=GM, dice=()):
    return game.press(member, game.type(GM, "/turns show"), label, dice)


def hp(game, name):
    return int(game.type(GM, f"/hp {name}").line.split()[1])


@pytest.mark.parametrize(
    ("effect", "line", "shown"),
    [
        ("Mira: shielded, AR +2", "/attack Ogre vs Mira", "AR 5"),
        ("Ogre: hexed, -1 to ST", "/cast Mira vs Ogre, cast 11", "ST 1"),
        ("Mira: keen, To Hit -2", "/attack Mira vs Ogre", "To Hit 10"),
        ("Mira: scudo, Armatura +2", "/attack Ogre vs Mira", "AR 5"),
        ("Mira: shielded, AR +2", "/attack Ogre vs Mira ar 1", "AR 1"),
        ("Mira: blessed, +2", "/attack Mira vs Ogre", "To Hit 12"),
        ("Mira: warded, ST +2", "/trial Mira str 25", "threshold 11"),
    ],
)
def test_a_roll_shows_the_score_that_it_used(fight, effect, line, shown):
    fight.type(GM, f"/effect {effect}")
    assert shown in fight.type(GM, line, dice=[9, 9]).text


def test_a_call_and_a_level_read_it_too(party):
    party.upload(GM, "table matrix", "Level,Melee\n1,14")
    party.submit(GM, party.type(GM, "/table columns"), "Melee")
    party.type(ANA, "/sheet new Osk: Level 1, Staff 1-4")
    party.type(GM, "/effect Osk: keen, To Hit -2, Ogre: slow, AR -1")
    assert "To Hit 12, AR 2" in party.press(ANA, party.type(GM, "/call Osk attack Ogre"), "Roll").text


def test_a_bonus_for_some_rolls_is_counted_by_attacks(fight):
    fight.type(GM, "/effect Mira: keen, To Hit -2, 1 roll, Ogre: open, AR -1, 2 rolls")
    texts = [fight.type(ANA, "/attack Ogre", dice=[9, 9]).text for _ in range(3)]
    assert [("To Hit 10" in each, "AR 2" in each) for each in texts] == [
        (True, True),
        (False, True),
        (False, False),
    ]


def test_one_effect_holds_bonuses_of_different_sizes(fight):
    given = fight.type(GM, "/effect Mira: raging, To Hit -2, AR +1, +3 to str and agi, 9 rolls").line
    assert given == "Mira: raging (To Hit -2, AR +1, STRength +3, AGIlity +3, 9 rolls)"
    lines = [
        "/attack Mira vs Ogre",
        "/attack Ogre vs Mira",
        "/trial Mira str 25",
        "/trial Mira luck 16 vs 25",
    ]
    shown = ["To Hit 10", "AR 4", "threshold 8", "threshold 9"]
    for line, score in zip(lines, shown, strict=True):
        assert score in fight.type(GM, line, dice=[9, 9]).text
    assert "6 rolls" in fight.type(GM, "/effect Mira").text


def test_the_tracker_shows_none_of_an_npcs_bonuses(fight):
    fight.press(GM, fight.type(GM, "/effect Ogre: raging, STR +2, AR -1"), "Announce")
    assert fight.type(GM, "/turns show").text.endswith("Ogre · unhurt · raging")


def test_a_second_bonus_needs_a_feature(fight):
    assert "already given" in fight.refusal(fight.type, GM, "/effect Mira: blessed, AGI +2, shaken -1")


def test_a_2d10_table_asks_which_score(party):
    party.submit(GM, party.type(GM, "/table setup"), "2d10")
    seen = party.refused(party.type, GM, "/effect Mira: blessed, +1")
    assert seen.labels == ["AR", "ST", "To Hit", "Cast", "As typed"]
    assert party.press(GM, seen, "ST").then.line == "Mira: blessed (ST +1)"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("burning, 1d4 damage a round, 3 rounds", "burning (1d4 damage a round, 3 rounds)"),
        ("burning 1d4 damage a round for 3 rounds", "burning (1d4 damage a round, 3 rounds)"),
        ("poisoned -1 per round", "poisoned (1 damage a round)"),
        ("mending, +2 HP each turn", "mending (+2 HP a round)"),
        ("bleeding, loses 2 hp every round", "bleeding (2 damage a round)"),
        ("drained, str -= 1 a round, 2 damage/round", "drained (STRength -1 and 2 damage a round)"),
        ("1d6 damage per round", "1d6 damage per round"),
        ("in fiamme, 1d4 danni ogni turno", "in fiamme (1d4 damage a round)"),
        ("blessed +2 for a round", "blessed (+2, 1 round)"),
    ],
)
def test_ways_to_say_each_round(party, typed, shown):
    assert party.type(ANA, f"/effect {typed}").line.startswith(f"Mira: {shown}")


def test_next_rolls_it_and_back_takes_it_back(fight):
    fight.type(GM, "/effect Brand: burning, 1d4 damage a round")
    rolled = step(fight, dice=[3]).then
    assert (rolled.line, hp(fight, "Brand")) == ("Brand: burning (1d4 = 3)\nFor Brand: 3 damage", 14)
    fight.refusal(fight.press, ANA, rolled, "Apply")
    fight.press(BEN, rolled, "Apply")
    assert hp(fight, "Brand") == 11
    step(fight, "Back")
    assert (hp(fight, "Brand"), "Void: Brand: burning" in fight.type(BEN, "/history").text) == (14, True)
    assert step(fight).then.labels == ["Apply", "Change"]


@pytest.mark.parametrize("who", ["Mira", "Brand", "Ogre"])
def test_three_rounds_act_three_times_whoever_has_the_turn(fight, who):
    fight.apply_at_once()
    before = hp(fight, who)
    fight.type(GM, f"/effect {who}: poisoned, 1 damage a round, 3 rounds")
    for _ in range(15):
        step(fight)
    assert before - hp(fight, who) == 3


def test_a_delayed_turn_acts_once(fight):
    fight.apply_at_once()
    fight.type(GM, "/effect Brand, Ogre: poisoned, 1 damage a round")
    step(fight)
    fight.type(BEN, "/turns add me after Ogre")
    step(fight)
    assert (hp(fight, "Brand"), hp(fight, "Ogre")) == (13, 887)


def test_a_secret_effect_acts_for_the_gms_eyes_only(fight):
    fight.type(GM, "/effect Ogre: regenerating, +1d4 HP a round")
    step(fight)
    passed = step(fight, member=BEN)
    assert (passed.then, "regenerating" in fight.type(BEN, "/history").text) == (None, False)
    for label in ("Peek", "Next"):
        shown = step(fight, label).then
        assert (shown.private, shown.labels) == (True, ["Apply", "Change"])


def test_an_effect_stacks_and_each_step_is_undone(party):
    lines = ["/effect exhaustion += 1, until rest", "/effect exhaustion += 2", "/hp exhaustion -= 1"]
    assert [party.type(ANA, each).line for each in lines] == [
        f"Mira: exhaustion {n} (until rest)" for n in (1, 3, 2)
    ]
    party.type(ANA, "/undo")
    assert party.type(ANA, "/effect exhaustion -= 3").line == "Mira: no longer exhaustion"


def test_it_survives_an_export(fight):
    fight.type(GM, "/effect Brand: burning, 1d4 damage a round")
    fight.press(BEN, step(fight).then, "Apply")
    fight.press(
        MANAGER,
        fight.upload(MANAGER, "table import", fight.type(GM, "/table export").file.content, OTHER),
        "Confirm",
    )
    fight.place = OTHER
    step(fight, "Back")
    assert (hp(fight, "Brand"), step(fight).then.line[:14]) == (14, "Brand: burning")
