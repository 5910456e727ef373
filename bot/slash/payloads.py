"""What an interaction says, in the commands' own terms."""

import asyncio
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.files.upload import Upload
from bot.records import Holder, Member, Place
from bot.wording.language import _
from bot.wording.refusals import Refusal

_DOWNLOAD_SECONDS = 60


def plain(argument: object) -> object:
    """An option's value without Discord in it."""
    if isinstance(argument, discord.Attachment):
        return Upload(
            argument.filename, argument.size, partial(_download, argument, asyncio.get_running_loop())
        )
    if isinstance(argument, discord.Member | discord.User | discord.Role):
        return Holder(argument.id, isinstance(argument, discord.Role))
    return argument


def _download(attachment: discord.Attachment, loop: asyncio.AbstractEventLoop) -> bytes:
    """Called from a job's thread, once it has checked the member's right and the file's size."""
    downloading = asyncio.run_coroutine_threadsafe(attachment.read(), loop)
    try:
        return downloading.result(_DOWNLOAD_SECONDS)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        downloading.cancel()
        raise Refusal(_("I could not download that file. Attach it again.")) from None


def typed_in(component: dict[str, Any]) -> str:
    children = [*component.get("components", ()), *filter(None, [component.get("component")])]
    return (component.get("value") or "".join(component.get("values", ()))) + "".join(map(typed_in, children))


def member(interaction: discord.Interaction) -> Member:
    user, rights = interaction.user, interaction.permissions
    # `roles` is empty where the bot is only a member's own app. Everyone has the role with the server's id.
    role_ids = frozenset([*user._roles, user.guild.id]) if isinstance(user, discord.Member) else frozenset()
    is_admin = rights.administrator
    return Member(
        user.id,
        user.display_name,
        role_ids,
        is_admin or rights.manage_channels,
        is_admin or rights.manage_guild,
        interaction.locale.value,
    )


def place(interaction: discord.Interaction) -> Place:
    channel, server_id = interaction.channel, interaction.guild_id
    if isinstance(channel, discord.Thread):
        return Place(channel.parent_id, server_id, channel.id, channel.id if channel.is_private() else None)
    is_own_dm = server_id is None and not interaction.context.private_channel
    return Place(
        interaction.channel_id or 0, server_id, dm_member_id=interaction.user.id if is_own_dm else None
    )
