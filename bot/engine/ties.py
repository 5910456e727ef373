"""A tied clash is repeated or accepted by either side or the GM, and never by itself."""

from bot.engine import logbook
from bot.engine.context import Context
from bot.records import Settled, VenturaRoll
from bot.store import rolls

NOT_A_SIDE = "Only the two sides of a clash and the GM can settle its tie."


_KEPT = (
    "name",
    "owner_id",
    "opponent_id",
    "opponent_owner_id",
    "opponent_name",
    "note",
    "table_die",
    "secret",
    "hidden",
    "private_thread_id",
    "call_id",
)


def may_settle(ctx: Context, tie: VenturaRoll) -> bool:
    sides = (tie.roller_id,) if tie.secret else (tie.owner_id, tie.opponent_owner_id)
    return (ctx.member.id in sides and not tie.hidden) or ctx.is_gm


def settle(ctx: Context, tie: VenturaRoll, how: Settled) -> VenturaRoll:
    tie = tie.but(settled=how)
    rolls.save(ctx.db, ctx.table_id, tie)
    return tie


def roll_again(ctx: Context, tie: VenturaRoll) -> tuple[VenturaRoll, VenturaRoll]:
    """The tie as settled, and the new roll, which has the same numbers and die."""
    kept = {field: getattr(tie, field) for field in _KEPT}
    again = logbook.record(ctx, tie.current.challenge.roll(ctx.dice), None, repeats=tie.number, **kept)
    return settle(ctx, tie, Settled.REPEATED), again
