"""Finds the fight where a request was made, who is in it, and the turns at which effects end."""

from collections.abc import Iterable

from bot.engine.context import Context
from bot.records import MOST_COUNTED, MOST_IN_ORDER, Character, Ending, Identity, TurnOrder
from bot.store import characters, fights
from bot.wording.language import _
from bot.wording.refusals import Refusal
from rules.changes import Edge
from rules.errors import Problem, RulesError
from rules.words.tokens import name_key, name_stem


def turn_orders(ctx: Context) -> list[TurnOrder]:
    """Lists this place's fight, and then its channel's, whose tracker a thread may still show."""
    return fights.in_places(ctx.db, ctx.table_id, ctx.place_ids)


def turn_order(ctx: Context) -> TurnOrder | None:
    return next(iter(turn_orders(ctx)), None)


def ending(order: TurnOrder, rounds: int) -> Ending:
    return Ending(order.place_id, min(order.round + rounds, MOST_COUNTED), order.turn_id)


def edge_of(order: TurnOrder, character_id: int, edge: Edge, is_next: bool) -> Ending:
    """Finds the start or end of a character's next turn. Unless `is_next`, that may be the present one."""
    is_ahead = order.is_waiting(character_id) or (character_id == order.turn_id and not is_next)
    return Ending(order.place_id, min(order.round + (not is_ahead), MOST_COUNTED), character_id, edge)


def combatants(ctx: Context, order: TurnOrder) -> list[Character]:
    """Lists those in the turn order who have not been deleted."""
    found = characters.by_ids(ctx.db, ctx.table_id, order.character_ids)
    return [found[id] for id in order.character_ids if id in found]


def fighters(ctx: Context) -> dict[int, str]:
    """Names those in the turn order here, by id."""
    order = turn_order(ctx)
    return {each.id: each.name for each in combatants(ctx, order)} if order else {}


def foes(ctx: Context, is_npc: bool) -> list[Character]:
    """Lists those in the fight here who are up, and on the other side from an NPC or a player character."""
    order = turn_order(ctx)
    return [
        each
        for each in (combatants(ctx, order) if order else ())
        if each.is_npc != is_npc and not each.is_down
    ]


def refuse_originals(ctx: Context, named: Iterable[Identity]) -> None:
    """Refuses an NPC's bare name while only its copies are fighting."""
    originals = [each for each in named if each.is_npc and not each.name[-1].isdecimal()]
    order = turn_order(ctx) if originals else None
    outside = [each.name for each in originals if order and each.id not in order.character_ids]
    fighting = [each.name for each in combatants(ctx, order)] if order and outside else []
    for name in outside:
        if copies := [each for each in fighting if name_stem(each) == name_key(name)]:
            raise RulesError(Problem.AMBIGUOUS, name, options=copies)


def whose_turn(ctx: Context, order: TurnOrder | None) -> Character | None:
    return characters.by_id(ctx.db, ctx.table_id, order.turn_id) if order else None


def require_room(count: int) -> None:
    if count > MOST_IN_ORDER:
        raise Refusal(_("A turn order holds at most {in_order} characters.", in_order=MOST_IN_ORDER))
