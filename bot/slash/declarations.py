"""The commands as Discord lists them. Each hands its options to a function in `bot.commands`.

What follows a command's name is one option, `what`, since Discord's client never splits typed text.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import Attachment, Interaction, app_commands
from discord.app_commands import Group, Range, command, describe

from bot.commands import (
    amendments,
    calls,
    dice,
    help,
    history,
    hit_points,
    npcs,
    odds,
    sheet_edits,
    sheet_files,
    sheets,
    table_data,
    tables,
    turns,
    two_d10,
    ventura,
)
from bot.slash.responder import Responder

T = TypeVar("T")
# Lengths are checked again by the commands. These stop the client early.
Line = Range[str, 1, 300]
LongText = Range[str, 1, 4000]
Name = Range[str, 1, 50]
Who = discord.Member | discord.User | discord.Role
_SECRET = "Show the roll to you alone"
_DIE = "An even die from 4 to 100, or: default"
_SHEET_FILE = "CSV, JSON or text"


def _responder(interaction: Interaction[Any]) -> Responder:
    responder: Responder = interaction.client.responder
    return responder


async def _run(interaction: Interaction, function: Callable[..., Any], *options: object) -> None:
    await _responder(interaction).respond(interaction, function, *options)


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _responder(interaction).suggest(interaction, typed)


def _character(description: str = "Another of your characters; for a GM, anyone") -> Callable[[T], T]:
    return lambda callback: app_commands.autocomplete(character=_suggest)(
        describe(character=description)(callback)
    )


sheet = Group(name="sheet", description="Your characters")
npc = Group(name="npc", description="The GM's characters")
table = Group(name="table", description="This channel's settings and data")
turn_order = Group(name="turns", description="The turn order")


@command(name="trial", description="Roll a Ventura trial")
@describe(what="agi 25, or: climbing difficulty 21", secret=_SECRET)
@_character()
async def _trial(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await _run(interaction, ventura.trial, what, character, secret)


@command(name="clash", description="Roll a Ventura clash")
@describe(what="str 25, str vs opponent 24, or: str vs Ogre", secret=_SECRET)
@_character()
async def _clash(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await _run(interaction, ventura.clash, what, character, secret)


@command(name="call", description="GM: call for a roll that players answer with one tap")
@describe(
    what="Trial on AGIlity against 25, then any @members",
    hidden="Keep the target and results from the players",
)
async def _call(interaction: Interaction, what: LongText, hidden: bool = False) -> None:
    await _run(interaction, calls.call, what, hidden)


@command(name="attack", description="Attack in the 2d10 game")
@describe(what="Goblin with axe, or: 12 ar 3 dmg 8", secret=_SECRET)
@_character()
async def _attack(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await _run(interaction, two_d10.attack, what, character, secret)


@command(name="cast", description="Cast a spell in the 2d10 game")
@describe(what="Shaman dmg 6, or: 11 st 5", secret=_SECRET)
@_character()
async def _cast(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await _run(interaction, two_d10.cast, what, character, secret)


@command(name="hp", description="Change or show hit points")
@describe(what="Mira -4, Mira +2, or: Mira =10")
async def _hp(interaction: Interaction, what: Line) -> None:
    await _run(interaction, hit_points.hp, what)


@command(name="odds", description="Exact chances, with a chart")
@describe(what="agi 25, clash str 25, attack 12 ar 3 dmg 8, or: party agi 25")
@_character()
async def _odds(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await _run(interaction, odds.odds, what, character)


@command(name="roll", description="Roll ordinary dice")
@describe(what="3d6+2, 2d20kh1, 6x4d6dl1, d6!, or: ventura", secret=_SECRET)
async def _roll(interaction: Interaction, what: Line, secret: bool = False) -> None:
    await _run(interaction, dice.roll, what, secret)


@command(name="history", description="The last rolls here")
async def _history(interaction: Interaction) -> None:
    await _run(interaction, history.history)


@command(name="amend", description="GM: judge a roll against a corrected number, or void it")
@describe(what="41 against 22, or: 41 void")
async def _amend(interaction: Interaction, what: Line) -> None:
    await _run(interaction, amendments.amend, what)


@command(name="luck", description="Check whether the dice here have been fair")
async def _luck(interaction: Interaction) -> None:
    await _run(interaction, history.luck)


@command(name="forget", description="Erase everything stored about you")
async def _forget(interaction: Interaction) -> None:
    await _run(interaction, table_data.forget)


@command(name="help", description="Lines to copy")
async def _help(interaction: Interaction) -> None:
    await _run(interaction, help.show)


@sheet.command(name="set", description="Add or change scores")
@describe(what="AGIlity 19, STRength 14, Long sword 1-8")
@_character()
async def _sheet_set(interaction: Interaction, what: LongText, character: Name | None = None) -> None:
    await _run(interaction, sheets.set_scores, what, character)


@sheet.command(name="new", description="Make a character and play it here")
@describe(what="Mira: AGIlity 19, Climbing 21")
async def _sheet_new(interaction: Interaction, what: LongText) -> None:
    await _run(interaction, sheets.new, what)


@sheet.command(name="show", description="Show a sheet")
@_character()
async def _sheet_show(interaction: Interaction, character: Name | None = None) -> None:
    await _run(interaction, sheets.show, character)


@sheet.command(name="edit", description="Edit a sheet in a form")
@_character()
async def _sheet_edit(interaction: Interaction, character: Name | None = None) -> None:
    await _run(interaction, sheet_edits.edit, character)


@sheet.command(name="unset", description="Remove features")
@describe(what="Climbing, Axe")
@_character()
async def _sheet_unset(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await _run(interaction, sheet_edits.unset, what, character)


@sheet.command(name="use", description="Play another of your characters, or claim a free one")
@_character("The character to play")
async def _sheet_use(interaction: Interaction, character: Name) -> None:
    await _run(interaction, sheets.use, character)


@sheet.command(name="rename", description="Rename a character")
@describe(what="The new name")
@_character()
async def _sheet_rename(interaction: Interaction, what: Name, character: Name | None = None) -> None:
    await _run(interaction, sheets.rename, what, character)


@sheet.command(name="delete", description="Delete a character")
@_character()
async def _sheet_delete(interaction: Interaction, character: Name | None = None) -> None:
    await _run(interaction, sheets.delete, character)


@sheet.command(name="die", description="GM: give a character a die of their own")
@describe(what=_DIE)
@_character("Whose die it is")
async def _sheet_die(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await _run(interaction, sheets.set_die, what, character)


@sheet.command(name="import", description="Load a sheet from a file")
@describe(file=_SHEET_FILE)
async def _sheet_import(interaction: Interaction, file: Attachment) -> None:
    await _run(interaction, sheet_files.import_sheets, file)


@sheet.command(name="export", description="Download a sheet as CSV")
@_character()
async def _sheet_export(interaction: Interaction, character: Name | None = None) -> None:
    await _run(interaction, sheet_files.export_sheet, character)


@npc.command(name="set", description="GM: make an NPC or change its scores")
@describe(what="Ogre: STRength 24, AR 3, HP 20")
async def _npc_set(interaction: Interaction, what: LongText) -> None:
    await _run(interaction, npcs.set_scores, what)


@npc.command(name="list", description="GM: list the NPCs")
async def _npc_list(interaction: Interaction) -> None:
    await _run(interaction, npcs.list_all)


@npc.command(name="show", description="GM: show an NPC's sheet")
@_character("The NPC")
async def _npc_show(interaction: Interaction, character: Name) -> None:
    await _run(interaction, npcs.show, character)


@npc.command(name="copy", description="GM: make numbered copies of an NPC")
@describe(what="Goblin x3")
async def _npc_copy(interaction: Interaction, what: Line) -> None:
    await _run(interaction, npcs.copy, what)


@npc.command(name="delete", description="GM: delete an NPC")
@_character("The NPC")
async def _npc_delete(interaction: Interaction, character: Name) -> None:
    await _run(interaction, npcs.delete, character)


@npc.command(name="import", description="GM: load NPCs from a file")
@describe(file=_SHEET_FILE)
async def _npc_import(interaction: Interaction, file: Attachment) -> None:
    await _run(interaction, sheet_files.import_npcs, file)


@npc.command(name="export", description="GM: download the NPCs as CSV")
async def _npc_export(interaction: Interaction) -> None:
    await _run(interaction, sheet_files.export_npcs)


@table.command(name="die", description="GM: set the die of this channel or thread")
@describe(what=_DIE)
async def _table_die(interaction: Interaction, what: Line) -> None:
    await _run(interaction, tables.set_die, what)


@table.command(name="server-die", description="Set the server's default die")
@describe(what=_DIE)
async def _table_server_die(interaction: Interaction, what: Line) -> None:
    await _run(interaction, tables.set_server_die, what)


@table.command(name="show", description="The settings, GMs, party and open calls here")
async def _table_show(interaction: Interaction) -> None:
    await _run(interaction, tables.show)


@table.command(name="gm", description="GM: name a GM")
@describe(who="A member or a role")
async def _table_gm(interaction: Interaction, who: Who) -> None:
    await _run(interaction, tables.name_gm, who)


@table.command(name="dismiss", description="GM: dismiss a GM")
@describe(who="A member or a role")
async def _table_dismiss(interaction: Interaction, who: Who) -> None:
    await _run(interaction, tables.dismiss_gm, who)


@table.command(name="beat", description="GM: say whether an equal number beats, in the 2d10 game")
@describe(what="strict, or: equal")
async def _table_beat(interaction: Interaction, what: Line) -> None:
    await _run(interaction, tables.set_beat, what)


@table.command(name="matrix", description="GM: load a Resolution Matrix")
@describe(file="A CSV with levels as rows and actions as columns")
async def _table_matrix(interaction: Interaction, file: Attachment) -> None:
    await _run(interaction, tables.load_matrix, file)


@table.command(name="export", description="GM: download the whole table")
async def _table_export(interaction: Interaction) -> None:
    await _run(interaction, table_data.export)


@table.command(name="import", description="GM: replace this table with an export")
@describe(file="A file made by /table export")
async def _table_import(interaction: Interaction, file: Attachment) -> None:
    await _run(interaction, table_data.import_table, file)


@table.command(name="erase", description="GM: erase the whole table")
async def _table_erase(interaction: Interaction) -> None:
    await _run(interaction, table_data.erase)


@turn_order.command(name="start", description="GM: start a turn order")
@describe(what="Mira, Goblin 1, Brand")
async def _turns_start(interaction: Interaction, what: Line) -> None:
    await _run(interaction, turns.start, what)


@turn_order.command(name="add", description="GM: add to the end of the turn order")
@describe(what="Goblin 2")
async def _turns_add(interaction: Interaction, what: Line) -> None:
    await _run(interaction, turns.add, what)


@turn_order.command(name="remove", description="GM: remove from the turn order")
@describe(what="Goblin 1")
async def _turns_remove(interaction: Interaction, what: Line) -> None:
    await _run(interaction, turns.remove, what)


@turn_order.command(name="end", description="GM: end the turn order")
async def _turns_end(interaction: Interaction) -> None:
    await _run(interaction, turns.end)


@app_commands.context_menu(name="Roll this call")
async def _roll_this_call(interaction: Interaction, message: discord.Message) -> None:
    await _run(interaction, ventura.roll_this_call, message.content)


COMMANDS: list[app_commands.Command[Any, ..., None] | Group | app_commands.ContextMenu] = [
    _trial,
    _clash,
    _call,
    _attack,
    _cast,
    _hp,
    _odds,
    _roll,
    _history,
    _amend,
    _luck,
    _forget,
    _help,
    sheet,
    npc,
    table,
    turn_order,
    _roll_this_call,
]
