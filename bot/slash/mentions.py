"""Turns a member, channel or custom emoji in typed text into words, since Discord sends each as an id."""

import re
from typing import Any

import discord

_TOKEN = re.compile(r"<(?P<mark>@[!&]?|#)(?P<id>\d{1,20})>|<a?(?P<emoji>:\w{1,32}:)\d{1,20}>")
_KINDS = {"@": "users", "@!": "users", "@&": "roles", "#": "channels"}


def in_words(text: str, interaction: discord.Interaction, keeps_members: bool) -> str:
    def words(token: re.Match[str]) -> str:
        if token["emoji"]:
            return token["emoji"]
        kind = _KINDS[token["mark"]]
        if keeps_members and kind != "channels":
            return token[0]
        # No longer than the id was, so that the text stays within its limit.
        return (token["mark"][0] + (_name(interaction, kind, token["id"]) or "…"))[: len(token[0])]

    return _TOKEN.sub(words, text) if "<" in text else text


def _name(interaction: discord.Interaction, kind: str, id: str) -> str | None:
    data: Any = interaction.data
    resolved, guild, user = data.get("resolved", {}), interaction.guild, interaction.user
    if found := resolved.get(kind, {}).get(id):
        nickname = resolved.get("members", {}).get(id, {}).get("nick")
        return str(nickname or found.get("global_name") or found.get("username") or found.get("name") or "")
    if kind == "users":
        return user.display_name if int(id) == user.id else None
    if kind == "roles":
        return role.name if guild and (role := guild.get_role(int(id))) else None
    channel = guild.get_channel(int(id)) if guild else None
    # The bot may know the name of a channel that this member cannot see.
    is_seen = channel and isinstance(user, discord.Member) and channel.permissions_for(user).view_channel
    return channel.name if channel and is_seen else None
