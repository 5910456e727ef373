"""Reading the log. Each member sees only what `viewer` lets through."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from bot.engine.context import Context, read_only
from bot.engine.logbook import viewer
from bot.files.output import write_csv
from bot.records import AnyRoll
from bot.replies import history as replies
from bot.replies import luck as luck_replies
from bot.store import rolls
from bot.wording.reply import Reply
from rules import limits, two_d10, ventura

PAGE = 10
LUCK_SAMPLE = 10_000


@read_only
def history(ctx: Context) -> Reply:
    found = rolls.before(ctx.db, viewer(ctx), ctx.table.last_roll + 1, PAGE + 1)
    return replies.page(found[:PAGE], has_newer=False, has_older=len(found) > PAGE)


@read_only
def older(ctx: Context, number: int) -> Reply:
    found = rolls.before(ctx.db, viewer(ctx), number, PAGE + 1)
    return replace(replies.page(found[:PAGE], has_newer=True, has_older=len(found) > PAGE), replaces=True)


@read_only
def newer(ctx: Context, number: int) -> Reply:
    found = rolls.after(ctx.db, viewer(ctx), number, PAGE + 1)
    page = (
        replies.page(found[PAGE - 1 :: -1], has_newer=True, has_older=True)
        if len(found) > PAGE
        else history(ctx)
    )
    return replace(page, replaces=True)


@read_only
def export(ctx: Context) -> Reply:
    file = write_csv("history", replies.COLUMNS, map(replies.csv_row, rolls.visible(ctx.db, viewer(ctx))))
    return Reply("Every roll here that you can see.", file=file, private=True)


@read_only
def luck(ctx: Context) -> Reply:
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    counted = 0
    for logged in rolls.latest(ctx.db, viewer(ctx), LUCK_SAMPLE):
        counted += 1
        for sides, faces in _throws(logged):
            if 2 <= sides <= limits.LARGEST_DIE and faces:
                seen[sides].update(faces)
    return luck_replies.report(
        {sides: [faces[face] for face in range(1, sides + 1)] for sides, faces in seen.items()}, counted
    )


def _throws(logged: AnyRoll) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Every die counts, even in a void roll or when dropped: leaving some out would bias the sample."""
    result = logged.result
    if isinstance(result, ventura.Result):
        yield result.roll.die, result.roll.faces
    elif isinstance(result, two_d10.Result):
        yield two_d10.DIE, result.faces
    else:
        yield from ((throw.sides, throw.faces) for throw in result.throws)
