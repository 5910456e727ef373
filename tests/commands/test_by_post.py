"""Calls that are answered over hours."""

import pytest

from tests.support.game import ANA, BEN, CY, GM, PRIVATE_THREAD, THREAD

HOUR = 3600


def open_calls(game):
    return game.type(ANA, "/table show").text.partition("Waiting\n")[2]


@pytest.mark.parametrize(("line", "pings"), [("/call party agi 25", (BEN.id, ANA.id)), ("/call agi 25", ())])
def test_naming_the_party_pings_it_and_lets_a_latecomer_in(party, line, pings):
    call = party.type(GM, line)
    assert call.pings == pings
    party.type(CY, "/sheet set agi 3")
    after = party.press(CY, call, "Roll")
    assert ("cy: failure" in after.text, f"@{ANA.id}" in after.line) == (True, bool(pings))


def test_the_gm_is_pinged_once_when_the_last_roll_comes_late(party):
    call = party.type(GM, "/call agi 4321 hidden:true").then
    party.now += HOUR
    assert party.press(ANA, call, "Roll").then is None
    ping = party.press(BEN, call, "Roll").then
    assert (ping.pings, ping.private, "4321" in ping.text) == ((GM.id,), False, False)
    party.type(CY, "/sheet set agi 3")
    assert party.press(CY, call, "Roll").then is None


@pytest.mark.parametrize(("wait", "member", "label"), [(600, ANA, "Roll"), (HOUR, GM, "Roll the rest")])
def test_a_gm_who_is_there_is_not_pinged(party, wait, member, label):
    call = party.type(GM, "/call Mira agi 25")
    party.now += wait
    assert party.press(member, call, label).then is None
    party.now += HOUR
    assert party.type(GM, "/amend last void").then is None


@pytest.mark.parametrize(
    ("called", "typed", "shown"),
    [
        ("agi 25", "/trial agility 25 +2", "threshold 4"),
        ("agi 25 -2 d16", "/trial agi 25 +3", "d16: 8 · AGIlity 19 · +3"),
        ("agi 25 -2", "/trial agi 25 -2", "threshold 8"),
        ("agi 25 -2", "/trial agi 25", "threshold 8"),
        ("agi or stealth 25", "/trial ste 25", "STEalth 15"),
        ("swim 25", "/trial swim 21 vs 25", "threshold 4"),
        ("agi diff 21", "/trial agi difficulty 21", "threshold 12"),
        ("str vs Ogre", "/clash str vs Ogre +1", "threshold 19"),
    ],
)
def test_a_typed_trial_answers_the_call_that_asks_for_it(party, called, typed, shown):
    call = party.type(GM, f"/call {called}")
    party.now += HOUR
    assert "in the GM's call" in party.type(ANA, typed, THREAD).card.footer
    assert "already rolled" in party.refusal(party.press, ANA, call, "Roll")
    assert "call" not in party.type(ANA, typed).card.footer
    assert shown in party.press(GM, call, "Close").text


@pytest.mark.parametrize(
    ("called", "typed", "place"),
    [
        ("agi 25", "/trial agi 26", THREAD),
        ("agi 25", "/trial str 25", THREAD),
        ("agi 25 d12", "/trial agi 25 d100", THREAD),
        ("agi 25", "/trial agi 40 vs 25", THREAD),
        ("agi 25", "/clash agi 25", THREAD),
        ("agi 25", "/trial agi difficulty 25", THREAD),
        ("agi 25", "/trial agi 25 secret:true", THREAD),
        ("agi 25", "/trial agi 25", PRIVATE_THREAD),
        ("agi 25 hidden:true", "/trial agi 25", THREAD),
        ("Brand agi 25", "/trial agi 25", THREAD),
        ("str vs Ogre", "/clash str vs opponent 24", THREAD),
    ],
)
def test_any_other_trial_leaves_the_call_alone(party, called, typed, place):
    party.type(GM, f"/call {called}")
    assert "call" not in party.type(ANA, typed, place).card.footer
    assert "(0 of" in open_calls(party)


def test_typed_answers_for_others_for_latecomers_and_not_for_the_gm(party):
    party.type(GM, "/call agi 25")
    party.type(GM, "/trial agi 19 vs 25")
    party.type(GM, "/npc set Rat: agi 3")
    party.type(GM, "/trial Rat agi 25")
    party.type(CY, "/trial agi 19 vs 25")
    assert "(1 of 3" in open_calls(party)
    party.now += HOUR
    party.type(GM, "/trial Brand agi 25")
    assert party.type(ANA, "/trial agi 25").then.pings == (GM.id,)
    assert open_calls(party) == "None"


def test_a_call_is_open_until_everyone_has_rolled_and_no_tie_is_left(party):
    call = party.type(GM, "/call clash agi 25")
    party.press(BEN, call, "Roll")
    tie = party.type(ANA, "/clash agi 25", dice=[6])
    assert "(2 of 2" in open_calls(party)
    party.press(ANA, tie, "Repeat")
    assert open_calls(party) == "None"
    party.type(GM, "/amend last against 29")
    assert "(2 of 2" in open_calls(party)
    party.type(GM, "/amend last against 28")
    party.type(CY, "/sheet set agi 3")
    assert "call" not in party.type(CY, "/clash agi 25").card.footer
    assert "cy: failure" in party.press(CY, call, "Roll").text


def test_the_list_tells_no_player_of_a_tie_in_a_hidden_call(party):
    party.press(ANA, party.type(GM, "/call Mira clash agi 25 hidden:true").then, "Roll", dice=[6])
    assert (open_calls(party), "(1 of 1" in party.type(GM, "/table show").text) == ("None", True)


def test_a_call_from_long_ago_takes_no_typed_answer(party):
    party.type(GM, "/call agi 25 -5")
    party.now += 30 * 24 * HOUR
    assert "threshold 6" in party.type(ANA, "/trial agi 25").line


@pytest.mark.parametrize(
    ("label", "threshold", "is_answer"),
    [("On its own: d20, threshold 9", 9, False), ("Answer the call: d14, threshold 1", 1, True)],
)
def test_an_old_call_that_would_change_a_roll_is_asked_about(party, label, threshold, is_answer):
    for line in ("/table die 14", "/call agi difficulty 18 +5", "/table die 20"):
        party.type(GM, line)
    party.later(14 * 24)
    rolled = party.press(ANA, party.refused(party.type, ANA, "/trial agi difficulty 18"), label).then
    assert (f"threshold {threshold})" in rolled.line, "GM's call" in rolled.text) == (True, is_answer)


@pytest.mark.parametrize(
    ("pace", "called", "hours", "is_asked"),
    [
        ("none", "agi 25 +5", 24, False),
        ("none", "agi 25 +5", 25, True),
        ("none", "agi 25", 500, False),
        ("1 hour", "agi 25 d16", 23, False),
        ("3 days", "agi 25 d16", 71, False),
        ("3 days", "agi 25 d16", 73, True),
    ],
)
def test_a_call_is_old_after_a_day_or_the_pace(party, pace, called, hours, is_asked):
    for line in (f"/table pace {pace}", f"/call {called}"):
        party.type(GM, line)
    party.later(hours)
    seen = party.type(ANA, "/trial agi 25")
    assert (seen.refused, "in the GM's call" in seen.text) == (is_asked, not is_asked)


def test_a_roll_from_the_panel_is_never_changed_by_an_old_call(party):
    party.type(GM, "/call agi 25 +5")
    party.later(25)
    form = party.press(ANA, party.type(GM, "/table panel"), "Roll")
    assert "threshold 6" in party.submit(ANA, form, "agi | 25").line
