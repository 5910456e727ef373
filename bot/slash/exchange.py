"""Answering one interaction: on time, to the right audience, and in plain words if all else fails."""

import asyncio
import logging

import discord

from bot.engine.runner import log_failure
from bot.slash import messages
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Form, Reply

log = logging.getLogger(__name__)
DEFER_AFTER_SECONDS = 1.5  # of Discord's three, leaving time for the trips there and back
_DEAD = (10062, 40060, 10015, 50027)  # too late, answered by another delivery, or an expired token
_SLOW_FORM = N_("I was too slow to open the form. Nothing was changed; please try again.")


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._is_thinking = False
        self._is_dead = False

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def show_form(self, form: Form) -> None:
        await self.stop_waiting()
        if self._deferring:  # a form can only be the first response
            await self.send(Refusal(_(_SLOW_FORM)).reply())
            return
        try:
            await self.interaction.response.send_modal(messages.modal(form))
        except Exception as error:
            self._note(error)

    async def send(self, reply: Reply) -> None:
        await self.stop_waiting()
        bare = Reply(reply.gist or reply.line, private=reply.private)
        for attempt in (reply, bare):
            if self._is_dead:
                return
            try:
                await self._deliver(attempt)
                return
            except Exception as error:
                self._note(error)

    async def _deliver(self, reply: Reply) -> None:
        interaction, response = self.interaction, self.interaction.response
        is_edit = reply.replaces and interaction.message is not None
        if not response.is_done():
            if is_edit:
                await response.edit_message(**messages.edited_message(reply))
            else:
                await response.send_message(**messages.new_message(reply))
        elif is_edit or (self._is_thinking and reply.private):
            await interaction.edit_original_response(**messages.edited_message(reply))
            self._is_thinking = False
        elif self._is_thinking:
            # Until the private placeholder is filled, a follow-up would fill it and stay private.
            await interaction.edit_original_response(content=_("Done."))
            self._is_thinking = False
            await interaction.followup.send(**messages.new_message(reply))
            try:
                await interaction.delete_original_response()
            except Exception as error:
                self._note(error)
        else:
            await interaction.followup.send(**messages.new_message(reply))

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        """Privately, since it is not yet known who may see the answer. For a button, nothing shows."""
        self._is_thinking = self.interaction.message is None
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=self._is_thinking)
        except Exception as error:
            self._note(error)

    def _note(self, error: Exception) -> None:
        if not isinstance(error, discord.HTTPException):
            log_failure(error)
            return
        self._is_dead = error.code in _DEAD
        log.warning(
            "Discord refused a reply to %d: status %d, code %d", self.interaction.id, error.status, error.code
        )
