"""Gives the names and descriptions that Discord shows to a client in another language."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.wording.language import (
    command_name,
    language_for,
    option_name,
    speaking,
    translated,
    translated_codes,
)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale.value.partition("-")[0] not in translated_codes():
            return None
        with speaking(language_for(locale.value, locale.value)):
            if context.location is Location.parameter_name:
                return option_name(string.message)
            if context.location is Location.command_name or context.location is Location.group_name:
                name = command_name(context.data.qualified_name)
                return name if isinstance(context.data, app_commands.ContextMenu) else name.split()[-1]
            return translated(string.message)
