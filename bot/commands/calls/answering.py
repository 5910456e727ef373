"""Rolling in a GM's call, and settling its ties."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.calls._state import load_party_call, redrawn, still_hidden, still_open
from bot.engine import challenges, logbook, roster, ties
from bot.engine.context import Context
from bot.engine.declarations import button, form
from bot.games import ventura
from bot.records import MOST_SEATS, Character, PartyCall, Seat, Settled, Target, VenturaRoll, copy_with
from bot.replies import party_calls as replies
from bot.replies import sheets
from bot.store import characters, party_calls, rolls
from bot.wording.language import _, listed
from bot.wording.refusals import Refusal
from bot.wording.reply import Answer, Reply
from rules import RulesError
from rules.ventura import Challenge
from rules.words import parse_name

_MOST_AT_A_PRESS = 100  # ties settled, or features looked up, since every other table waits meanwhile


@form("call-roll")
@button("call-roll")
def roll(ctx: Context, call_id: int, score: str | None = None) -> Answer:
    """The Roll button, and with `score` the form that it opens for a missing feature."""
    party_call = still_open(ctx, call_id)
    rolled = rolls.in_call(ctx.db, ctx.table_id, call_id)
    seat = next((seat for seat in party_call.seats if seat.member_id == ctx.member.id), None)
    if seat is None and not party_call.for_everyone:
        raise Refusal(_("That call is for other players."))
    if ctx.member.id in rolled:
        raise Refusal(_("{name} has already rolled in that call.", name=rolled[ctx.member.id].name))
    if party_call.mark_of(ctx.member.id) in party_call.forgotten:
        raise Refusal(_("You have already rolled in that call."))
    if seat is None and len(party_call.seats) >= MOST_SEATS:
        raise Refusal(_("That call is full."))
    character = _character(ctx, ctx.member.id, seat)
    if character and character.id == party_call.opponent_id:
        raise Refusal(_("{name} is the opponent in that call, so the others roll.", name=character.name))
    die = seat.die if seat else (character and character.die) or party_call.table_die
    challenge = challenges.challenge_for(party_call.call, roster.sheet_of(character), die)
    if challenge is None:
        feature = parse_name(party_call.call.features[0])
        if score is None:
            return sheets.score_form(feature, "call-roll", call_id)
        character = roster.add_score(ctx, character or roster.played_or_new(ctx), feature, score)
        challenge = replace(party_call.call, features=(feature,)).challenge(character.sheet, die=die)
    if seat is None:
        seat = Seat(member_id=ctx.member.id, character_id=character.id if character else None, die=die)
        party_calls.add_seat(ctx.db, ctx.table_id, call_id, seat)
        party_call = copy_with(party_call, seats=(*party_call.seats, seat))
    return _with_rolls(party_call, rolled, [_record(ctx, party_call, challenge, character)])


@button("call-rest")
def roll_the_rest(ctx: Context, call_id: int) -> Reply:
    ctx.require_gm(_("Only a GM can roll for the others."))
    party_call = still_open(ctx, call_id)
    rolled = rolls.in_call(ctx.db, ctx.table_id, call_id)
    new, lacking = [], []
    waiting = [seat for seat in party_call.seats if seat.member_id not in rolled]
    for seat in waiting[: max(_MOST_AT_A_PRESS // max(len(party_call.call.features), 1), 1)]:
        character, challenge = _character(ctx, seat.member_id, seat), None
        with suppress(RulesError):
            challenge = character and challenges.challenge_for(party_call.call, character.sheet, seat.die)
        if challenge:
            new.append(_record(ctx, party_call, challenge, character))
        else:
            lacking.append(character.name if character else _("a player with no character"))
    unrolled = _(
        "I have no score to roll for {names}. They can press Roll and enter one.", names=listed(lacking)
    )
    if not new:
        raise Refusal(unrolled if lacking else _("Nobody in that call has yet to roll."))
    return replace(
        _with_rolls(party_call, rolled, new), then=Reply(unrolled, private=True) if lacking else None
    )


def _character(ctx: Context, member_id: int, seat: Seat | None) -> Character | None:
    """The one who was called, or else the one that the member plays now."""
    called = characters.by_id(ctx.db, ctx.table_id, seat.character_id) if seat else None
    return called or characters.active(ctx.db, ctx.table_id, member_id)


def _record(
    ctx: Context, party_call: PartyCall, challenge: Challenge, character: Character | None
) -> VenturaRoll:
    target = Target(
        result=challenge.roll(ctx.dice),
        id=party_call.opponent_id,
        owner_id=party_call.opponent_owner_id,
        name=party_call.call.target.opponent,
    )
    return logbook.record(ctx, character, target, party_call.call.note, party_call=party_call)


def _with_rolls(party_call: PartyCall, rolled: replies.Rolled, new: list[VenturaRoll]) -> Reply:
    shown = replies.message(party_call, {**rolled, **{logged.owner_id or 0: logged for logged in new}})
    return replace(shown, replaces=True, gist=replies.gist(party_call, new))


@button("call-repeat")
def repeat_ties(ctx: Context, call_id: int, latest: int, is_peek: int) -> Reply:
    party_call, open_ties = _ties(ctx, call_id, latest, is_peek)
    new = [ties.roll_again(ctx, tie)[1] for tie in open_ties]
    return replace(redrawn(ctx, party_call, is_peek=party_call.hidden), gist=replies.gist(party_call, new))


@button("call-accept")
def accept_ties(ctx: Context, call_id: int, latest: int, is_peek: int) -> Reply:
    party_call, open_ties = _ties(ctx, call_id, latest, is_peek)
    for tie in open_ties:
        ties.settle(ctx, tie, Settled.ACCEPTED)
    return redrawn(ctx, party_call, is_peek=party_call.hidden)


def _ties(ctx: Context, call_id: int, latest: int, is_peek: int) -> tuple[PartyCall, list[VenturaRoll]]:
    """The ties that the button showed and that the presser may settle, which for a GM is all of them."""
    if is_peek:
        ctx.require_gm(_("Only a GM can settle the ties of a hidden call."))
    party_call = still_hidden(ctx, call_id) if is_peek else load_party_call(ctx, call_id)
    rolled = rolls.in_call(ctx.db, ctx.table_id, call_id).values()
    shown = [logged for logged in rolled if ventura.is_open_tie(logged) and logged.number <= latest]
    own = [tie for tie in shown if ties.may_settle(ctx, tie)]
    if not shown:
        raise Refusal(_("That tie is already settled."))
    if not own:
        raise Refusal(_(ties.NOT_A_SIDE))
    return party_call, own[:_MOST_AT_A_PRESS]
