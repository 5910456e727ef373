"""The commands as the terminal lists them. A test holds this list to Discord's."""

from collections.abc import Callable
from typing import Any

from bot.commands import help
from bot.commands.calls import posting as calls
from bot.commands.characters import edits as sheet_edits
from bot.commands.characters import files as sheet_files
from bot.commands.characters import npcs, sheets
from bot.commands.fights import hit_points, turns
from bot.commands.log import amendments, history, luck
from bot.commands.rolls import attacks as two_d10
from bot.commands.rolls import dice, odds
from bot.commands.rolls import trials as ventura
from bot.commands.tables import data as table_data
from bot.commands.tables import settings as tables

COMMANDS: dict[str, Callable[..., Any]] = {
    "trial": ventura.trial,
    "clash": ventura.clash,
    "call": calls.call,
    "attack": two_d10.attack,
    "cast": two_d10.cast,
    "hp": hit_points.hp,
    "odds": odds.odds,
    "roll": dice.roll,
    "history": history.history,
    "amend": amendments.amend,
    "luck": luck.luck,
    "forget": table_data.forget,
    "help": help.show,
    "sheet set": sheets.set_scores,
    "sheet new": sheets.new,
    "sheet show": sheets.show,
    "sheet edit": sheet_edits.edit,
    "sheet unset": sheet_edits.unset,
    "sheet use": sheets.use,
    "sheet rename": sheets.rename,
    "sheet delete": sheets.delete,
    "sheet die": sheets.set_die,
    "sheet import": sheet_files.import_sheets,
    "sheet export": sheet_files.export_sheet,
    "npc set": npcs.set_scores,
    "npc list": npcs.list_all,
    "npc show": npcs.show,
    "npc copy": npcs.copy,
    "npc delete": npcs.delete,
    "npc import": sheet_files.import_npcs,
    "npc export": sheet_files.export_npcs,
    "table die": tables.set_die,
    "table server-die": tables.set_server_die,
    "table show": tables.show,
    "table gm": tables.name_gm,
    "table dismiss": tables.dismiss_gm,
    "table beat": tables.set_beat,
    "table matrix": tables.load_matrix,
    "table export": table_data.export,
    "table import": table_data.import_table,
    "table erase": table_data.erase,
    "turns start": turns.start,
    "turns add": turns.add,
    "turns remove": turns.remove,
    "turns end": turns.end,
    "roll this call": ventura.roll_this_call,
}
