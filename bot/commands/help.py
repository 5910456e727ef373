"""`/help`."""

from bot.commands.context import Context, read_only
from bot.replies.help import HELP
from bot.replies.reply import Reply


@read_only
def show(ctx: Context) -> Reply:
    return HELP
