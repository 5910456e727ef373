"""Reading the log. Each member sees only what `viewer` lets through."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.engine.logbook import viewer
from bot.files.output import write_csv
from bot.replies import history as replies
from bot.store import rolls
from bot.wording.language import ENGLISH, N_, _, speaking
from bot.wording.reply import Reply

PAGE = 10


@command("history", N_("The last rolls here"), reads_only=True)
def history(ctx: Context) -> Reply:
    found = rolls.before(ctx.db, viewer(ctx), ctx.table.last_roll + 1, PAGE + 1)
    return replies.page(found[:PAGE], has_newer=False, has_older=len(found) > PAGE)


@button("older", reads_only=True)
def older(ctx: Context, number: int) -> Reply:
    found = rolls.before(ctx.db, viewer(ctx), number, PAGE + 1)
    return replace(replies.page(found[:PAGE], has_newer=True, has_older=len(found) > PAGE), replaces=True)


@button("newer", reads_only=True)
def newer(ctx: Context, number: int) -> Reply:
    found = rolls.after(ctx.db, viewer(ctx), number, PAGE + 1)
    page = (
        replies.page(found[PAGE - 1 :: -1], has_newer=True, has_older=True)
        if len(found) > PAGE
        else history(ctx)
    )
    return replace(page, replaces=True)


@button("export", reads_only=True)
def export(ctx: Context) -> Reply:
    with speaking(ENGLISH):  # scripts read it
        file = write_csv("history", replies.COLUMNS, map(replies.csv_row, rolls.visible(ctx.db, viewer(ctx))))
    return Reply(_("Every roll here that you can see."), file=file, private=True)
