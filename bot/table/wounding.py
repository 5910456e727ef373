"""Applies a roll's damage and stakes, and takes them back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine.context import Context
from bot.records import MOST_COUNTED, Character, Paid, Target, Wound, copy_with
from bot.records.changes import EffectStep, Score
from bot.replies.wounds import Blow, owed
from bot.table import journal, logbook, paying, roster, steps
from bot.wording.language import _
from bot.wording.refusals import Refusal
from rules import limits


class Settled(NamedTuple):
    blow: Blow  # as it was
    before: Character
    after: Character


def can_take(victim: Character, blow: Blow) -> bool:
    return paying.can_pay(victim, blow.stakes) if blow.stakes else roster.has_hp(victim)


def settle(ctx: Context, due: Sequence[Blow], presses: int) -> list[Settled]:
    """Applies those that are not applied, and undoes those that are. The caller has checked the right to."""
    stamp, done = min(presses + 1, MOST_COUNTED - 1), []
    totals = paying.roll_dice(
        ctx, (each for blow in due for each in blow.stakes), due[0].part.audience.is_private
    )
    targets = {blow.place: blow.part.target for blow in due}  # one part may have both damage and stakes
    for blow in due:
        victim = roster.by_id(ctx, blow.victim_id or 0)  # anew, since it may be wounded twice
        first, target = len(ctx.journal.rows), targets[blow.place]
        if not blow.stakes:
            after, wound = _unwound(victim, target.wound) if blow.is_applied else _wound(victim, blow)
            paying.save_hp(ctx, after, is_by_amount=True)
            target = copy_with(target, wound=copy_with(wound, presses=stamp))
        else:
            after, paid = (
                _take_back(ctx, victim, target) if blow.is_applied else _pay(ctx, victim, blow, totals)
            )
            target = copy_with(target, paid=copy_with(paid, presses=stamp))
        journal.mark_caused(ctx, first, blow.part, None if blow.is_applied else stamp)
        targets[blow.place] = logbook.save(ctx, blow.part, target).target
        done.append(Settled(blow, victim, after))
    ctx.journal.offers_undo = False
    return done


def _wound(victim: Character, blow: Blow) -> tuple[Character, Wound]:
    before = paying.current_hp(victim)
    lacking = max((victim.full_hp or 0) - before, 0)
    after = victim.healed(min(blow.damage, lacking)) if blow.heals else victim.wounded(blow.damage)
    left = paying.current_hp(after)
    return after, Wound(True, abs(before - left), 0, blow.damage, left, blow.on_actor, blow.heals)


def _unwound(victim: Character, wound: Wound) -> tuple[Character, Wound]:
    paying.current_hp(victim)  # refuses a sheet without hit points
    if wound.heals:
        return victim.wounded(wound.hp_taken), Wound()
    return victim.healed(wound.hp_taken, known=wound.hp_before), Wound()


def _pay(ctx: Context, victim: Character, blow: Blow, totals: dict[str, int]) -> tuple[Character, Paid]:
    first, stakes = len(ctx.journal.rows), tuple(each.worked_out(totals=totals) for each in blow.stakes)
    after = paying.pay(ctx, victim, stakes)
    made = (step for row in ctx.journal.rows[first:] for step in row.steps)
    kept = tuple(each for each in made if isinstance(each, Score | EffectStep))
    return after, Paid(stakes, owed(blow.part.target), kept, after.sheet.hit_points)


def _take_back(ctx: Context, victim: Character, target: Target[Any]) -> tuple[Character, Paid]:
    after, made = victim, target.paid.steps
    try:
        for step in reversed(made):
            after = steps.taken_back(after, step)
    except steps.Moved:
        raise Refusal(
            _("{name}'s sheet has changed since, so nothing was undone.", name=victim.name)
        ) from None
    if len(after.live_effects) > limits.EFFECTS:
        raise roster.too_many_effects(after)
    roster.save(ctx, after, [each.entry for each in made if isinstance(each, Score) and each.is_by_amount])
    return after, Paid()
