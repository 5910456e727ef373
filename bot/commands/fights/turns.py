"""A table's turn order."""

from dataclasses import replace

from bot.engine import roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.engine.declarations import button, command
from bot.engine.naming import Present
from bot.engine.options import Line
from bot.records import MOST_COUNTED, MOST_IN_ORDER, Identity, TurnOrder
from bot.replies import turns as replies
from bot.store import tables
from bot.store.database import new_id
from bot.wording.language import N_, _, ngettext
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply
from bot.wording.text import Example, icon
from rules.name_lists import parse_names

_START = Example("turns start", "Mira, Goblin 1, Brand")


@command("turns start", N_("GM: start a turn order"), what=N_("Mira, Goblin 1, Brand"))
def start(ctx: Context, what: Line) -> Reply:
    ctx.require_gm(_("Only a GM can start a turn order."))
    return _post(ctx, _named(ctx, what, _START, ranked=True), position=0, round=1, ping=True)


@command("turns add", N_("GM: add to the end of the turn order"), what=N_("Goblin 2"))
def add(ctx: Context, what: Line) -> Reply:
    order, present = _running(ctx)
    joining = _named(ctx, what, Example("turns add", "Goblin 2"))
    if not (new := [each for each in joining if each not in present]):  # of a group, some may be in already
        raise Refusal(_("{name} is already in the turn order.", name=joining[0].name))
    return _post(ctx, present + new, _position(order, present), order.round, ping=False)


@command("turns remove", N_("GM: remove from the turn order"), what=N_("Goblin 1"))
def remove(ctx: Context, what: Line) -> Reply:
    order, present = _running(ctx)
    leaving = _named(ctx, what, Example("turns remove", "Goblin 1"))
    if not any(each in present for each in leaving):
        raise Refusal(_("{name} is not in the turn order.", name=leaving[0].name))
    staying = [each for each in present if each not in leaving]
    is_new_turn = order.character_ids[order.position] in (each.id for each in leaving)
    return _post(ctx, staying, _position(order, staying), order.round, ping=is_new_turn)


@command("turns end", N_("GM: end the turn order"))
def end(ctx: Context) -> Reply:
    return _post(ctx, [], 0, _running(ctx)[0].round, ping=False)


@button("next")
def next_turn(ctx: Context, key: int) -> Reply:
    order = tables.turn_order(ctx.db, ctx.table_id)
    if order is None or order.key != key:
        raise stale(_("The turn order has moved on."))
    present = _present(ctx, order)
    current = next((each for each in present if each.id == order.character_ids[order.position]), None)
    if not (ctx.controls(current) if current else ctx.is_gm):
        raise Refusal(_("Only the GM and the player whose turn it is can pass it on."))
    posted = _post(ctx, present, _position(order, present) + bool(current), order.round, ping=True)
    return replace(replies.past(order, current), then=posted)


def _running(ctx: Context) -> tuple[TurnOrder, list[Identity]]:
    ctx.require_gm(_("Only a GM can change the turn order."))
    order = tables.turn_order(ctx.db, ctx.table_id)
    if order is None:
        raise Refusal(_("There is no turn order here."), _START)
    return order, _present(ctx, order)


def _present(ctx: Context, order: TurnOrder) -> list[Identity]:
    """Those in the order who have not been deleted."""
    by_id = {each.id: each for each in roster.everyone(ctx)}
    return [by_id[id] for id in order.character_ids if id in by_id]


def _position(order: TurnOrder, staying: list[Identity]) -> int:
    """Where the turn stands once some have left. If its own character has, it falls to the next."""
    return sum(each.id in order.character_ids[: order.position] for each in staying)


def _post(ctx: Context, present: list[Identity], position: int, round: int, ping: bool) -> Reply:
    if len(present) > MOST_IN_ORDER:
        raise Refusal(_("A turn order holds at most {in_order} characters.", in_order=MOST_IN_ORDER))
    if not present:
        tables.set_turn_order(ctx.db, ctx.table_id, None)
        return Reply(
            (
                icon("⏳"),
                ngettext(
                    "The turn order has ended, after {count} round.",
                    "The turn order has ended, after {count} rounds.",
                    round,
                ),
            )
        )
    rounds_passed, position = divmod(position, len(present))
    ids = tuple(each.id for each in present)
    order = TurnOrder(
        key=new_id(), character_ids=ids, position=position, round=min(round + rounds_passed, MOST_COUNTED)
    )
    tables.set_turn_order(ctx.db, ctx.table_id, order)
    return replies.announce(order, present, ping)


def _named(ctx: Context, what: str, usual: Example, ranked: bool = False) -> list[Identity]:
    present = Present(ctx)
    with Correcting(ctx, usual, what):
        return [present.identities[name] for name in parse_names(what, present, ranked)]
