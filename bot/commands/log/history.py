"""Reading the log. Each member sees only what `viewer` lets through."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.engine.jobs import Job
from bot.engine.logbook import viewer
from bot.files.output import write_csv
from bot.replies import history as replies
from bot.store import rolls
from bot.wording.language import ENGLISH, N_, _, speaking
from bot.wording.reply import Reply

PAGE = 10


@command("history", N_("The last rolls here"), reads_only=True)
def history(ctx: Context) -> Reply:
    return _page(ctx, below=ctx.table.last_roll + 1, has_newer=False)


@button("older", reads_only=True)
def older(ctx: Context, number: int) -> Reply:
    return replace(_page(ctx, below=number, has_newer=True), replaces=True)


@button("newer", reads_only=True)
def newer(ctx: Context, number: int) -> Reply:
    beyond = list(rolls.after(ctx.db, viewer(ctx), number, PAGE + 1))[PAGE:]
    return older(ctx, beyond[0].number) if beyond else replace(history(ctx), replaces=True)


def _page(ctx: Context, below: int, has_newer: bool) -> Reply:
    found = list(rolls.before(ctx.db, viewer(ctx), below, PAGE + 1))
    return replies.page(found[:PAGE], has_newer, has_older=len(found) > PAGE)


@button("export", reads_only=True)
def export(job: Job) -> Reply:
    with job.reading() as ctx, speaking(ENGLISH):  # scripts read it
        file = write_csv(
            "history",
            replies.COLUMNS,
            (
                replies.csv_row(part)
                for logged in rolls.after(ctx.db, viewer(ctx), -1)
                for part in logged.parts
            ),
        )
    return Reply(_("Every roll here that you can see."), file=file, private=True)
