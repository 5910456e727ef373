"""The options that commands share, and the one way to run a command."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, describe

from bot.slash.responder import Responder
from rules import limits

T = TypeVar("T")
Line = Range[str, 1, limits.TEXT_LENGTH]
LongText = Range[str, 1, limits.SHEET_LENGTH]
Name = Range[str, 1, limits.NAME_LENGTH]
Who = discord.Member | discord.User | discord.Role
SECRET = "Show the roll to you alone"
DIE = "An even die from 4 to 100, or: default"
SHEET_FILE = "CSV, JSON or text"


def _responder(interaction: Interaction[Any]) -> Responder:
    responder: Responder = interaction.client.responder
    return responder


async def run(interaction: Interaction, function: Callable[..., Any], *options: object) -> None:
    await _responder(interaction).respond(interaction, function, *options)


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _responder(interaction).suggest(interaction, typed)


def with_character(description: str = "Another of your characters; for a GM, anyone") -> Callable[[T], T]:
    return lambda callback: app_commands.autocomplete(character=_suggest)(
        describe(character=description)(callback)
    )
