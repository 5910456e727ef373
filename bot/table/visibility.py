"""Derives from a request's `Visibility` whom it may name, which rolls it may read and what it may redraw."""

from collections.abc import Iterable

from bot.engine.context import Context
from bot.records import Identity
from bot.store.rolls import Viewer
from bot.table.fights import turn_order


def watch(ctx: Context, unless: bool = False) -> None:
    """Declares that the whole table sees this request's roll, unless it is secret."""
    ctx.visibility.is_watched = ctx.visibility.may_be_watched and not unless


def may_name(ctx: Context, character: Identity) -> bool:
    """Lets a player name an NPC only while the table watches, since a roll shows one of its scores."""
    return not character.is_npc or ctx.visibility.is_watched or ctx.is_gm


def publicly_known(ctx: Context, among: list[Identity]) -> list[Identity]:
    """Keeps those whose names are no secret from this member. An NPC's is one until it joins the fight."""
    if not any(each.is_npc for each in among) or ctx.is_gm:
        return among
    order = turn_order(ctx)
    return [each for each in among if not each.is_npc or (order and each.id in order.character_ids)]


def viewer(ctx: Context) -> Viewer:
    return Viewer(ctx.table_id, ctx.member.id, ctx.is_gm, (ctx.place.id, ctx.table.pointer.id))


def show_changes(ctx: Context, character_ids: Iterable[int]) -> None:
    """Lets trackers show what a member changed on purpose."""
    ctx.visibility.shown_characters.update(character_ids)


def show_seats(ctx: Context, character: Identity) -> None:
    """Lets party calls follow a player character who is renamed, given, deleted or restored."""
    if not character.is_npc:
        ctx.visibility.reseated.add(character.id)


def show_side_effect(ctx: Context, character_id: int) -> None:
    """Lets trackers show what a roll used up, if the table saw that roll."""
    if ctx.visibility.is_watched:
        show_changes(ctx, [character_id])


def show_call(ctx: Context, call_id: int | None) -> None:
    """Lets a party call's message show its rolls as they now stand."""
    if call_id is not None:
        ctx.visibility.shown_subjects.add(call_id)
