"""Many presses edit one message, and their edits may reach Discord in any order."""

from dataclasses import dataclass, replace

from bot.slash.exchange import Exchange
from bot.wording.reply import Reply


@dataclass
class _Message:
    newest: Reply
    in_flight: int = 0
    crossed: bool = False


class Edits:
    """Every press is answered at once. If edits crossed, the last to finish sends the newest one again."""

    def __init__(self) -> None:
        self._messages: dict[int, _Message] = {}

    async def send(self, exchange: Exchange, message_id: int, reply: Reply) -> None:
        """Must be called in the order of the commits, with no wait in between."""
        message = self._messages.setdefault(message_id, _Message(reply))
        message.newest = reply
        message.crossed = message.in_flight > 0
        message.in_flight += 1
        try:
            await exchange.send(reply)
            while message.in_flight == 1 and message.crossed:
                message.crossed = False
                await exchange.send(replace(message.newest, gist=""))
        finally:
            message.in_flight -= 1
            if not message.in_flight:
                del self._messages[message_id]
