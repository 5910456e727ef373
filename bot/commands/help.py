"""`/help`."""

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.replies.help import page
from bot.wording.language import N_
from bot.wording.reply import Reply


@command("help", N_("Lines to copy"), reads_only=True)
def show(ctx: Context) -> Reply:
    return page()
