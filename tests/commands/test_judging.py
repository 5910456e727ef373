"""Rolls that are made first and judged later."""

import pytest

from tests.support.game import ANA, BEN, CY, GM, PRIVATE_THREAD


def judge(game, rolled, text):
    return game.submit(GM, game.press(GM, rolled, "Judge"), text)


def test_the_same_message_becomes_a_result_and_its_player_is_pinged(party):
    rolled = party.type(ANA, "/trial agi ? # I leap the gap", dice=[14])
    assert (rolled.line, rolled.labels) == ("Mira: score 14 with AGIlity 19, awaiting the number", ["Judge"])
    assert "awaiting the number" in party.type(BEN, "/history").text
    form = party.press(GM, rolled, "Judge")
    judged = party.submit(GM, form, "25")
    assert (judged.replaces, judged.then.pings, party.thrown) == (True, (ANA.id,), 1)
    assert judged.text == party.type(ANA, "/trial agi 25 # I leap the gap", dice=[14]).text.replace(
        "Roll 2", "Roll 1"
    )
    assert "awaiting" not in party.type(BEN, "/history").text
    assert "already judged" in party.refusal(party.submit, GM, form, "30")


@pytest.mark.parametrize(
    ("line", "said", "as_if"),
    [
        ("/trial agi difficulty ?", "21", "/trial agi difficulty 21"),
        ("/trial agi difficulty ?", "against 21", "/trial agi 21"),
        ("/trial agi?", "difficulty 21", "/trial agi difficulty 21"),
        ("/trial agi +2 ?", "25 -1", "/trial agi 25 +1"),
        ("/trial agi vs ? +2", "stealth difficulty 21", "/trial stealth difficulty 21 +2"),
        (
            "/trial agi ?",
            "25, fail: 2 damage, success: XP += Plus",
            "/trial agi 25, success: XP += Plus",
        ),
        ("/trial agi or str ? d16", "contro 25", "/trial agi 25 d16"),
        ("/trial 17 vs ?", "25", "/trial 17 vs 25"),
        ("/trial swim 17 contro ?", "25", "/trial swim 17 vs 25"),
        ("/trial str ?", "vs Ogre", "/clash str vs Ogre"),
        ("/clash str ?", "Ogre", "/clash str vs Ogre"),
        ("/clash str vs ?", "23", "/clash str 23"),
        ("/clash agi ?", "vs Ogre per and Brand str", "/clash agi vs Ogre per and Brand str"),
        ("/attack ?", "Ogre", "/attack Ogre"),
        ("/attack with sword ar ?", "ar 4", "/attack with sword ar 4"),
        ("/attack 14 ar ? dmg 4", "vs Ogre and Brand", "/attack 14 dmg 4 Ogre and Brand"),
        ("/attack ?", "14", "/attack 14"),
        ("/cast 11 st ?", "Ogre", "/cast 11 Ogre"),
    ],
)
def test_it_is_judged_as_if_the_number_had_been_known(party, line, said, as_if):
    judged = judge(party, party.type(ANA, line, dice=[9, 6]), said)
    known = party.type(ANA, as_if, dice=[9, 6])
    assert (judged.text, judged.labels) == (known.text.replace("oll 2", "oll 1"), known.labels)


@pytest.mark.parametrize("line", ["/trial agi 25?", "/trial agi 25 # why?", "/attack Ogre ?", "/attack 12?"])
def test_after_a_whole_line_it_is_only_punctuation(party, line):
    assert "awaiting" not in party.type(ANA, line).line


@pytest.mark.parametrize(
    "line",
    [
        "/trial ?",
        "/trial agi ? secret:true",
        "/trial party agi ?",
        "/trial agi ?, fail: 2 damage",
        "/attack with axe ?",
    ],
)
def test_what_cannot_wait(party, line):
    assert party.refusal(party.type, ANA, line)


@pytest.mark.parametrize(
    "said", ["soon", "25 d16", "Brand agi 25", "luck 25", "vs Troll", "25, until 3 successes", "9999 +9999"]
)
def test_a_bad_judgement_changes_nothing_and_is_kept_to_edit(party, said):
    refused = judge(party, party.type(ANA, "/trial agi ? +1"), said)
    form = party.press(GM, refused, "Edit again")
    assert (refused.private, form.text) == (True, said)
    judged = party.submit(GM, form, "25")
    assert (judged.replaces, judged.pings, "success, Plus 5" in judged.line) == (False, (ANA.id,), True)


def test_the_score_and_effects_are_those_of_the_moment_of_the_roll(party):
    party.type(ANA, "/effect blessed, +3, 1 roll")
    rolled = party.type(ANA, "/trial agi ?")
    for line in ("/sheet set agi 30", "/effect cursed, -9"):
        party.type(ANA, line)
    party.type(GM, "/table die 12")
    assert (
        "25 difficulty + 10 dice modifier − 19 AGIlity − 3 blessed = 13"
        in judge(party, rolled, "difficulty 25").text
    )


def test_a_judged_clash_in_a_fight_has_its_tie_and_its_damage(party):
    party.type(GM, "/turns start Mira, Ogre")
    for face, labels in ((15, ["Repeat", "Accept tie"]), (17, ["Apply", "Change"])):
        assert judge(party, party.type(ANA, "/clash agi ?", dice=[face]), "vs Ogre str").labels == labels


def test_a_void_one_gives_its_arrow_back_and_cannot_be_judged(party):
    party.type(ANA, "/sheet set Arrows 2/2, Bow d6 missile uses Arrows")
    rolled = party.type(ANA, "/attack with bow ?")
    assert "1 left" in rolled.line
    assert "Press Judge" in party.refusal(party.type, GM, "/amend ar 3")
    party.type(GM, "/amend void")
    assert "is void" in party.refusal(party.press, GM, rolled, "Judge")
    assert "Arrows 2/2" in party.type(ANA, "/sheet show").text


def test_the_panel_rolls_one_and_an_export_keeps_it(party):
    panel = party.type(GM, "/table panel")
    rolled = [party.submit(ANA, party.press(ANA, panel, "Roll"), f"{use} | ?") for use in ("agi", "Sword")]
    party.press(GM, party.upload(GM, "table import", party.type(GM, "/table export").file.content), "Confirm")
    assert [
        judge(party, each, said).line[:10] for each, said in zip(rolled, ("25", "Ogre"), strict=True)
    ] == ["Mira: succ", "Mira: miss"]


def test_a_member_may_have_five_waiting(party):
    rolled = [party.type(CY, "/trial 10 vs ?") for _ in range(5)]
    assert "the limit" in party.refusal(party.type, CY, "/trial 10 vs ?")
    judge(party, rolled[0], "20")
    assert not party.type(CY, "/trial 10 vs ?").refused


def test_one_in_a_private_thread_is_judged_only_there(party):
    rolled = party.type(ANA, "/trial agi ?", PRIVATE_THREAD)
    rolled.place = party.type(ANA, "/roll d6").place
    party.refusal(party.press, GM, rolled, "Judge")


def test_on_an_npcs_turn_the_gms_roll_is_that_npcs(party):
    party.type(GM, "/turns start Ogre, Mira")
    assert judge(party, party.type(GM, "/attack ?"), "Mira").line.startswith("Ogre: hit for 5")


def test_words_beside_the_blank_are_offered_as_its_note(party):
    offer = party.type(ANA, "/trial sneaking past the guards, ste ?")
    rolled = party.press(ANA, offer, offer.labels[0]).then
    assert ("awaiting the number" in rolled.line, "sneaking past the guards" in rolled.text) == (True, True)
