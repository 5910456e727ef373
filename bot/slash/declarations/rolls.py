"""The commands that stand alone, which are mostly rolls."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import command, describe

from bot.commands import help
from bot.commands.calls import posting as calls
from bot.commands.fights import hit_points
from bot.commands.log import amendments, history, luck
from bot.commands.rolls import attacks as two_d10
from bot.commands.rolls import dice, odds
from bot.commands.rolls import trials as ventura
from bot.commands.tables import data as table_data
from bot.slash.declarations.options import SECRET, Line, LongText, Name, run, with_character


@command(name="trial", description="Roll a Ventura trial")
@describe(what="agi 25, or: climbing difficulty 21", secret=SECRET)
@with_character()
async def _trial(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await run(interaction, ventura.trial, what, character, secret)


@command(name="clash", description="Roll a Ventura clash")
@describe(what="str 25, str vs opponent 24, or: str vs Ogre", secret=SECRET)
@with_character()
async def _clash(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await run(interaction, ventura.clash, what, character, secret)


@command(name="call", description="GM: call for a roll that players answer with one tap")
@describe(
    what="Trial on AGIlity against 25, then any @members",
    hidden="Keep the target and results from the players",
)
async def _call(interaction: Interaction, what: LongText, hidden: bool = False) -> None:
    await run(interaction, calls.call, what, hidden)


@command(name="attack", description="Attack in the 2d10 game")
@describe(what="Goblin with axe, or: 12 ar 3 dmg 8", secret=SECRET)
@with_character()
async def _attack(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await run(interaction, two_d10.attack, what, character, secret)


@command(name="cast", description="Cast a spell in the 2d10 game")
@describe(what="Shaman dmg 6, or: 11 st 5", secret=SECRET)
@with_character()
async def _cast(
    interaction: Interaction, what: Line, character: Name | None = None, secret: bool = False
) -> None:
    await run(interaction, two_d10.cast, what, character, secret)


@command(name="hp", description="Change or show hit points")
@describe(what="Mira -4, Mira +2, or: Mira =10")
async def _hp(interaction: Interaction, what: Line) -> None:
    await run(interaction, hit_points.hp, what)


@command(name="odds", description="Exact chances, with a chart")
@describe(what="agi 25, clash str 25, attack 12 ar 3 dmg 8, or: party agi 25")
@with_character()
async def _odds(interaction: Interaction, what: Line, character: Name | None = None) -> None:
    await run(interaction, odds.odds, what, character)


@command(name="roll", description="Roll ordinary dice")
@describe(what="3d6+2, 2d20kh1, 6x4d6dl1, d6!, or: ventura", secret=SECRET)
async def _roll(interaction: Interaction, what: Line, secret: bool = False) -> None:
    await run(interaction, dice.roll, what, secret)


@command(name="history", description="The last rolls here")
async def _history(interaction: Interaction) -> None:
    await run(interaction, history.history)


@command(name="amend", description="GM: judge a roll against a corrected number, or void it")
@describe(what="41 against 22, or: 41 void")
async def _amend(interaction: Interaction, what: Line) -> None:
    await run(interaction, amendments.amend, what)


@command(name="luck", description="Check whether the dice here have been fair")
async def _luck(interaction: Interaction) -> None:
    await run(interaction, luck.luck)


@command(name="forget", description="Erase everything stored about you")
async def _forget(interaction: Interaction) -> None:
    await run(interaction, table_data.forget)


@command(name="help", description="Lines to copy")
async def _help(interaction: Interaction) -> None:
    await run(interaction, help.show)


@app_commands.context_menu(name="Roll this call")
async def _roll_this_call(interaction: Interaction, message: discord.Message) -> None:
    await run(interaction, ventura.roll_this_call, message.content)


COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.ContextMenu, ...] = (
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
    _roll_this_call,
)
