"""The Cancel button of every private question."""

from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import button
from bot.wording.language import _
from bot.wording.reply import Reply


@button("cancel")
def cancel(ctx: Context, key: int) -> Reply:
    prompts.close(ctx, key)
    return prompts.answered(_("Cancelled. Nothing was changed."))
