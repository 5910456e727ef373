"""`/sheet` and `/npc`."""

from discord import Attachment, Interaction
from discord.app_commands import Group, describe

from bot.commands.characters import edits as sheet_edits
from bot.commands.characters import files as sheet_files
from bot.commands.characters import npcs, sheets
from bot.slash.declarations.options import DIE, SHEET_FILE, Line, LongText, Name, run, with_character

sheet = Group(name="sheet", description="Your characters")
npc = Group(name="npc", description="The GM's characters")


@sheet.command(name="set", description="Add or change scores")
@describe(what="AGIlity 19, STRength 14, Long sword 1-8")
@with_character()
async def _sheet_set(interaction: Interaction, what: LongText, character: Name | None = None) -> None:
    await run(interaction, sheets.set_scores, what, character)


@sheet.command(name="new", description="Make a character and play it here")
@describe(what="Mira: AGIlity 19, Climbing 21")
async def _sheet_new(interaction: Interaction, what: LongText) -> None:
    await run(interaction, sheets.new, what)


@sheet.command(name="show", description="Show a sheet")
@with_character()
async def _sheet_show(interaction: Interaction, character: Name | None = None) -> None:
    await run(interaction, sheets.show, character)


@sheet.command(name="edit", description="Edit a sheet in a form")
@with_character()
async def _sheet_edit(interaction: Interaction, character: Name | None = None) -> None:
    await run(interaction, sheet_edits.edit, character)


@sheet.command(name="unset", description="Remove features")
@describe(what="Climbing, Axe")
@with_character()
async def _sheet_unset(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await run(interaction, sheet_edits.unset, what, character)


@sheet.command(name="use", description="Play another of your characters, or claim a free one")
@with_character("The character to play")
async def _sheet_use(interaction: Interaction, character: Name) -> None:
    await run(interaction, sheets.use, character)


@sheet.command(name="rename", description="Rename a character")
@describe(what="The new name")
@with_character()
async def _sheet_rename(interaction: Interaction, what: Name, character: Name | None = None) -> None:
    await run(interaction, sheets.rename, what, character)


@sheet.command(name="delete", description="Delete a character")
@with_character()
async def _sheet_delete(interaction: Interaction, character: Name | None = None) -> None:
    await run(interaction, sheets.delete, character)


@sheet.command(name="die", description="GM: give a character a die of their own")
@describe(what=DIE)
@with_character("Whose die it is")
async def _sheet_die(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await run(interaction, sheets.set_die, what, character)


@sheet.command(name="import", description="Load a sheet from a file")
@describe(file=SHEET_FILE)
async def _sheet_import(interaction: Interaction, file: Attachment) -> None:
    await run(interaction, sheet_files.import_sheets, file)


@sheet.command(name="export", description="Download a sheet as CSV")
@with_character()
async def _sheet_export(interaction: Interaction, character: Name | None = None) -> None:
    await run(interaction, sheet_files.export_sheet, character)


@npc.command(name="set", description="GM: make an NPC or change its scores")
@describe(what="Ogre: STRength 24, AR 3, HP 20")
async def _npc_set(interaction: Interaction, what: LongText) -> None:
    await run(interaction, npcs.set_scores, what)


@npc.command(name="list", description="GM: list the NPCs")
async def _npc_list(interaction: Interaction) -> None:
    await run(interaction, npcs.list_all)


@npc.command(name="show", description="GM: show an NPC's sheet")
@with_character("The NPC")
async def _npc_show(interaction: Interaction, character: Name) -> None:
    await run(interaction, npcs.show, character)


@npc.command(name="copy", description="GM: make numbered copies of an NPC")
@describe(what="Goblin x3")
async def _npc_copy(interaction: Interaction, what: Line) -> None:
    await run(interaction, npcs.copy, what)


@npc.command(name="delete", description="GM: delete an NPC")
@with_character("The NPC")
async def _npc_delete(interaction: Interaction, character: Name) -> None:
    await run(interaction, npcs.delete, character)


@npc.command(name="import", description="GM: load NPCs from a file")
@describe(file=SHEET_FILE)
async def _npc_import(interaction: Interaction, file: Attachment) -> None:
    await run(interaction, sheet_files.import_npcs, file)


@npc.command(name="export", description="GM: download the NPCs as CSV")
async def _npc_export(interaction: Interaction) -> None:
    await run(interaction, sheet_files.export_npcs)


COMMANDS = (sheet, npc)
