"""Moving through a turn order, and saving it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine import live, roster
from bot.engine.context import Context
from bot.records import MOST_COUNTED, MOST_IN_ORDER, TurnOrder, copy_with
from bot.replies import turns as replies
from bot.store import fights
from bot.store.database import new_id
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import mentioned


def stepped(order: TurnOrder, steps: int) -> TurnOrder:
    rounds, position = divmod(order.position + steps, len(order.character_ids))
    return copy_with(order, position=position, round=min(order.round + rounds, MOST_COUNTED))


def first_turn(order: TurnOrder, among: Collection[int], way: int = 1) -> TurnOrder | None:
    """This turn if it is one of theirs, or else the nearest that is, going forwards or backwards."""
    turns = (stepped(order, way * steps) for steps in range(len(order.character_ids)))
    return next((turn for turn in turns if turn.turn_id in among), None)


def to_one_standing(ctx: Context, order: TurnOrder, way: int = 1) -> TurnOrder:
    """Past NPCs who are down, unless everyone is."""
    present = roster.combatants(ctx, order)
    standing = {each.id for each in present if not (each.is_npc and each.is_down)}
    return first_turn(order, standing or {each.id for each in present}, way) or order


def rearranged(order: TurnOrder, ids: Sequence[int]) -> TurnOrder:
    """The turn stays with its character. If they have left, it falls to the next who has not."""
    if len(ids) > MOST_IN_ORDER:
        raise Refusal(_("A turn order holds at most {in_order} characters.", in_order=MOST_IN_ORDER))
    turn = first_turn(order, ids)
    return copy_with(turn or order, character_ids=tuple(ids), position=ids.index(turn.turn_id) if turn else 0)


def post(ctx: Context, before: TurnOrder | None, order: TurnOrder) -> Reply:
    """Save it, and ping whoever's turn it has become."""
    order = copy_with(order, key=new_id(), at=ctx.now)
    fights.save(ctx.db, ctx.table_id, order)
    tracker = live.tracker(ctx, order)
    is_new_turn = before is None or (before.round, before.turn_id) != (order.round, order.turn_id)
    return replace(tracker, pings=tuple(mentioned(tracker.line)) if is_new_turn else ())


def finish(ctx: Context, order: TurnOrder) -> Reply:
    fights.remove(ctx.db, ctx.table_id, order.place_id)
    return replace(replies.ended(order), edits=live.taken_down(ctx, order.place_id))
