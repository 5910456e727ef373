import gzip
import json
from contextlib import closing

import pytest

from bot.engine import upkeep
from bot.engine.upkeep import DAY
from bot.records import copy_with
from bot.store import rolls
from bot.store.migrate import open_database
from bot.store.roll_rows import to_row
from tests.support.databases import dump
from tests.support.evenings import play_a_bit_of_everything
from tests.support.game import ANA, BEN, DM, GM, MAIN, MANAGER, OTHER, SERVER, Game


def export(game, member=GM, place=MAIN):
    return game.type(member, "/table export", place).file


def restore(game, content, place=MAIN):
    return game.press(MANAGER, game.upload(MANAGER, "table import", content, place), "Confirm")


def test_an_export_imports_back_to_the_same_thing(party):
    messages = play_a_bit_of_everything(party)
    before, content = dump(party.database), export(party).content
    assert not party.confirm(GM, "/table erase").then.private
    assert [name for name, rows in dump(party.database).items() if rows] == ["servers"]
    restore(party, content)
    assert dump(party.database) == before
    assert "Brand: success" in party.press(BEN, messages["call"], "Roll").text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reformatted_export_imports_in_another_channel(party, encoding):
    play_a_bit_of_everything(party)
    content = export(party).content
    restore(party, json.dumps(json.loads(content), indent=2).encode(encoding), OTHER)
    assert export(party, place=OTHER).content == content


def test_a_large_export_is_compressed_and_imports_again(party):
    party.type(ANA, "/trial agi 25")
    with party.database.writing() as db:
        first = to_row(rolls.by_number(db, MAIN.table_id, 1))
        rolls.add(db, MAIN.table_id, (copy_with(first, number=n) for n in range(2, 4001)))
    file = export(party)
    assert (file.name, len(gzip.decompress(file.content)) > 2**20) == ("table.json.gz", True)
    assert "4,000 rolls" in restore(party, file.content, OTHER).then.line
    assert export(party, place=OTHER) == file


DAMAGE = {
    "not a whole file": lambda text: text[:-20],
    "not a whole file made": lambda text: "[" * 100_000,
    "newer release": lambda text: text.replace('"version":1', '"version":2'),
    "$.die": lambda text: text.replace('"die":16', '"die":15', 1),
    "cannot roll these faces": lambda text: text.replace("[16,3]", "[15,3]"),
    "name is there twice": lambda text: text.replace('"Brand"', '"MIRA"'),
    "number is there twice": lambda text: text.replace('"number":2,', '"number":1,'),
    "unknown field": lambda text: text.replace('"is_npc"', '"is_boss"'),
    "null character": lambda text: text.replace("wall", "\\u0000"),
    "past the limit": lambda text: text.replace('"HP":888', '"HP":88888'),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_export_is_refused_with_its_cause(party, cause):
    play_a_bit_of_everything(party)
    damaged = DAMAGE[cause](export(party).content.decode())
    assert cause in party.refusal(party.upload, GM, "table import", damaged)


def test_a_small_file_cannot_unpack_without_end(party):
    assert "unpacks to more" in party.refusal(
        party.upload, GM, "npc import", gzip.compress(b" " * 11 * 2**20)
    )
    assert "damaged" in party.refusal(party.upload, GM, "table import", gzip.compress(b"{}" * 99)[:-9])


@pytest.mark.parametrize(("member", "traces"), [(ANA, ["Mira", "'ana'", "wall"]), (GM, ["'gm'", "bridge"])])
def test_forget_leaves_no_trace_and_keeps_the_others(party, member, traces):
    play_a_bit_of_everything(party)
    party.type(ANA, "/npc set Mira: HP 1", DM)
    party.type(member, "/sheet set agi 3", OTHER)
    party.type(member, "/trial nothing 25", OTHER)
    assert all(trace in str(dump(party.database)) for trace in traces)
    party.confirm(member, "/forget")
    stored = str(dump(party.database, skip=()))
    assert [trace for trace in [*traces, str(member.id)] if trace in stored] == []
    assert "Brand: tie" in party.type(BEN, "/history").text


def test_what_was_forgotten_leaves_the_files_within_the_hour(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/own.db")) as database:
        game = Game(database).seat_the_party()
        game.confirm(ANA, "/forget")
        upkeep.sweep(database, set(), bool, game.now)
        on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("own.db*"))
    assert (b"Mira" in on_disk, b"Brand" in on_disk) == (False, True)


def test_a_servers_data_goes_30_days_after_the_bot_is_removed(party):
    def sweep(day, present, is_ours=lambda server_id: True):
        upkeep.sweep(party.database, present, is_ours, party.now + day * DAY)
        return not party.type(ANA, "/sheet show").refused

    party.type(ANA, "/sheet set agi 1", DM)
    assert [sweep(0, set()), sweep(99, set())] == [True, True]  # only ever a member's own app
    assert [sweep(100, {SERVER}), sweep(101, set()), sweep(130, {SERVER}), sweep(200, {SERVER})] == [True] * 4
    assert [sweep(day, set(), lambda server_id: False) for day in (201, 300)] == [
        True,
        True,
    ]  # another shard's
    assert [sweep(301, set()), sweep(330, set()), sweep(331, set())] == [True, True, False]
    assert not party.type(ANA, "/sheet show", DM).refused
