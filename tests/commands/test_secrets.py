"""NPC sheets, secret rolls and hidden calls reach no player."""

from dataclasses import replace

import pytest

from tests.support.game import ANA, BEN, GM, MAIN, MANAGER, PRIVATE_THREAD, THREAD

PROBES = [
    "/clash str vs Ogre treason",
    "/clash str vs Ogre treacherous",
    "/clash str vs Ogre hp",
    "/clash str vs Ogre club",
    "/clash str vs Ogre t",
    "/clash str vs Ogre treachery secret:true",
    "/clash Ogre treachery 25",
    "/odds str vs Ogre treachery",
    "/odds party str vs Ogre treachery",
    "/odds attack Ogre",
    "/attack Ogre secret:true",
    "/attack Ogre Mira",
    "/trial treachery 25 character:Ogre",
    "/sheet show Ogre",
    "/sheet export Ogre",
    "/sheet edit Ogre",
    "/sheet use Ogre",
    "/hp Ogre",
    "/effect Ogre: x, tre +1",
    "/hp Ogre -1",
]


@pytest.mark.parametrize("member", [ANA, MANAGER], ids=lambda member: member.name)
@pytest.mark.parametrize("line", PROBES)
def test_an_npcs_sheet_is_not_in_any_refusal(party, member, line):
    party.type(MANAGER, "/sheet set STR 10, To Hit 5, Axe d6")
    party.type(GM, "/npc set Ogre: Tracking 5")
    text = party.type(member, line)
    assert text.refused
    assert not any(secret in text.text for secret in ("Treachery", "Tracking", "Club", "777", "888"))


@pytest.mark.parametrize(
    "line",
    [
        "/clash str vs {} secret:true",
        "/odds str vs {}",
        "/odds attack {}",
        "/sheet show {}",
        "/sheet use {}",
        "/hp {} -1",
        "/history {}",
        "/sheet portrait {} none",
        "/sheet give {} @ana",
        "/effect {}: prone",
    ],
)
def test_an_npc_is_refused_in_the_same_words_as_nobody(party, line):
    real, imagined = (party.refusal(party.type, ANA, line.format(name)) for name in ("ogre", "yeti"))
    assert real.replace("ogre", "yeti") == imagined


@pytest.mark.parametrize(
    "line", ["/clash str vs Orge", "/attack Orge", "/trial agi 25 character:Orge", "/hp Orge -1"]
)
def test_npc_names_are_suggested_to_the_gm_alone(party, line):
    assert "Ogre" not in party.refusal(party.type, ANA, line)
    assert "Ogre" in party.refusal(party.type, GM, line)


def test_a_withheld_numbered_npc_is_not_read_as_a_score(party):
    party.type(GM, "/npc copy Ogre")
    text = party.refusal(party.type, ANA, "/clash str vs Ogre 1 secret:true")
    assert ("nobody called “Ogre 1”" in text, "an NPC only in a public" in text) == (True, True)


@pytest.mark.parametrize("command", ["trial", "sheet use", "sheet show"])
def test_autocomplete(party, command):
    assert set(party.suggestions(ANA, command, "")) <= {"Mira"}
    assert party.suggestions(MANAGER, command, "") == []


def everything_readable(game, member, place=MAIN):
    history = game.type(member, "/history", place)
    export = game.press(member, history, "Export").file.content.decode()
    return (
        history.text
        + export
        + game.type(member, "/luck", place).text
        + game.type(member, "/table show", place).text
    )


@pytest.mark.parametrize("line", ["/trial agi 4321 d46", "/attack 4321", "/roll d46+4321"])
def test_a_secret_roll_is_for_its_roller_and_the_gm(party, line):
    party.type(BEN, "/roll d6")
    assert party.type(ANA, f"{line} secret:true").private
    for member, may_see in ((ANA, True), (GM, True), (BEN, False), (MANAGER, False)):
        text = everything_readable(party, member)
        assert ("4321" in text, "d46" in text or "d10" in text) == (may_see, may_see)


def test_a_private_threads_rolls_are_listed_only_there(party):
    party.type(BEN, "/roll d6")
    party.type(ANA, "/trial agi 4321", PRIVATE_THREAD)
    for place, is_listed in ((PRIVATE_THREAD, True), (THREAD, False), (MAIN, False)):
        assert ("4321" in everything_readable(party, GM, place)) == is_listed
    assert "no roll 2" in party.refusal(party.type, GM, "/amend 2 void")
    assert not party.type(GM, "/amend 2 void", PRIVATE_THREAD).refused


def test_a_hidden_call_looks_the_same_whatever_is_rolled(party):
    party.type(BEN, "/roll d6")
    seen = []
    for text, dice in (
        ("clash agi 25", [6]),
        ("trial agi 4321 d46 # a trap", [46, 2]),
        ("str vs Ogre", [1, 9]),
    ):
        call = party.type(GM, f"/call {text} hidden:true").then
        rolled = party.press(ANA, call, "Roll", dice=dice).answer
        assert [button.id for button in rolled.buttons] == [button.id for button in call.buttons]
        seen.append(replace(rolled, buttons=(), subject=None))
        assert "score" not in party.refusal(party.press, ANA, call, "Roll")
    assert seen[0] == seen[1] == seen[2]
    assert party.type(GM, "/amend 3 against 4320").private
    assert not any(word in everything_readable(party, ANA) for word in ("432", "d46", "trap", "Ogre"))
    assert "4321" in everything_readable(party, GM)


@pytest.mark.parametrize(
    "line", ["/odds clash str vs {} 12", "/clash str vs {} 12 secret:true", "/clash str vs {} 2"]
)
def test_a_numbered_npc_cannot_be_spelled_out(party, line):
    def answers():
        return [party.type(ANA, line.format(start)).line for start in ("t", "tr", "tro", "trol")]

    before = answers()
    party.type(GM, "/npc set Troll 2: STR 30")
    assert answers() == before
    assert "nobody called" in party.refusal(party.type, ANA, line.format("Torll"))
    party.type(GM, "/turns start Troll 2")
    assert answers() != before


@pytest.mark.parametrize("line", ["/clash str vs Ogre treachery", "/attack Ogre"])
def test_the_gm_sees_every_roll_against_an_npc_wherever_it_was_made(party, line):
    party.type(ANA, line, PRIVATE_THREAD)
    party.type(ANA, "/clash agi vs Brand", PRIVATE_THREAD)
    seen = party.type(GM, "/history").text
    assert ("Ogre" in seen, "in a private thread" in seen, "Brand" in seen) == (True, True, False)
    party.type(BEN, "/roll d6")
    assert "Ogre" not in everything_readable(party, BEN)
    assert "no roll 1" in party.refusal(party.type, GM, "/amend 1 void")
