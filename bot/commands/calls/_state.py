"""A party call as it now stands, for the button that was pressed on it."""

from dataclasses import replace

from bot.engine.context import Context
from bot.records import PartyCall
from bot.replies import party_calls as replies
from bot.store import party_calls, rolls
from bot.wording.language import _
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply


def load_party_call(ctx: Context, call_id: int) -> PartyCall:
    party_call = party_calls.by_id(ctx.db, ctx.table_id, call_id)
    if party_call is None:
        raise stale(_("Its call is gone."))
    return party_call


def still_open(ctx: Context, call_id: int) -> PartyCall:
    party_call = load_party_call(ctx, call_id)
    if party_call.closed:
        raise Refusal(_("That call is closed."))
    return party_call


def still_hidden(ctx: Context, call_id: int) -> PartyCall:
    party_call = load_party_call(ctx, call_id)
    if not party_call.hidden:
        raise Refusal(_("That call is already revealed."))
    return party_call


def redrawn(ctx: Context, party_call: PartyCall, is_peek: bool = False) -> Reply:
    draw = replies.peek if is_peek else replies.message
    return replace(draw(party_call, rolls.in_call(ctx.db, ctx.table_id, party_call.id)), replaces=True)
