"""Trackers and calls are kept current, as far as Discord allows."""

import pytest

from tests.support.simulated import text_of


def trackers(discord):
    return [each for each in discord.channel.history(viewer=discord.ana) if "'s turn" in each.content]


@pytest.fixture
async def fight(discord):
    await discord.type(discord.gm, "/turns start Mira, Brand, Ogre")
    return discord


async def test_next_leaves_one_tracker_at_the_bottom_with_its_ping(fight):
    await fight.type(fight.ana, "/roll d6")
    await fight.press(fight.ana, trackers(fight)[0], "Next")
    (tracker,) = trackers(fight)
    assert fight.channel.history(viewer=fight.ana)[-1].id == tracker.id
    assert [user.id for user in tracker.mentions] == [fight.ben.id]


@pytest.mark.parametrize(
    "line", ["/turns show", "/turns add Mira after Ogre", "/turns remove Ogre", "/turns start Ogre"]
)
async def test_a_command_that_posts_the_tracker_takes_the_old_one_away(fight, line):
    await fight.restart()
    posted = await fight.type(fight.gm, line)
    assert [each.id for each in trackers(fight)] == [posted.last.id]
    await fight.type(fight.gm, "/turns end")
    assert trackers(fight) == []


@pytest.mark.parametrize(
    ("line", "options", "shown"),
    [
        ("/hp Mira -4", {}, "6/10"),
        ("/effect Ogre: prone, 2 rounds", {}, "prone (2 rounds)"),
        ("/hp Ogre -10", {}, "badly hurt"),
        ("/sheet set Brand: HP 3/9", {}, "3/9"),
        ("/sheet rename Osk", {"character": "Brand"}, "Osk"),
        ("/npc import", {"file": ("a.csv", b"name,HP\nOgre,0")}, "down"),
    ],
)
async def test_the_tracker_is_edited_in_place(fight, line, options, shown):
    (before,) = trackers(fight)
    await fight.restart()
    await fight.type(fight.gm, line, **options)
    (after,) = trackers(fight)
    assert (after.id, shown in text_of(after), [user.id for user in after.mentions]) == (
        before.id,
        True,
        [fight.ana.id],
    )


async def test_a_wound_that_changes_no_word_leaves_no_trace_on_the_tracker(fight):
    await fight.type(fight.gm, "/hp Ogre -1")
    edited = trackers(fight)[0].edited_at
    await fight.env.advance_time(60)
    await fight.type(fight.gm, "/hp Ogre -1")
    assert trackers(fight)[0].edited_at == edited is not None


async def test_without_view_channel_nothing_fails_and_next_redraws(fight):
    fight.refuse_channel_requests()
    assert "6 HP" in (await fight.type(fight.ana, "/hp -4")).text
    assert "10/10" in text_of(trackers(fight)[0])
    await fight.press(fight.ana, trackers(fight)[0], "Next")
    assert ["6/10" in text_of(each) for each in trackers(fight)] == [True]


async def test_an_amendment_shows_on_its_call_at_once(discord):
    call = (await discord.type(discord.gm, "/call agi 25")).last
    await discord.press(discord.ana, call, "Roll", dice=[4])
    await discord.type(discord.gm, "/amend last against 22")
    assert "Mira: success, Plus 1" in text_of(call)
