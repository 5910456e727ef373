"""Writing to the log, and finding a roll again from its button."""

from bot.engine.context import Context
from bot.records import AnyRoll, Audience, Character, LoggedRoll, PartyCall, R, Target, copy_with
from bot.store import rolls
from bot.store.roll_rows import to_row
from bot.wording.language import _
from bot.wording.refusals import stale
from rules import limits
from rules.words import tidy


def against(opponent: Character | None, result: R) -> Target[R]:
    if opponent is None:
        return Target(result=result)
    return Target(result=result, id=opponent.id, owner_id=opponent.owner_id, name=opponent.name)


def record(
    ctx: Context,
    actor: Character | None,
    target: Target[R],
    note: str,
    secret: bool = False,
    party_call: PartyCall | None = None,
) -> LoggedRoll[R]:
    """Log a roll under the next number."""
    logged = LoggedRoll(
        number=next(ctx.roll_numbers),
        at=ctx.now,
        name=actor.name if actor else _roller_name(ctx),
        owner_id=actor.owner_id if actor else ctx.member.id,
        roller_id=ctx.member.id,
        roller_name=_roller_name(ctx),
        targets=(target,),
        audience=Audience(secret, bool(party_call and party_call.hidden), ctx.place.private_thread_id),
        note=note,
        table_die=party_call.table_die if party_call else ctx.table.die,
        call_id=party_call.id if party_call else None,
    )
    rolls.add(ctx.db, ctx.table_id, [to_row(logged)])
    return logged


def record_repeat(ctx: Context, tie: LoggedRoll[R], result: R) -> LoggedRoll[R]:
    """Log a tie's repeat, which has the same sides, note and audience."""
    logged = copy_with(
        tie,
        number=next(ctx.roll_numbers),
        at=ctx.now,
        roller_id=ctx.member.id,
        roller_name=_roller_name(ctx),
        targets=(copy_with(tie.target, result=result, amended=None),),
        repeats=tie.number,
    )
    rolls.add(ctx.db, ctx.table_id, [to_row(logged)])
    return logged


def save(ctx: Context, logged: LoggedRoll[R], target: Target[R]) -> LoggedRoll[R]:
    """Save a change to a roll's target."""
    logged = copy_with(logged, targets=(target,))
    rolls.save(ctx.db, ctx.table_id, logged)
    return logged


def _roller_name(ctx: Context) -> str:
    return tidy(ctx.member.name)[: limits.NAME_LENGTH]


def load_roll(ctx: Context, number: int, at: int) -> AnyRoll:
    logged = rolls.by_number(ctx.db, ctx.table_id, number)
    if logged is None or logged.at != at:
        raise stale(_("Its roll is gone."))
    return logged


def viewer(ctx: Context) -> rolls.Viewer:
    return rolls.Viewer(ctx.table_id, ctx.member.id, ctx.is_gm, ctx.place.private_thread_id)
