"""`/table` and `/turns`."""

from discord import Attachment, Interaction
from discord.app_commands import Group, describe

from bot.commands.fights import turns
from bot.commands.tables import data as table_data
from bot.commands.tables import settings as tables
from bot.slash.declarations.options import DIE, Line, Who, run

table = Group(name="table", description="This channel's settings and data")
turn_order = Group(name="turns", description="The turn order")


@table.command(name="die", description="GM: set the die of this channel or thread")
@describe(what=DIE)
async def _table_die(interaction: Interaction, what: Line) -> None:
    await run(interaction, tables.set_die, what)


@table.command(name="server-die", description="Set the server's default die")
@describe(what=DIE)
async def _table_server_die(interaction: Interaction, what: Line) -> None:
    await run(interaction, tables.set_server_die, what)


@table.command(name="show", description="The settings, GMs, party and open calls here")
async def _table_show(interaction: Interaction) -> None:
    await run(interaction, tables.show)


@table.command(name="gm", description="GM: name a GM")
@describe(who="A member or a role")
async def _table_gm(interaction: Interaction, who: Who) -> None:
    await run(interaction, tables.name_gm, who)


@table.command(name="dismiss", description="GM: dismiss a GM")
@describe(who="A member or a role")
async def _table_dismiss(interaction: Interaction, who: Who) -> None:
    await run(interaction, tables.dismiss_gm, who)


@table.command(name="beat", description="GM: say whether an equal number beats, in the 2d10 game")
@describe(what="strict, or: equal")
async def _table_beat(interaction: Interaction, what: Line) -> None:
    await run(interaction, tables.set_beat, what)


@table.command(name="matrix", description="GM: load a Resolution Matrix")
@describe(file="A CSV with levels as rows and actions as columns")
async def _table_matrix(interaction: Interaction, file: Attachment) -> None:
    await run(interaction, tables.load_matrix, file)


@table.command(name="export", description="GM: download the whole table")
async def _table_export(interaction: Interaction) -> None:
    await run(interaction, table_data.export)


@table.command(name="import", description="GM: replace this table with an export")
@describe(file="A file made by /table export")
async def _table_import(interaction: Interaction, file: Attachment) -> None:
    await run(interaction, table_data.import_table, file)


@table.command(name="erase", description="GM: erase the whole table")
async def _table_erase(interaction: Interaction) -> None:
    await run(interaction, table_data.erase)


@turn_order.command(name="start", description="GM: start a turn order")
@describe(what="Mira, Goblin 1, Brand")
async def _turns_start(interaction: Interaction, what: Line) -> None:
    await run(interaction, turns.start, what)


@turn_order.command(name="add", description="GM: add to the end of the turn order")
@describe(what="Goblin 2")
async def _turns_add(interaction: Interaction, what: Line) -> None:
    await run(interaction, turns.add, what)


@turn_order.command(name="remove", description="GM: remove from the turn order")
@describe(what="Goblin 1")
async def _turns_remove(interaction: Interaction, what: Line) -> None:
    await run(interaction, turns.remove, what)


@turn_order.command(name="end", description="GM: end the turn order")
async def _turns_end(interaction: Interaction) -> None:
    await run(interaction, turns.end)


COMMANDS = (table, turn_order)
