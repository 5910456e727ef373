"""The buttons under a tied clash."""

from dataclasses import replace

from bot.engine import logbook, ties
from bot.engine.context import Context
from bot.engine.declarations import button
from bot.games import ventura
from bot.records import Settled, VenturaRoll
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import icon


@button("repeat")
def repeat(ctx: Context, number: int, at: int) -> Reply:
    tie, again = ties.roll_again(ctx, _open_tie(ctx, number, at))
    return replace(ventura.reply(tie), replaces=True, then=ventura.reply(again))


@button("accept")
def accept(ctx: Context, number: int, at: int) -> Reply:
    tie = ties.settle(ctx, _open_tie(ctx, number, at), Settled.ACCEPTED)
    shown = ventura.reply(tie)
    said = Reply(
        (icon("🤝"), _("{name} accepts the tie of roll {number}.", name=ctx.member.name, number=number)),
        private=shown.private,
    )
    return replace(shown, replaces=True, then=said)


def _open_tie(ctx: Context, number: int, at: int) -> VenturaRoll:
    tie = logbook.load_roll(ctx, number, at)
    if not ties.may_settle(ctx, tie):
        raise Refusal(_(ties.NOT_A_SIDE))
    if not ventura.is_open_tie(tie):
        raise Refusal(_("That tie is already settled."))
    return tie
