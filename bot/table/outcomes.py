"""Finds who failed and who passed in the last call here, and by how much."""

from bot.engine.context import Context
from bot.records import parts_of
from bot.store import party_calls
from bot.table import open_calls, visibility
from rules.ventura import Outcome


def last_margins(ctx: Context) -> dict[int, tuple[Outcome, int]]:
    """Gives each character's worst result in it. To a player, a hidden call is none."""
    party_call = party_calls.last(ctx.db, ctx.table_id, visibility.viewer(ctx).place_ids, ctx.is_gm)
    rolled = open_calls.rolled_in(ctx, party_call) if party_call else {}
    found = {}
    for parts in rolled.values():
        results = [part.target.current for part in parts_of(parts) if not part.target.void]
        if results and parts[0].character_id is not None:
            worst = min(results, key=lambda result: result.margin)
            found[parts[0].character_id] = worst.outcome, worst.margin
    return found
