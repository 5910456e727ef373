import pytest

from tests.support.game import ANA, BEN, CY, DM, GM


def test_a_character_goes_with_its_effects_its_turn_and_its_seat(party):
    party.type(BEN, "/effect Brand: blessed, +2")
    tracker, call = party.type(GM, "/turns start Brand, Mira"), party.type(GM, "/call Brand agi 25")
    assert party.type(BEN, "/sheet give Brand to @cy").line == f"@{CY.id} now plays Brand."
    for seen, label in ((tracker, "Next"), (call, "Roll")):
        party.refusal(party.press, BEN, seen, label)
    assert "blessed +2" in party.press(CY, call, "Roll").text
    assert "Mira's turn" in party.press(CY, tracker, "Next").line


def test_a_gift_does_not_change_whom_a_member_plays(party):
    assert "/sheet use character:Brand" in party.type(BEN, "/sheet give @ana").line
    assert party.type(ANA, "/sheet show").line == "Mira"
    assert party.type(ANA, "/sheet use Brand").line == "You now play Brand"


def test_a_ready_made_character_waits_to_be_claimed(party):
    party.type(GM, "/sheet new Osk: agi 3")
    party.type(GM, "/sheet give Osk")
    assert "/sheet use\nOsk" in party.type(CY, "/table show").text
    party.type(CY, "/sheet use Osk")
    assert party.type(CY, "/trial agi 25").line.startswith("Osk:")


def test_giving_gives_no_second_roll_and_no_roll_for_anothers_character(party):
    call = party.type(GM, "/call agi 25")
    party.press(ANA, call, "Roll")
    party.type(ANA, "/sheet give @cy")
    assert "already rolled" in party.refusal(party.press, CY, call, "Roll")
    party.type(BEN, "/sheet give @ana")
    assert "Brand: failure" in party.press(ANA, call, "Roll").text
    assert party.press(BEN, call, "Roll").title == "Add a score and roll"


def test_an_npc_is_given_only_after_a_question(party):
    question = party.type(GM, "/sheet give Ogre @cy")
    party.refusal(party.type, CY, "/sheet show")
    party.press(GM, question, "Confirm")
    assert ("777" in party.type(CY, "/sheet show").text, "no NPCs" in party.type(GM, "/npc list").text) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mira @ben @cy",
        "Mira <@&5>",
        "Mira @everyone",
        "Mira @ana",
        "Brand @cy",
        "Mira <@9999999999999999999>",
    ],
)
def test_bad_gifts(party, text):
    assert party.refusal(party.type, ANA, f"/sheet give {text}")


def test_nobody_else_plays_in_a_dm(game):
    game.type(ANA, "/sheet new Mira", DM)
    assert "Nobody else" in game.refusal(game.type, ANA, "/sheet give @ben", DM)
