"""Edits messages that are already posted. Many commands may edit one, and reach Discord in any order."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace

from bot.wording.reply import Reply

Send = Callable[[Reply], Awaitable[object]]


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

    def at_a_press(self, message_id: int, reply: Reply, send: Send) -> Coroutine[None, None, None]:
        """Sends an edit at once, since the press must be answered."""
        return self._send(message_id, self._note(message_id, reply), reply, send)

    def in_turn(self, message_id: int, reply: Reply, send: Send) -> Coroutine[None, None, None]:
        """Sends an edit, giving way to one that is already on its way."""
        message = self._note(message_id, reply)
        return self._send(message_id, message, None if message.crossed else reply, send)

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
