"""Moves through a turn order, and times its effects."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.records import MOST_COUNTED, MOST_IN_ORDER, Effect, TurnOrder, copy_with
from bot.records.changes import Readers
from bot.replies import turns as replies
from bot.store import characters
from bot.store.database import new_id
from bot.table import journal, live, roster
from bot.table.effects import ending
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import mentioned


def stepped(order: TurnOrder, steps: int) -> TurnOrder:
    rounds, position = divmod(order.position + steps, len(order.character_ids))
    return copy_with(order, position=position, round=min(order.round + rounds, MOST_COUNTED))


def first_turn(order: TurnOrder, among: Collection[int], way: int = 1) -> TurnOrder | None:
    """Finds the nearest turn of these characters, starting from this one, forwards or backwards."""
    turns = (stepped(order, way * steps) for steps in range(len(order.character_ids)))
    return next((turn for turn in turns if turn.turn_id in among), None)


def to_one_standing(ctx: Context, order: TurnOrder, way: int = 1) -> TurnOrder:
    """Moves one turn, skipping NPCs who are down unless everyone is."""
    present = roster.combatants(ctx, order)
    standing = {each.id for each in present if not (each.is_npc and each.is_down)}
    return first_turn(order, standing or {each.id for each in present}, way) or order


def rearranged(order: TurnOrder, ids: Sequence[int]) -> TurnOrder:
    """Reorders, keeping the turn with its character, or with the next if they have left."""
    if len(ids) > MOST_IN_ORDER:
        raise Refusal(_("A turn order holds at most {in_order} characters.", in_order=MOST_IN_ORDER))
    turn = first_turn(order, ids)
    return copy_with(turn or order, character_ids=tuple(ids), position=ids.index(turn.turn_id) if turn else 0)


def post(ctx: Context, before: TurnOrder | None, order: TurnOrder, is_passed: bool = False) -> Reply:
    """Saves the order, and pings whoever's turn it has become."""
    order = copy_with(order, key=new_id(), at=ctx.now, change=0 if is_passed else journal.next_number(ctx))
    journal.save_fight(ctx, before, order, is_new=before is None)
    _keep_time(ctx, before or order, order)
    if is_passed:
        journal.mark_turn_passed(ctx)
    tracker = live.tracker(ctx, order)
    is_new_turn = before is None or (before.round, before.turn_id) != (order.round, order.turn_id)
    return replace(tracker, pings=tuple(mentioned(tracker.line)) if is_new_turn else ())


def finish(ctx: Context, order: TurnOrder) -> Reply:
    journal.save_fight(ctx, order, None)
    _keep_time(ctx, order, None)
    return replace(replies.ended(order), edits=live.taken_down(ctx, order.place_id))


def _keep_time(ctx: Context, before: TurnOrder, order: TurnOrder | None) -> None:
    fighting = order.character_ids if order else ()
    for each in characters.by_ids(ctx.db, ctx.table_id, {*before.character_ids, *fighting}).values():
        timed = (_timed(effect, before, order if each.id in fighting else None) for effect in each.effects)
        if (effects := tuple(filter(None, timed))) != each.effects:
            # This fight's tracker is about to be posted anew, so there is nothing to edit.
            journal.save_counted(ctx, each, copy_with(each, effects=effects), Readers.TABLE)


def _timed(effect: Effect, before: TurnOrder, order: TurnOrder | None) -> Effect | None:
    """Gives the effect as it stands at this turn. `order` is None when its fight is over."""
    ends = effect.ends
    if ends is None:
        return copy_with(effect, ends=ending(order, effect.rounds)) if order and effect.rounds else effect
    if ends.place_id != before.place_id:
        return effect
    if order is None or ends.turn_id not in before.character_ids:
        return None
    # If whoever had the turn on which it began has left, the next turn stands in for theirs.
    last = rearranged(
        copy_with(before, round=ends.round, position=before.character_ids.index(ends.turn_id)),
        order.character_ids,
    )
    return copy_with(
        effect, ends=ending(last, 0), has_ended=(order.round, order.position) >= (last.round, last.position)
    )
