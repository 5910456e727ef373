"""Making a GM's call, and what only the GM does with it."""

import re
from dataclasses import replace
from typing import Annotated

from bot.commands.calls._state import redrawn, still_hidden, still_open
from bot.engine import challenges, roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting, options
from bot.engine.declarations import Option, button, command
from bot.engine.roster import Roster, die_of
from bot.records import Character, PartyCall, Seat, copy_with
from bot.replies import party_calls as replies
from bot.store import party_calls, rolls
from bot.store.database import new_id
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, icon
from rules import limits
from rules.words import tidy

WithMentions = Annotated[str, Option(longest=limits.SHEET_LENGTH, has_mentions=True)]
MOST_NAMED = 25
_MENTION = re.compile(r"<@!?([1-9]\d{0,17}|[1-8]\d{18})>(?:\s*(?:,|&|\band\b|\be\b)\s*(?=<@))?")
_EVERYONE = re.compile(r"@(?:everyone|here)\b")
_USUAL = "Trial on AGIlity against 25"


@command(
    "call",
    N_("GM: call for a roll that players answer with one tap"),
    what=N_("Trial on AGIlity against 25, then any @members"),
    hidden=N_("Keep the target and results from the players"),
)
def call(ctx: Context, what: WithMentions, hidden: bool = False) -> Reply:
    ctx.require_gm(_("Only a GM can make a call."))
    usual = Example("call", _USUAL, options(hidden=hidden))
    named = list(dict.fromkeys(int(found) for found in _MENTION.findall(what)))
    text = tidy(_EVERYONE.sub("", _MENTION.sub(" ", what)))
    if "@" in text.partition("#")[0] or len(named) > MOST_NAMED:
        why = _(
            "Pick up to {named} members from the list that @ opens, or name nobody to call all.",
            named=MOST_NAMED,
        )
        raise Refusal(why, usual)
    mentions = [f"<@{id}>" for id in named]
    with Correcting(ctx, Example("call", _USUAL, " ".join([*mentions, usual.options]).strip()), text):
        present = Roster(ctx)
        asked, opponent = challenges.fixed(challenges.read(present, text, None), present)
    actor = present.named(asked.actor)
    if actor and (named or actor.owner_id is None):
        raise Refusal(_("A call is for members: name them with @, or name one member's character."), usual)
    seats = _seats(ctx, named, actor, opponent)
    party_call = PartyCall(
        id=new_id(),
        at=ctx.now,
        caller_id=ctx.member.id,
        call=replace(asked, actor=""),
        table_die=ctx.table.die,
        for_everyone=not (named or actor),
        opponent_id=opponent.id if opponent else None,
        opponent_owner_id=opponent.owner_id if opponent else None,
        private_thread_id=ctx.place.private_thread_id,
        hidden=hidden,
        seats=seats,
    )
    party_calls.add(ctx.db, ctx.table_id, party_call)
    pings = () if party_call.for_everyone else tuple(seat.member_id for seat in seats)
    posted = replace(replies.message(party_call, {}), pings=pings)
    if not hidden:
        return posted
    # Discord shows everyone what was typed into a command that is answered in public.
    title = replies.title(party_call, may_see_hidden=True)
    return Reply(
        (icon("👁️"), _("Only you see this. Your hidden call is: {title}", title=title)),
        private=True,
        then=posted,
    )


def _seats(
    ctx: Context, named: list[int], actor: Character | None, opponent: Character | None
) -> tuple[Seat, ...]:
    party = {each.owner_id: each for each in ([actor] if actor else roster.party(ctx))}
    if opponent and (opponent == actor or opponent.owner_id in named):
        raise Refusal(_("{name} cannot be on both sides of a clash.", name=opponent.name))
    member_ids = named or [
        id for id, each in party.items() if id and not (opponent and each.id == opponent.id)
    ]
    return tuple(
        Seat(
            member_id=id,
            character_id=party[id].id if id in party else None,
            name=party[id].name if id in party else "",
            die=die_of(ctx, party.get(id)),
        )
        for id in member_ids
    )


@button("call-close")
def close(ctx: Context, call_id: int) -> Reply:
    ctx.require_gm(_("Only a GM can close a call."))
    party_call = copy_with(still_open(ctx, call_id), closed=True, forgotten=())
    party_calls.save(ctx.db, ctx.table_id, party_call)
    return redrawn(ctx, party_call)


@button("call-peek", reads_only=True)
def peek(ctx: Context, call_id: int) -> Reply:
    ctx.require_gm(_("Only a GM can peek at a hidden call."))
    return replies.peek(still_hidden(ctx, call_id), rolls.in_call(ctx.db, ctx.table_id, call_id))


@button("call-reveal")
def reveal(ctx: Context, call_id: int) -> Reply:
    ctx.require_gm(_("Only a GM can reveal a hidden call."))
    party_call = copy_with(still_hidden(ctx, call_id), hidden=False)
    party_calls.save(ctx.db, ctx.table_id, party_call)
    rolls.reveal(ctx.db, ctx.table_id, call_id)
    return redrawn(ctx, party_call)
