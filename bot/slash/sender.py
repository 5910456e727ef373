"""Carries out an answer: its messages in order, and beside them its edits of earlier ones."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace

from bot.engine.requests import Request
from bot.records import Address
from bot.slash import payloads
from bot.slash.edits import Edits
from bot.slash.exchange import Exchange
from bot.slash.worker import Worker
from bot.table import live
from bot.wording.reply import Answer, Form, Reply


class Sender:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._edits = Edits()

    async def send(self, exchange: Exchange, answer: Answer | None) -> None:
        if isinstance(answer, Form):
            await exchange.show_form(answer)
        elif answer:
            replies = answer.with_followers
            sending, editing = self._in_order(exchange, replies), self._edits_of(exchange, replies)
            await (asyncio.gather(sending, *editing) if editing else sending)

    def _in_order(self, exchange: Exchange, replies: list[Reply]) -> Coroutine[None, None, None]:
        """Sends replies in order.

        Starts the first at once, so that a message's edits keep their commits' order.
        """
        first = self._start(exchange, replies[0])

        async def send() -> None:
            await first
            for reply in replies[1:]:
                await self._start(exchange, reply)

        return send()

    def _start(self, exchange: Exchange, reply: Reply) -> Coroutine[None, None, None]:
        if reply.replaces and (pressed := exchange.interaction.message):
            return self._edits.at_a_press(pressed.id, reply, exchange.send)
        return self._post(exchange, reply)

    async def _post(self, exchange: Exchange, reply: Reply) -> None:
        interaction, message_id = exchange.interaction, await exchange.post(reply)
        if reply.subject is not None and message_id:
            options = {"shown": reply, "address": Address(interaction.channel_id or 0, message_id)}
            noted = await self._worker.run(
                Request(payloads.member(interaction), payloads.place(interaction), live.POSTED, options)
            )
            await asyncio.gather(*self._edits_of(exchange, [replace(noted, supersedes=reply.supersedes)]))

    def _edits_of(self, exchange: Exchange, replies: list[Reply]) -> list[Coroutine[None, None, None]]:
        client, pressed = exchange.interaction.client, exchange.interaction.message
        return [
            self._edits.through_channel(client, edit)
            for reply in replies
            for edit in reply.edits
            if not (reply.supersedes and pressed and edit.address.message_id == pressed.id)
        ]
