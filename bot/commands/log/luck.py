"""Whether the dice here have been fair."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.engine.logbook import viewer
from bot.records import AnyRoll
from bot.replies import luck as replies
from bot.store import rolls
from bot.wording.reply import Reply
from rules import limits, two_d10, ventura

LUCK_SAMPLE = 10_000


@command("luck", "Check whether the dice here have been fair", reads_only=True)
def luck(ctx: Context) -> Reply:
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    counted = 0
    for logged in rolls.latest(ctx.db, viewer(ctx), LUCK_SAMPLE):
        counted += 1
        for sides, faces in _throws(logged):
            if 2 <= sides <= limits.LARGEST_DIE and faces:
                seen[sides].update(faces)
    return replies.report(
        {sides: [faces[face] for face in range(1, sides + 1)] for sides, faces in seen.items()}, counted
    )


def _throws(logged: AnyRoll) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Every die counts, even in a void roll or when dropped: leaving some out would bias the sample."""
    result = logged.target.result
    if isinstance(result, ventura.Result):
        yield result.roll.die, result.roll.faces
    elif isinstance(result, two_d10.Result):
        yield two_d10.DIE, result.faces
    else:
        yield from ((throw.sides, throw.faces) for throw in result.throws)
