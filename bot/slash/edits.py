"""Edits messages that are already posted. Many commands may edit one, and reach Discord in any order."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot.slash.messages import laid_out
from bot.wording.reply import Edit, Reply

log = logging.getLogger(__name__)
Send = Callable[[Reply], Awaitable[object]]
# Discord bans an address that is refused 10,000 times in ten minutes.
_MOST_REFUSED, _REFUSED_SECONDS = 500, 600


@dataclass
class _Message:
    newest: Reply
    in_flight: int = 0
    crossed: bool = False


class Edits:
    """Keeps each message at its newest edit. If edits crossed, the last to finish sends the newest again.

    Call its methods in the order of the commits, with no wait in between. Their results may be awaited later.
    """

    def __init__(self) -> None:
        self._messages: dict[int, _Message] = {}
        self._refusals = app_commands.Cooldown(_MOST_REFUSED, _REFUSED_SECONDS)

    def at_a_press(self, message_id: int, reply: Reply, send: Send) -> Coroutine[None, None, None]:
        """Sends an edit at once, since the press must be answered."""
        return self._send(message_id, self._note(message_id, reply), reply, send)

    def through_channel(self, client: discord.Client, edit: Edit) -> Coroutine[None, None, None]:
        """Sends an edit through the channel, giving way to one that is already on its way.

        This needs View Channel, so it may be refused.
        """
        id = edit.address.message_id
        send = partial(
            self._change, client.get_partial_messageable(edit.address.channel_id).get_partial_message(id)
        )
        if edit.reply is None:
            return send(None)
        message = self._note(id, edit.reply)
        return self._send(id, message, None if message.crossed else edit.reply, send)

    def _note(self, message_id: int, reply: Reply) -> _Message:
        message = self._messages.setdefault(message_id, _Message(reply))
        message.newest = reply
        message.crossed = message.in_flight > 0
        message.in_flight += 1
        return message

    async def _send(self, message_id: int, message: _Message, reply: Reply | None, send: Send) -> None:
        try:
            if reply:
                await send(reply)
            while message.in_flight == 1 and message.crossed:
                message.crossed = False
                await send(replace(message.newest, gist="", replaces=True))
        finally:
            message.in_flight -= 1
            if not message.in_flight:
                del self._messages[message_id]

    async def _change(self, message: discord.PartialMessage, reply: Reply | None) -> None:
        if not self._refusals.get_tokens():
            return
        try:
            await (message.edit(**(await laid_out(reply)).as_edit()) if reply else message.delete())
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.Forbidden):
                self._refusals.update_rate_limit()
            log.debug("Message %d is left as it was: %s", message.id, type(error).__name__)
