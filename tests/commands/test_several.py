"""One roll judged against several targets, and several actors in one message."""

import csv
import io

import pytest

from tests.support.game import ANA, BEN, GM, MANAGER, OTHER

CLASH = "/clash str vs Sentry 1, Ogre, Sentry 2"  # thresholds 8, 17 and 8


def points(game, *names):
    return [int(game.type(GM, f"/hp {name}").line.split(": ")[1].split()[0]) for name in names]


def test_the_dice_are_thrown_once_and_count_once(crowd):
    seen = crowd.type(ANA, CLASH, dice=[14, 3])
    assert seen.line.splitlines() == [
        "Mira: success, Plus 9 (score 17, threshold 8) against Sentry 1",
        "Mira: tie (score 17, threshold 17) against Ogre",
        "Mira: success, Plus 9 (score 17, threshold 8) against Sentry 2",
    ]
    assert crowd.thrown == 2
    assert "d14: 2 throws" in crowd.type(ANA, "/luck").text


def test_only_the_tied_targets_are_repeated_and_only_once(crowd):
    first = crowd.type(ANA, CLASH, dice=[8])
    assert crowd.press(ANA, first, "Repeat", dice=[10]).then.line.splitlines() == [
        "Mira: success, Plus 2 (score 10, threshold 8) against Sentry 1",
        "Mira: success, Plus 2 (score 10, threshold 8) against Sentry 2",
    ]
    for label in first.labels:
        crowd.refusal(crowd.press, ANA, first, label)


def test_one_press_applies_all_that_the_presser_controls(crowd):
    attack = crowd.type(BEN, "/attack Brand vs Mira, Ogre and Sentry 1", dice=[9, 5])
    assert crowd.press(ANA, attack, "Apply").line.endswith("\nMira: 5 HP (was 10)")
    crowd.refusal(crowd.press, ANA, attack, "Apply")
    applied = crowd.press(GM, attack, "Apply")
    assert (applied.labels, points(crowd, "Mira", "Ogre", "Sentry 1")) == (["Undo"], [5, 15, 1])
    crowd.press(GM, applied, "Undo")
    assert points(crowd, "Mira", "Ogre", "Sentry 1") == [10, 20, 6]


def test_each_target_has_its_own_armour(crowd):
    attack = crowd.type(ANA, "/attack Ogre and Sentry 1", dice=[10, 3])
    assert crowd.press(GM, attack, "Apply").then.line == "Sentry 1: 3 HP (was 6)"


def test_several_actors_roll_each(crowd):
    attack = crowd.type(GM, "/attack Sentries vs Mira", dice=[9, 4, 1, 1, 9, 5])
    assert attack.line.splitlines() == [
        "Sentry 1: hit for 4 damage (9 + 4 = 13, lowest 4)",
        "Sentry 2: miss (1 + 1 = 2, lowest 1)",
        "Sentry 3: hit for 5 damage (9 + 5 = 14, lowest 5)",
    ]
    crowd.press(ANA, attack, "Apply")
    assert points(crowd, "Mira") == [1]


def test_a_secret_trial_of_the_party_names_those_with_no_score(crowd):
    seen = crowd.type(GM, "/trial party str 25 secret:true", dice=[2, 12])
    assert (seen.private, seen.then.text) == (True, "I have no score to roll for Cato the Younger.")
    assert seen.line.splitlines() == [
        "Brand: success, Plus 5 (score 2, threshold -3)",
        "Mira: success, Plus 1 (score 12, threshold 11)",
    ]
    assert "Brand" not in crowd.type(BEN, "/history").text


def test_one_target_is_amended_and_the_others_stand(crowd):
    crowd.type(ANA, CLASH, dice=[9])
    crowd.type(GM, "/amend last Ogre opponent 10")
    crowd.type(GM, "/amend 1 Sentry 2 void")
    log = crowd.press(GM, crowd.type(GM, "/history"), "Export").file.content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(log)))
    assert [(row["threshold"], row["outcome"]) for row in rows] == [
        ("8", "success"),
        ("3", "success"),
        ("8", "void"),
    ]
    assert "d14: 1 throw" in crowd.type(ANA, "/luck").text


def test_an_amendment_reads_a_name_after_vs(crowd):
    crowd.type(ANA, "/clash str vs Sentry 1 and Ogre", dice=[9])
    assert "Sentry 2 is not a target" in crowd.refusal(crowd.type, GM, "/amend last against Sentry 2")
    crowd.refusal(crowd.type, GM, "/amend last against Sentry 1")
    crowd.type(GM, "/amend last vs Ogre 10")
    history = crowd.type(GM, "/history").text
    assert ("threshold 8) against Sentry 1" in history, "threshold 3) against Ogre" in history) == (
        True,
        True,
    )
    crowd.type(ANA, "/attack Sentry 1 and Ogre", dice=[9, 6])
    assert (
        "stopped by armour (9 + 6 = 15, lowest 6) against Ogre"
        in crowd.type(GM, "/amend last vs Ogre AR 9").text
    )


def test_they_survive_an_export(crowd):
    crowd.press(GM, crowd.type(ANA, "/attack Ogre and Sentry 1", dice=[9, 6]), "Apply")
    crowd.type(ANA, CLASH, dice=[8])
    crowd.type(GM, "/amend 2 Ogre void")
    crowd.type(MANAGER, "/table gm @gm", OTHER)
    offer = crowd.upload(GM, "table import", crowd.type(GM, "/table export").file.content, OTHER)
    crowd.press(GM, offer, "Confirm")
    assert crowd.type(GM, "/history", OTHER).text == crowd.type(GM, "/history").text


def test_a_forgotten_target_leaves_the_others(crowd):
    crowd.type(ANA, "/clash str vs Brand and Ogre")
    crowd.confirm(BEN, "/forget")
    history = crowd.type(GM, "/history").text
    assert ("Brand" in history, "against Ogre" in history) == (False, True)


def test_a_message_holds_fifty_verdicts(crowd):
    crowd.type(GM, "/npc copy Ogre x17")
    assert "51 verdicts" in crowd.refusal(crowd.type, GM, "/attack Sentries vs Ogres")
    assert len(crowd.type(GM, "/attack Sentries vs Ogre 1-16").line.splitlines()) == 48


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("/clash Sentries str vs Mira", [2, 3, 4]),
        ("/clash Sentry 1, Sentry 2 str vs Mira, Brand", [2, 3, 4, 5]),
        ("/clash Ogre, Brand str vs Mira", [2, 3]),
        ("/clash Mira str vs Sentries", [2, 2, 2]),
        ("/clash Ogre str vs Sentries", [2, 2, 2]),
    ],
)
def test_each_attacker_costs_its_target_a_roll_and_one_who_acts_rolls_once(crowd, line, scores):
    verdicts = crowd.type(GM, line, dice=[2, 3, 4, 5]).line.splitlines()
    assert [int(each.partition("score ")[2][0]) for each in verdicts] == scores
