"""Apply and Undo. One press serves every wound in the message whose target the presser controls."""

from dataclasses import replace

from bot.commands.fights import _points as points
from bot.engine import logbook, roster
from bot.engine.context import Context
from bot.engine.declarations import button
from bot.records import MOST_COUNTED, AnyRoll, Wound, copy_with, parts_of
from bot.replies import hit_points, results
from bot.store import characters
from bot.wording.language import _
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply, public_then_private


@button("apply")
def apply(ctx: Context, number: int, at: int, presses: int) -> Reply:
    return apply_each(ctx, number, number, at, presses)


@button("undo")
def undo(ctx: Context, number: int, at: int, presses: int) -> Reply:
    return undo_each(ctx, number, number, at, presses)


@button("apply-each")
def apply_each(ctx: Context, first: int, last: int, at: int, presses: int) -> Reply:
    return _press(ctx, first, last, at, presses, applies=True)


@button("undo-each")
def undo_each(ctx: Context, first: int, last: int, at: int, presses: int) -> Reply:
    return _press(ctx, first, last, at, presses, applies=False)


def _press(ctx: Context, first: int, last: int, at: int, presses: int, applies: bool) -> Reply:
    parts, said = parts_of(logbook.load_rolls(ctx, first, last, at)), []
    stamp = min(max(presses, *(part.target.wound.presses for part in parts)) + 1, MOST_COUNTED - 1)
    for part in _due(ctx, parts, presses, applies):
        target = roster.load_character(ctx, part.target.id or 0)  # anew, since it may be wounded twice
        before = points.current(target)
        left = (
            points.after_wound(target, results.damage(part))
            if applies
            else points.after_healing(target, part.target.wound.hp_taken)
        )
        taken, line = (before - left) * applies, hit_points.line(target.name, left, before)
        points.set_to(ctx, target, left)
        logbook.save(ctx, part, copy_with(part.target, wound=Wound(applies, taken, stamp)))
        said.append((line, target.is_npc or part.audience.is_private))
    shown = logbook.shown(ctx, logbook.load_rolls(ctx, first, last, at))
    return replace(shown, replaces=True, then=public_then_private(said))


def _due(ctx: Context, parts: list[AnyRoll], presses: int, applies: bool) -> list[AnyRoll]:
    """The wounds that this press acts on. If there are none, the refusal gives the first reason."""
    targets = {part.target.id: characters.by_id(ctx.db, ctx.table_id, part.target.id) for part in parts}
    own = {id: target for id, target in targets.items() if (ctx.controls(target) if target else ctx.is_gm)}
    if not (parts := [part for part in parts if part.target.id in own]):
        raise Refusal(_("Only the GM and the target's owner can apply or undo a wound."))
    if not (parts := [part for part in parts if own[part.target.id]]):
        raise stale(_("Its target is gone."))
    if not (wounds := [part for part in parts if results.damage(part) or part.target.wound.applied]):
        raise stale(_("The roll deals no damage to anyone of yours."))
    due = [
        part
        for part in wounds
        if part.target.wound.presses <= presses and part.target.wound.applied is not applies
    ]
    if not due:
        is_applied = wounds[0].target.wound.applied
        raise Refusal(
            _("That damage is already applied.") if is_applied else _("That damage is already undone.")
        )
    return [part for part in due if roster.has_hp(own[part.target.id])] or due
