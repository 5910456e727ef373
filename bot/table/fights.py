"""Finds the fights that are being played where a request was made."""

from bot.engine.context import Context
from bot.records import TurnOrder
from bot.store import fights


def turn_orders(ctx: Context) -> list[TurnOrder]:
    """Lists this place's fight, and then its channel's, whose tracker a thread may still show."""
    return fights.in_places(ctx.db, ctx.table_id, ctx.place_ids)


def turn_order(ctx: Context) -> TurnOrder | None:
    return next(iter(turn_orders(ctx)), None)
