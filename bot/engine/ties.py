"""A tied clash is repeated or accepted by either side or the GM, and never by itself."""

from bot.engine import logbook
from bot.engine.context import Context
from bot.records import Settled, VenturaRoll, copy_with
from bot.wording.language import N_

NOT_A_SIDE = N_("Only the two sides of a clash and the GM can settle its tie.")


def may_settle(ctx: Context, tie: VenturaRoll) -> bool:
    sides = (tie.roller_id,) if tie.audience.secret else (tie.owner_id, tie.target.owner_id)
    return (ctx.member.id in sides and not tie.audience.hidden) or ctx.is_gm


def settle(ctx: Context, tie: VenturaRoll, how: Settled) -> VenturaRoll:
    return logbook.save(ctx, tie, copy_with(tie.target, settled=how))


def roll_again(ctx: Context, tie: VenturaRoll) -> tuple[VenturaRoll, VenturaRoll]:
    """The tie as settled, and the new roll, which has the same numbers and die."""
    again = logbook.record_repeat(ctx, tie, tie.target.current.challenge.roll(ctx.dice))
    return settle(ctx, tie, Settled.REPEATED), again
