"""Starts a fight, and changes its turn order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bot.commands.fights import _entrants as entrants
from bot.commands.fights.endings import finish
from bot.engine.context import Context
from bot.engine.declarations import command
from bot.records import MOST_FIGHTS, Identity, TurnOrder, copy_with
from bot.store import fights, party_calls
from bot.table import timing, turn_passing, turns
from bot.table.corrections import Correcting
from bot.table.fights import combatants, require_room
from bot.table.messages import live
from bot.table.options import ShortText
from bot.table.people import roster
from bot.table.people.names import NameResolver
from bot.table.turn_passing import post, standing
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules.reader.name_lists import read_names
from rules.reader.turn_orders import read_order, read_placement

_START, _ADD = Example("turns start", N_("party, Goblins")), Example("turns add", N_("Orc after Mira"))
_ONLY_DELAYS = N_("Only a GM can change the turn order. You can delay your own turn, until you have had it.")


@command(
    "turns start",
    N_("GM: start a fight, with its tracker"),
    what=N_("party, 4 Goblins by agi, or: Mira 17, Brand 19"),
    examples=[N_("party, 2 Goblins")],
    terms={
        N_("Initiative"): N_("The order is as typed, unless you add “by agi” or “by d20 + agi”."),
        N_("Tracker"): N_("The message that shows the fight. On your turn press Act, and then Next."),
        N_("Foes"): N_("The GM's button that plays every NPC up to the next player's turn."),
    },
)
def start(ctx: Context, what: ShortText) -> Reply:
    ctx.require_gm(_("Only a GM can start a turn order."))
    resolver, place_id = NameResolver(ctx), ctx.place_ids[0]
    with Correcting(ctx, _START, what) as correcting:
        typed = read_order(what, resolver.roster_for(what))
        entered = entrants.found(resolver, correcting, typed)
        entered = entrants.ranked_by(ctx, entered, entered.ranks, typed.by) if typed.by else entered
    ranks = entered.numbered
    ids = tuple(_by_rank([], entered.ranks, {}) if typed.by else entered.ranks)
    running = fights.everything(ctx.db, ctx.table_id)
    old = next((each for each in running if each.place_id == place_id), None)
    is_full = not old and len(running) >= MOST_FIGHTS
    gone = old or (running[-1] if is_full else None)
    edits = timing.finish(ctx, gone) if gone else ()
    pointer = ctx.table.pointer
    order = TurnOrder(
        key=0,
        character_ids=ids,
        place_id=place_id,
        link_id=pointer.id * pointer.is_link,
        ranks=tuple(ranks.items()) or None,
        ranked_by=typed.by,
        last_call=party_calls.next_serial(ctx.db, ctx.table_id) - 1,
        is_public=ctx.private_place_id is None,
        private_place_id=ctx.private_place_id,
        unnamed_ids=entrants.unnamed(ctx, what, ids),
    )
    posted = post(ctx, None, turns.to_first_waiting(order, standing(ctx, ids)))
    warning = _(
        "A table runs at most {limit} fights, so the one that was idle longest has ended.", limit=MOST_FIGHTS
    )
    then = Reply(warning, private=True) if is_full else None
    return replace(posted, edits=edits + posted.edits, then=then).followed_by(*entered.said)


@command(
    "turns add",
    N_("GM: add to the turn order. A player may delay their own turn"),
    what=N_("Orc after Mira, Ogre 12, or: 2 Goblins"),
)
def add(ctx: Context, what: ShortText) -> Reply:
    order, ids = _to_change(ctx) if ctx.is_gm else _with_ids(ctx)
    resolver = NameResolver(ctx, names_fighters=True)
    with Correcting(ctx, _ADD, what) as correcting:
        own = resolver.own.name if resolver.own else ""
        placement = read_placement(what, resolver.roster_for(what), order.ranks is not None, own)
    entered = entrants.found(resolver, correcting, placement.order, ids)
    joining, others = [*entered.ranks], [resolver.identity(name) for name in placement.beside]
    moved = joining if placement.is_stated or entered.numbered else []
    new = [id for id in joining if id not in ids]  # of a group, some may be in already
    if not (
        ctx.is_gm or (placement.is_stated and all(ctx.controls(roster.by_id(ctx, id)) for id in joining))
    ):
        ctx.require_gm(_(_ONLY_DELAYS))
    if not (moved or new):
        raise Refusal(_("{name} is already in the turn order.", name=placement.order.entrants[0]), _ADD)
    if placement.is_stated:
        placed = _placed(ids, joining, others, placement.is_after)
    elif entered.numbered or order.ranked_by:
        entered = (
            entered if moved else entrants.ranked_by(ctx, entered, new, order.ranked_by, is_needed=False)
        )
        placed = _by_rank([id for id in ids if id not in moved], entered.ranks, dict(order.ranks or ()))
    else:
        placed = ids + new
    if not _is_delay(order, ids, placed, joining):
        ctx.require_gm(_(_ONLY_DELAYS))
    order = copy_with(
        order, unnamed_ids=(*(id for id in order.unnamed_ids if id in ids), *entrants.unnamed(ctx, what, new))
    )
    return rearrange(ctx, order, placed, {*moved} & {*ids}, entered.numbered).followed_by(*entered.said)


def _by_rank(ids: list[int], joining: Mapping[int, int | None], ranks: dict[int, int]) -> list[int]:
    """Puts each before the first with a lower number. Those with none go last."""
    for id, rank in joining.items():
        if rank is not None:
            lower = (at for at, other in enumerate(ids) if ranks.get(other, rank) < rank)
            ids.insert(next(lower, len(ids)), id)
            ranks[id] = rank
    return ids + [id for id, rank in joining.items() if rank is None]


def _is_delay(order: TurnOrder, ids: list[int], placed: list[int], moving: list[int]) -> bool:
    return all(id in ids and id not in order.done and placed.index(id) > ids.index(id) for id in moving)


def _placed(ids: list[int], moving: list[int], others: list[Identity], is_after: bool) -> list[int]:
    """Moves those who are in the order already. With no others, they go to one end of it."""
    staying = [id for id in ids if id not in moving]
    places = [staying.index(each.id) for each in others if each.id in staying]
    if others and not places:
        if others[0].id in moving:
            raise Refusal(_("{name} cannot go before or after themselves.", name=others[0].name))
        raise Refusal(_("{name} is not in the turn order.", name=others[0].name))
    cut = max(places, default=len(staying)) + 1 if is_after else min(places, default=0)
    return staying[:cut] + moving + staying[cut:]


@command("turns remove", N_("GM: remove from the turn order"), what=N_("Goblin 1"))
def remove(ctx: Context, what: ShortText) -> Reply:
    order, ids = _to_change(ctx)
    leaving = {each.id: each for each in _named(ctx, what, Example("turns remove", "Goblin 1"))}
    if leaving.keys().isdisjoint(ids):
        raise Refusal(_("{name} is not in the turn order.", name=next(iter(leaving.values())).name))
    if not (staying := [id for id in ids if id not in leaving]):
        return finish(ctx, order)
    return rearrange(ctx, order, staying)


@command("turns show", N_("Bring the tracker down to the bottom of the channel"))
def show(ctx: Context) -> Reply:
    return live.tracker_here(ctx, turn_passing.running(ctx))


def _to_change(ctx: Context) -> tuple[TurnOrder, list[int]]:
    ctx.require_gm(_("Only a GM can change the turn order."))
    return _with_ids(ctx)


def _with_ids(ctx: Context) -> tuple[TurnOrder, list[int]]:
    """Gives the turn order, with the ids of those in it who have not been deleted."""
    order = turn_passing.running(ctx)
    return order, [each.id for each in combatants(ctx, order)]


def _named(
    ctx: Context,
    what: str,
    usual: Example,
) -> list[Identity]:
    resolver = NameResolver(ctx)
    with Correcting(ctx, usual, what):
        return [resolver.identity(name) for name in read_names(what, resolver.roster_for(what))]


def rearrange(
    ctx: Context,
    order: TurnOrder,
    ids: Sequence[int],
    moved: Collection[int] = (),
    ranks: Mapping[int, int] = {},
) -> Reply:
    """Saves a new order. Whoever is moved without a number gives up the one that they had."""
    require_room(len(ids))
    after = turns.rearranged(order, ids, standing(ctx, ids), moved)
    if order.ranks is not None:
        kept = {id: rank for id, rank in order.ranks if id in ids and id not in moved}
        after = copy_with(after, ranks=tuple({**kept, **ranks}.items()))
    return post(ctx, order, after, moved)
