"""Several channels at one table."""

import pytest

from bot.engine import upkeep
from bot.engine.upkeep import DAY
from bot.records import MOST_CHANNELS, Channel, Place, copy_with
from tests.support.databases import dump
from tests.support.game import ANA, BEN, CY, DM, GM, MAIN, MANAGER, OTHER, SERVER, THIRD, THREAD

HOST = copy_with(GM, manages_channel=True)
OTHERS_THREAD = Place(OTHER.channel_id, SERVER, thread_id=81)


@pytest.fixture
def linked(party):
    """#other had Ana's Lia, and now plays at #main."""
    party.type(ANA, "/sheet new Lia: AGIlity 3", OTHER)
    party.confirm(HOST, "/table link #main", OTHER)
    return party


def played(game, place):
    seen = game.type(ANA, "/sheet show", place)
    return None if seen.refused else seen.line


def delete(game, place):
    upkeep.note_deleted(game.database, SERVER, place.id, game.now)


def test_an_empty_channel_links_at_once_and_shares_everything(party):
    party.type(ANA, "/table show", OTHER)
    assert "The log is shared" in party.type(HOST, "/table link #main", OTHER).line
    assert party.type(ANA, "/trial agi 25", OTHERS_THREAD).line.startswith("Mira: success")
    assert "Mira: success" in party.type(BEN, "/history").text
    assert "Ogre" in party.type(GM, "/npc list", OTHER).text
    assert f"Channels\n#{MAIN.id}\n#{OTHER.id}\n" in party.type(ANA, "/table show", OTHER).text


def test_the_old_table_is_put_aside_whole_and_comes_back(party):
    party.type(ANA, "/sheet new Lia: AGIlity 3", OTHER)
    before = party.type(MANAGER, "/table export", OTHER).file.content
    question = party.type(HOST, "/table link #main", OTHER)
    assert played(party, OTHER) == "Lia"
    party.press(HOST, question, "Confirm")
    assert played(party, OTHER) == "Mira"
    party.refusal(party.press, HOST, question, "Confirm")
    party.type(HOST, "/table link #third", OTHER)
    party.type(HOST, "/table unlink", OTHER)
    assert party.type(MANAGER, "/table export", OTHER).file.content == before


def test_confirm_checks_the_rights_again(party):
    party.type(ANA, "/roll d6", OTHER)
    late, dismissed = (party.type(HOST, "/table link #main", OTHER) for _ in range(2))
    party.type(GM, "/table gm @cy")
    party.type(CY, "/table dismiss @gm")
    assert "Only a GM of that" in party.refusal(party.press, HOST, dismissed, "Confirm")
    party.now += 3600
    assert "Type the command again" in party.refusal(party.press, HOST, late, "Confirm")


@pytest.mark.parametrize(
    ("member", "target", "place", "cause"),
    [
        (GM, Channel(MAIN), THIRD, "or have Manage Channels"),
        (MANAGER, Channel(MAIN, is_managed=True), THIRD, "Only a GM of that"),
        (MANAGER, Channel(Place(75, SERVER)), THIRD, "Only a GM of that"),
        (HOST, Channel(Place(75, SERVER + 1), is_managed=True), THIRD, "one server"),
        (ANA, Channel(MAIN), DM, "one server"),
        (HOST, Channel(MAIN), MAIN, "already"),
        (HOST, Channel(OTHER), MAIN, "already"),
        (HOST, Channel(MAIN), OTHER, "already"),
        (HOST, Channel(MAIN), THREAD, "already"),
    ],
)
def test_bad_links(linked, member, target, place, cause):
    assert cause in linked.refusal(linked.give, member, "table link", target, place)


def test_a_table_has_only_so_many_channels(party):
    answers = [party.type(HOST, "/table link #main", Place(100 + n, SERVER)) for n in range(MOST_CHANNELS)]
    assert [each.refused for each in answers[-2:]] == [False, True]


def test_a_link_to_a_link_stays_when_the_middle_one_leaves(linked):
    linked.type(HOST, "/table link #other", THIRD)
    linked.type(GM, "/table unlink", OTHER)
    assert (played(linked, THIRD), played(linked, OTHER)) == ("Mira", "Lia")


def test_links_stay_at_a_table_that_its_own_channel_puts_aside(linked):
    linked.confirm(HOST, "/table link #third")
    assert (played(linked, MAIN), played(linked, OTHER)) == (None, "Mira")
    linked.type(HOST, "/table link #other")
    assert "this channel's own" in linked.refusal(linked.type, GM, "/table unlink")
    assert played(linked, MAIN) == "Mira"


def test_a_linked_channel_follows_the_die_and_may_have_its_own(linked):
    def dice():
        return [
            linked.type(ANA, "/table show", place).text.splitlines()[4]
            for place in (MAIN, OTHER, OTHERS_THREAD)
        ]

    linked.type(GM, "/table die 16")
    assert dice() == ["Die: d16 (set for this channel)", *["Die: d16 (set for this table)"] * 2]
    linked.type(GM, "/table die 12", OTHER)
    assert [each[5:8] for each in dice()] == ["d16", "d12", "d12"]
    linked.type(GM, "/table die 10", OTHERS_THREAD)
    linked.type(GM, "/table die default", OTHER)
    assert [each[5:8] for each in dice()] == ["d16", "d16", "d10"]


def test_a_linked_channel_uses_the_tables_fight_until_it_starts_its_own(linked):
    def turns():
        return [linked.type(ANA, "/turns show", place).line.split()[2] for place in (MAIN, OTHERS_THREAD)]

    linked.type(GM, "/turns start Mira")
    assert turns() == ["Mira's", "Mira's"]
    linked.type(GM, "/turns start Brand", OTHER)
    assert turns() == ["Mira's", "Brand's"]


def test_a_private_links_rolls_and_calls_are_listed_only_there(linked):
    assert "only here" in linked.type(GM, "/table link #main private:true", OTHER).line
    linked.type(ANA, "/trial agi 4321", OTHERS_THREAD)
    linked.type(GM, "/call agi 4321", OTHER)
    for place, is_listed in ((OTHER, True), (OTHERS_THREAD, True), (MAIN, False), (THREAD, False)):
        for line in ("/history", "/table show"):
            assert ("4321" in linked.type(BEN, line, place).text) == is_listed
    assert [str(OTHER.id) in linked.type(each, "/table show").text for each in (BEN, GM)] == [False, True]
    linked.type(GM, "/table link #main", OTHER)
    assert "4321" not in linked.type(BEN, "/history").text
    assert "4321" in linked.type(BEN, "/history", OTHER).text


def test_a_thread_becomes_a_table_of_its_own_and_can_go_back(party):
    party.type(GM, "/table die 12", THREAD)
    party.type(GM, "/table unlink", THREAD)
    party.type(ANA, "/sheet new Lia", THREAD)
    assert "d14 (set for this channel)" in party.type(GM, "/table die 14", THREAD).line
    assert (played(party, MAIN), played(party, THREAD)) == ("Mira", "Lia")
    party.type(HOST, "/table link #thread", OTHER)
    party.confirm(GM, "/table link #main", THREAD)
    assert (played(party, THREAD), played(party, OTHER)) == ("Mira", "Lia")
    party.type(GM, "/table unlink", THREAD)
    assert played(party, THREAD) == "Lia"


def test_a_campaign_outlives_its_first_channel_and_cannot_be_stranded(linked):
    delete(linked, MAIN)
    upkeep.finish_erasures(linked.database, linked.now + 99 * DAY)
    assert played(linked, OTHER) == "Mira"
    assert str(MAIN.id) not in linked.type(GM, "/table show", OTHER).text
    for line in ("/table unlink", "/table link #third"):
        assert "would be lost" in linked.refusal(linked.type, HOST, line, OTHER)


def test_a_table_with_no_channel_left_is_erased_after_30_days(linked):
    delete(linked, OTHER)
    for day, is_kept in ((29, True), (30, False)):
        upkeep.finish_erasures(linked.database, linked.now + day * DAY)
        assert ("Lia" in str(dump(linked.database))) == is_kept
    assert played(linked, MAIN) == "Mira"


def test_an_import_replaces_the_table_of_every_channel_and_makes_no_link(linked):
    linked.type(GM, "/table die 12", OTHER)
    exported = linked.type(GM, "/table export", OTHER).file.content
    linked.type(ANA, "/sheet rename Osk")
    question = linked.upload(GM, "table import", exported, OTHER)
    assert "1 other channel plays at it" in question.line
    linked.press(GM, question, "Confirm")
    assert (played(linked, MAIN), played(linked, OTHER)) == ("Mira", "Mira")
    assert "Die: d12" in linked.type(GM, "/table show", OTHER).text
    linked.press(MANAGER, linked.upload(MANAGER, "table import", exported, THIRD), "Confirm")
    assert "Channels" not in linked.type(GM, "/table show", THIRD).text
    linked.type(GM, "/table unlink", OTHER)
    assert played(linked, OTHER) == "Lia"


def test_erasing_a_table_gives_each_channel_its_own_back(linked):
    linked.confirm(GM, "/table erase", OTHER)
    assert (played(linked, MAIN), played(linked, OTHER)) == (None, "Lia")
    assert "Mira" not in str(dump(linked.database))


def test_forget_and_the_servers_erasure_reach_a_table_that_is_put_aside(linked):
    linked.confirm(ANA, "/forget")
    assert "Lia" not in str(dump(linked.database))
    for day, present in ((0, {SERVER}), (1, set()), (31, set())):
        upkeep.sweep(linked.database, present, lambda server_id: True, linked.now + day * DAY)
    assert not any(dump(linked.database).values())


def test_a_manager_who_unlinks_a_thread_can_take_it_back_and_cannot_cut_off_a_fight(party):
    mod = copy_with(CY, manages_channel=True)
    party.type(mod, "/table unlink", THREAD)
    party.type(mod, "/table link #main", THREAD)
    assert (played(party, THREAD), party.type(mod, "/npc list", THREAD).refused) == ("Mira", True)
    party.type(GM, "/turns start Mira", another := Place(MAIN.channel_id, SERVER, 82))
    assert "End it first" in party.refusal(party.type, mod, "/table unlink", another)
