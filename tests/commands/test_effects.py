import pytest

from tests.support.game import ANA, BEN, GM, THREAD


def effects_of(game, name="Mira"):
    return game.type(GM, f"/effect {name}").line.partition(": ")[2]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Mira: poisoned", "poisoned"),
        ("poisoned", "poisoned"),
        ("Mira poisoned", "poisoned"),
        ("Mira: on fire, off balance", "on fire, off balance"),
        ("Mira: held by Brand", "held by Brand"),
        ("I am poisoned and prone for two rounds", "poisoned (2 rounds), prone (2 rounds)"),
        ("Mira: blessed, Botnica +2, poisoned", "blessed (Botanica +2), poisoned"),
        ("Mira: blessed, VOlontà +8, 3 rolls", "blessed (VOlontà +8, 3 rolls)"),
        ("mira: blessed agi +2 for 1 roll", "blessed (AGIlity +2, 1 roll)"),
        ("Mira: blessed, +2 to ms", "blessed (Move Silently +2)"),
        ("Mira: limping, -2", "limping (-2)"),
        ("Mira: limping −2 to all rolls", "limping (-2)"),
        ("Mira: Climbing +3", "Climbing (+3)"),
        ("Mira: half-blind (2 rounds)", "half-blind (2 rounds)"),
        ("Mira: benedetta; VO +8; per 2 giri", "benedetta (VOlontà +8, 2 rounds)"),
    ],
)
def test_ways_to_type_one(crowd, text, shown):
    assert not crowd.type(ANA, f"/effect {text}").private
    assert effects_of(crowd) == shown
    assert shown in crowd.type(ANA, "/sheet show").text.partition("Effects\n")[2].replace("\n", ", ")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Zed: poisoned", "“Zed”"),
        ("Mria poisoned", "Try /effect Mira poisoned"),
        ("the troll is stunned", "“troll” that you can use"),
        ("Mira: prone 2", 'Try /effect Mira: prone 2 rounds\nOr /effect Mira: "prone 2"'),
        ("Mira: blessed, Swimming +2", "not on Mira's sheet"),
        ("Mira: shielded, Level +2", "not a feature"),
        ("Mira: prone, 2", "could not read “2”"),
        ("Mira: prone, 0 rounds", "could not read “0 rounds”"),
        ("Mira: prone, 1.5 rounds", "whole"),
        ("Mira: prone, 2 rounds, 3 rounds", "already given"),
        ("Mira: odd, agi +1, -1", "already given"),
        ("Mira: odd, +1.5", "not a whole number"),
        ("Mira: odd, +10000", "past the limit"),
        ("Mira: prone, 3 rolls", "Only a bonus"),
        ("Mira: +2", "missing"),
        ("Mira: " + "x" * 51, "cannot be a name"),
        ("Mira: end prone", "no effect called “prone”"),
        ("Mira: end all", "no effect to end"),
        ("Mira: end", "missing"),
    ],
)
def test_bad_effects(crowd, text, answer):
    assert answer in crowd.refusal(crowd.type, ANA, f"/effect {text}")


def test_ending_replacing_and_the_limit(party):
    for name in "abcdefghij":
        party.type(ANA, f"/effect Mira: {name}{name}, +1")
    assert "limit" in party.refusal(party.type, GM, "/effect party: kk")
    party.type(ANA, "/effect Mira: AA, +2")
    assert party.type(GM, "/effect party: end bb and cc").line == "Mira: no longer bb and cc"
    assert "threshold -3" in party.type(ANA, "/trial agi 25").line
    party.type(ANA, "/effect end all")
    assert effects_of(party) == "no effects"


def test_a_bonus_is_named_in_the_sum_on_either_side(party):
    party.type(GM, "/effect Mira: blessed, str +8")
    party.type(GM, "/effect Brand: prone, -2")
    party.type(GM, "/effect Ogre: prone, -2")
    assert "28 opponent − 2 their prone + 10" in party.type(ANA, "/clash str vs Brand").text
    party.type(GM, "/amend void")
    assert "24 opponent − 2 their prone + 10" in party.type(GM, "/odds Mira str vs Ogre").text
    for member, line in ((ANA, "/clash str vs Ogre"), (GM, "/clash Ogre str vs Mira")):
        assert (
            "22 opponent + 10 dice modifier − 14 STRength − 8 blessed = 10" in party.type(member, line).text
        )
    assert "threshold 10" in party.press(ANA, party.type(GM, "/call str vs Ogre"), "Roll").text
    assert "threshold 10" in party.type(GM, "/odds party str vs Ogre").text
    assert "threshold 8" in party.type(GM, "/amend 2 opponent 20").line
    assert "threshold 6" in party.type(ANA, "/trial agi 25").line
    assert "Trial on STRength" in party.type(ANA, "/trial agi or str 25").text


def test_only_rolls_that_used_it_count_it_down(party):
    party.type(ANA, "/effect blessed, agi +8, 3 rolls")
    party.type(ANA, "/effect strong, +9, 9 rolls")
    assert "9 + 3 = 12" in (attack := party.type(ANA, "/attack Ogre", dice=[9, 3]).line)
    assert "miss" in attack
    for line in ("/trial str 25", "/odds agi 25", "/roll ventura", "/trial agi 25 banana"):
        party.type(ANA, line)
    assert effects_of(party) == "blessed (AGIlity +8, 3 rolls), strong (+9, 8 rolls)"
    party.type(ANA, "/effect end strong")
    party.type(ANA, "/clash agi vs Brand str and Ogre str")
    party.type(BEN, "/clash agi vs Mira")
    assert effects_of(party) == "blessed (AGIlity +8, 1 roll)"
    assert "threshold -2" in party.press(ANA, party.type(GM, "/call agi 25"), "Roll").text
    assert effects_of(party) == "no effects"


def test_a_last_use_serves_one_of_several_rolls(party):
    party.type(GM, "/effect Ogre: dazed, -5, 1 roll")
    rolled = party.type(GM, "/clash Mira, Brand 20 vs Ogre str").line
    assert [line.rpartition(" ")[2] for line in rolled.splitlines()] == ["9)", "14)"]


def test_rounds_end_on_the_turn_they_began_and_back_restores_them(party):
    party.press(GM, party.type(GM, "/turns start Mira, Brand, Ogre"), "Next")
    party.type(GM, "/effect Mira: prone, -2, 2 rounds")
    seen = []
    for label in ["Next"] * 7 + ["Back"] * 2 + ["Next"]:
        party.press(GM, party.type(GM, "/turns show"), label)
        seen.append(effects_of(party))
    two, one, none = "prone (-2, 2 rounds)", "prone (-2, 1 round)", "no effects"
    assert seen == [two, two, one, one, one, none, none, none, one, none]
    assert "threshold 6" in party.type(ANA, "/trial agi 25").line


@pytest.mark.parametrize("line", ["/turns remove Ogre", "/hp Ogre =0"])
def test_rounds_end_though_the_turn_they_began_on_is_gone(party, line):
    party.press(GM, party.type(GM, "/turns start Mira, Ogre"), "Next")
    party.type(GM, "/effect Mira: prone, 1 round")
    party.press(GM, party.type(GM, "/turns show"), "Next")
    party.type(GM, line)
    assert effects_of(party) == "prone (1 round)"
    party.press(GM, party.type(GM, "/turns show"), "Next")
    assert effects_of(party) == "no effects"


def test_rounds_wait_for_a_fight_and_end_with_that_fight_alone(party):
    assert "from the next fight" in party.type(ANA, "/effect hasted, 2 rounds").line
    party.type(ANA, "/effect poisoned")
    assert "Mira · 10/10 · hasted (2 rounds) · poisoned" in party.type(GM, "/turns start Mira").text
    party.press(GM, party.press(GM, party.type(GM, "/turns start Brand", THREAD), "Next"), "Next")
    party.type(GM, "/turns end", THREAD)
    assert effects_of(party) == "hasted (2 rounds), poisoned"
    party.type(GM, "/turns end")
    assert effects_of(party) == "poisoned"


def test_the_tracker_names_an_npcs_effect_and_not_its_feature(party):
    party.press(GM, party.type(GM, "/effect Ogre: enraged, treachery +33"), "Announce")
    assert party.type(GM, "/turns start Ogre").text.endswith("▶ Ogre · unhurt · enraged")


@pytest.mark.parametrize(
    ("typed", "details"),
    [
        ("-3 to per", "Perception -3"),
        ("per -3", "Perception -3"),
        ("-3 PER", "Perception -3"),
        ("-3 to agi and per", "AGIlity and Perception -3"),
        ("-3 on per rolls", "Perception -3"),
        ("-3 per for 2 rounds", "Perception -3, 2 rounds"),
        ("-3 per until rest", "Perception -3, until rest"),
        ("-3 a con", "Constitution -3"),
        ("-3 per 2 round", "-3, 2 rounds"),
        ("-3 per round", "3 damage a round"),
        ("-3 for next round", "-3, 1 round"),
        ("con -3", "-3"),
    ],
)
def test_a_short_form_is_told_from_a_preposition(party, typed, details):
    party.type(ANA, "/sheet set Perception 16, Constitution 12")
    assert party.type(GM, f"/effect Mira: tired, {typed}").line.startswith(f"Mira: tired ({details})")


@pytest.mark.parametrize("line", ["/hp per -= 2", "/hp lose 2 PER", "/sheet set lower per by 2"])
def test_a_change_to_a_short_form_is_no_wound(party, line):
    party.type(ANA, "/sheet set PERception 16")
    party.type(ANA, line)
    shown = party.type(ANA, "/sheet show").text
    assert ("PERception 14" in shown, "HP 10/10" in shown) == (True, True)
