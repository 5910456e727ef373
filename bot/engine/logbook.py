"""Writing to the log, and finding a roll again from its button."""

from typing import Any

from bot.engine.context import Context
from bot.records import AnyRoll, Character, LoggedRoll, R
from bot.store import rolls
from bot.wording.refusals import STALE, Refusal
from rules import limits
from rules.words import tidy


def record(
    ctx: Context, result: R, actor: Character | None, opponent: Character | None = None, **more: Any
) -> LoggedRoll[R]:
    """Log a roll under the next number. `more` sets any other fields."""
    roller_name = tidy(ctx.member.name)[: limits.NAME_LENGTH]
    fields: dict[str, Any] = {
        "number": next(ctx.roll_numbers),
        "at": ctx.now,
        "name": actor.name if actor else roller_name,
        "owner_id": actor.owner_id if actor else ctx.member.id,
        "roller_id": ctx.member.id,
        "roller_name": roller_name,
        "table_die": ctx.table.die,
        "private_thread_id": ctx.place.private_thread_id,
    }
    if opponent:
        fields |= {
            "opponent_id": opponent.id,
            "opponent_owner_id": opponent.owner_id,
            "opponent_name": opponent.name,
        }
    logged = LoggedRoll(result=result, **fields | more)
    rolls.add(ctx.db, ctx.table_id, [logged])
    return logged


def load_roll(ctx: Context, number: int, at: int) -> AnyRoll:
    logged = rolls.by_number(ctx.db, ctx.table_id, number)
    if logged is None or logged.at != at:
        raise Refusal(f"{STALE} Its roll is gone.")
    return logged


def viewer(ctx: Context) -> rolls.Viewer:
    return rolls.Viewer(ctx.table_id, ctx.member.id, ctx.is_gm, ctx.place.private_thread_id)
