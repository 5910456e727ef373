"""The commands as Discord lists them. Each hands its options to a function in `bot.commands`.

What follows a command's name is one option, `what`, since Discord's client never splits typed text.
"""

from bot.slash.declarations import rolls, sheets, tables

COMMANDS = (*rolls.COMMANDS, *sheets.COMMANDS, *tables.COMMANDS)
