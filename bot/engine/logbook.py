"""Writing to the log, and finding a roll again from its button."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.engine import roster
from bot.engine.context import Context
from bot.games import game_of
from bot.records import AnyRoll, Audience, Character, LoggedRoll, PartyCall, R, Target, copy_with, parts_of
from bot.replies import results, wounds
from bot.store import characters, rolls
from bot.store.roll_rows import to_row
from bot.wording.language import _
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply
from rules import Dice, limits
from rules.words import tidy

T = TypeVar("T")


def require_few(verdicts: int) -> None:
    if verdicts > limits.LISTED:
        raise Refusal(
            _(
                "That would be {verdicts} verdicts, and a message holds at most {limit}.",
                verdicts=verdicts,
                limit=limits.LISTED,
            )
        )


def record_each(
    ctx: Context,
    pairs: Iterable[tuple[Character | None, Character | None, T]],
    roll: Callable[[Sequence[T], Dice], Sequence[R]],
    note: str,
    secret: bool,
) -> list[LoggedRoll[R]]:
    """Log one roll for each actor, judged against all of their opponents. A pair ends in its test."""
    by_actor: dict[int | None, list[tuple[Character | None, Character | None, T]]] = {}
    for pair in pairs:
        by_actor.setdefault(pair[0].id if pair[0] else None, []).append(pair)
    logged = []
    for own in by_actor.values():
        results = roll([test for _actor, _opponent, test in own], ctx.dice)
        targets = [
            Target(result=result, id=who.id, owner_id=who.owner_id, name=who.name)
            if who
            else Target(result=result)
            for (_actor, who, _test), result in zip(own, results, strict=True)
        ]
        logged.append(record(ctx, own[0][0], targets, note, secret))
    return logged


def record(
    ctx: Context,
    actor: Character | None,
    targets: Sequence[Target[R]],
    note: str,
    secret: bool = False,
    party_call: PartyCall | None = None,
) -> LoggedRoll[R]:
    """Log a roll under the next number."""
    fighting = _fighting_with(ctx, actor, targets)
    logged = LoggedRoll(
        number=next(ctx.roll_numbers),
        at=ctx.now,
        name=actor.name if actor else _roller_name(ctx),
        owner_id=actor.owner_id if actor else ctx.member.id,
        roller_id=ctx.member.id,
        roller_name=_roller_name(ctx),
        character_id=actor.id if actor else None,
        targets=tuple(
            copy_with(each, position=position, in_fight=each.id in fighting)
            for position, each in enumerate(targets)
        ),
        audience=Audience(secret, bool(party_call and party_call.hidden), ctx.private_place_id),
        note=note,
        table_die=party_call.table_die if party_call else ctx.table.die,
        call_id=party_call.id if party_call else None,
    )
    rolls.add(ctx.db, ctx.table_id, map(to_row, logged.parts))
    return logged


def _fighting_with(ctx: Context, actor: Character | None, targets: Sequence[Target[R]]) -> tuple[int, ...]:
    matters = game_of(targets[0].result).needs_fight and any(each.id for each in targets)
    order = ctx.turn_order() if matters else None
    return order.character_ids if order and actor and actor.id in order.character_ids else ()


def record_repeat(ctx: Context, tie: LoggedRoll[R], targets: Sequence[Target[R]]) -> LoggedRoll[R]:
    """Log a tie's repeat, which has the same sides, note and audience."""
    logged = copy_with(
        tie,
        number=next(ctx.roll_numbers),
        at=ctx.now,
        roller_id=ctx.member.id,
        roller_name=_roller_name(ctx),
        targets=tuple(targets),
        repeats=tie.number,
    )
    rolls.add(ctx.db, ctx.table_id, map(to_row, logged.parts))
    return logged


def save(ctx: Context, logged: LoggedRoll[R], target: Target[R]) -> LoggedRoll[R]:
    """Save a change to one part of a roll."""
    logged = copy_with(logged, targets=(target,))
    rolls.save(ctx.db, ctx.table_id, logged)
    return logged


def _roller_name(ctx: Context) -> str:
    return tidy(ctx.member.name)[: limits.NAME_LENGTH]


def load_rolls(ctx: Context, first: int, last: int, at: int) -> list[AnyRoll]:
    """Those of the message that a button is on."""
    found = [logged for logged in rolls.between(ctx.db, ctx.table_id, first, last) if logged.at == at]
    if not found:
        raise stale(_("Its roll is gone."))
    return found


def shown(ctx: Context, logged: Sequence[AnyRoll]) -> Reply:
    """One message for these rolls, with the buttons that they now call for."""
    return results.reply(logged, woundable(ctx, parts_of(logged)))


def woundable(ctx: Context, parts: Iterable[AnyRoll]) -> set[int]:
    ids = {blow.victim_id for blow in wounds.blows(parts) if blow.victim_id is not None}
    return {id for id, each in characters.by_ids(ctx.db, ctx.table_id, ids).items() if roster.has_hp(each)}


def viewer(ctx: Context) -> rolls.Viewer:
    return rolls.Viewer(ctx.table_id, ctx.member.id, ctx.is_gm, (ctx.place.id, ctx.table.pointer.id))
