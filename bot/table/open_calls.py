"""Tracks the party calls that wait for someone, and who sits in them."""

from collections.abc import Iterator, Sequence

from bot.engine.context import Context
from bot.records import Character, PartyCall, Seat, VenturaRoll, copy_with, parts_of
from bot.replies import party_calls as replies
from bot.replies.party_calls import Rolled
from bot.replies.results import is_open_tie
from bot.store import characters, party_calls, rolls
from bot.table import visibility
from bot.wording.reply import Reply

_LONG_WAIT = 10 * 60  # seconds, after which the GM may have stopped watching
MOST_LOOKED_AT = 2  # calls whose rolls one command reads


def rolled_in(ctx: Context, party_call: PartyCall) -> Rolled:
    """Gives the rolls of the call's present round, by seat."""
    found = rolls.in_call(ctx.db, ctx.table_id, party_call.id)
    return party_call.by_seat(each for each in found if each.number > party_call.terms.round_follows)


def earlier_parts(ctx: Context, party_call: PartyCall) -> list[VenturaRoll]:
    """Gives the verdicts of a long task's earlier rounds."""
    follows = party_call.terms.round_follows
    found = rolls.in_call(ctx.db, ctx.table_id, party_call.id) if follows else []
    return parts_of(each for each in found if each.number <= follows)


def latest(ctx: Context) -> list[PartyCall]:
    """Lists the calls that may be open here, newest first and without their seats."""
    return (
        party_calls.latest_open(ctx.db, ctx.table_id, visibility.viewer(ctx).place_ids)
        if ctx.table.has_open_calls
        else []
    )


def still_waiting(ctx: Context, among: Sequence[PartyCall]) -> Iterator[tuple[PartyCall, Rolled]]:
    for each in among:
        party_call = party_calls.by_id(ctx.db, ctx.table_id, each.id)
        may_see_ties = not each.hidden or ctx.is_gm
        if party_call and not _is_answered(party_call, rolled := rolled_in(ctx, party_call), may_see_ties):
            yield party_call, rolled


def _is_answered(party_call: PartyCall, rolled: Rolled, may_see_ties: bool = True) -> bool:
    has_tie = may_see_ties and any(map(is_open_tie, replies.parts_in(rolled)))
    return 0 < len(rolled) == len(party_call.seats) and not has_tie


def review(ctx: Context, party_call: PartyCall, rolled: Rolled) -> Reply | None:
    """Updates a call after its rolls change.

    Gives the ping for its GM, if this command made the last roll.
    """
    is_new = any(part.number > ctx.table.last_roll and not part.repeats for part in replies.parts_in(rolled))
    is_due = is_new and len(rolled) == len(party_call.seats) and ctx.now > party_call.at + _LONG_WAIT
    pings = is_due and not party_call.has_pinged_gm and ctx.member.id != party_call.caller_id
    now = copy_with(
        party_call,
        is_answered=_is_answered(party_call, rolled),
        has_pinged_gm=party_call.has_pinged_gm or is_due,
    )
    if now != party_call:
        party_calls.save(ctx.db, ctx.table_id, now)
    return replies.all_rolled(party_call) if pings else None


def character_in(ctx: Context, party_call: PartyCall, seat: Seat) -> Character | None:
    """Gives a seat's character: the one called, or else the one that a member with one seat plays now."""
    called = characters.by_id(ctx.db, ctx.table_id, seat.character_id)
    if called and called.owner_id == seat.member_id:
        return called
    if sum(each.member_id == seat.member_id for each in party_call.seats) > 1:
        return None
    return characters.active(ctx.db, ctx.table_id, seat.member_id)


def has_rolled(rolled: Rolled, character: Character | None) -> bool:
    """Tells whether a character has rolled in the call, whoever owned them at the time."""
    return any(character and parts[0].character_id == character.id for parts in rolled.values())


def latecomers_seat(party_call: PartyCall, member_id: int, character: Character | None) -> Seat:
    die = (character and character.die) or party_call.table_die
    return Seat(member_id=member_id, character_id=character.id if character else None, die=die)


def hand_over(ctx: Context, character: Character, member_id: int) -> None:
    """Moves a seat that has yet to roll to its character's new owner, unless they have one already."""
    for party_call, rolled in still_waiting(ctx, latest(ctx)[:MOST_LOOKED_AT]):
        seat = next((each for each in party_call.seats if each.character_id == character.id), None)
        if seat and seat not in rolled and all(each.member_id != member_id for each in party_call.seats):
            party_calls.move_seat(ctx.db, ctx.table_id, party_call.id, seat, member_id)
            visibility.show_call(ctx, party_call.id)
