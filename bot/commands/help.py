"""`/help`."""

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.replies.help import HELP
from bot.wording.reply import Reply


@command("help", "Lines to copy", reads_only=True)
def show(ctx: Context) -> Reply:
    return HELP
