"""`/help`."""

from bot.engine.context import Context, read_only
from bot.replies.help import HELP
from bot.wording.reply import Reply


@read_only
def show(ctx: Context) -> Reply:
    return HELP
