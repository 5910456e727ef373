"""The party calls that wait for someone, and the typed trials that answer them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.engine import logbook
from bot.engine.context import Context
from bot.engine.roster import sheet_of
from bot.records import MOST_SEATS, Character, PartyCall, Seat, copy_with
from bot.replies import party_calls as replies
from bot.replies.party_calls import Rolled
from bot.replies.results import is_open_tie
from bot.store import characters, party_calls, rolls
from bot.wording.reply import Reply
from rules import RulesError
from rules.matching import same_names
from rules.ventura import Challenge

_LONG_WAIT = 10 * 60  # seconds, after which the GM may have stopped watching
_MOST_LOOKED_AT = 5  # calls whose rolls one command reads


def rolled_in(ctx: Context, party_call: PartyCall) -> Rolled:
    return party_call.by_seat(rolls.in_call(ctx.db, ctx.table_id, party_call.id))


def latest(ctx: Context) -> list[PartyCall]:
    """Those that may be open here, newest first and without their seats."""
    return (
        party_calls.latest_open(ctx.db, ctx.table_id, logbook.viewer(ctx).place_ids)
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
    """After a change to its rolls. Gives the ping for its GM, if this command made the last roll."""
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
    """The one who was called, or else the one that a member with a single seat plays now."""
    called = characters.by_id(ctx.db, ctx.table_id, seat.character_id)
    if called and called.owner_id == seat.member_id:
        return called
    if sum(each.member_id == seat.member_id for each in party_call.seats) > 1:
        return None
    return characters.active(ctx.db, ctx.table_id, seat.member_id)


def has_rolled(rolled: Rolled, character: Character | None) -> bool:
    """Whoever owned them then."""
    return any(character and parts[0].character_id == character.id for parts in rolled.values())


def latecomers_seat(party_call: PartyCall, member_id: int, character: Character | None) -> Seat:
    die = (character and character.die) or party_call.table_die
    return Seat(member_id=member_id, character_id=character.id if character else None, die=die)


def answered_by(
    ctx: Context,
    among: Sequence[PartyCall],
    actor: Character | None,
    against: Sequence[tuple[Character | None, Challenge]],
    typed_die: int | None,
) -> tuple[PartyCall, Seat] | None:
    """The newest call that asks for this very roll, and the actor's seat in it, which may be new."""
    matching = [each for each in among if _asks_for(ctx, each, actor, against)][:_MOST_LOOKED_AT]
    for party_call, rolled in still_waiting(ctx, matching):
        seat = _free_seat(ctx, party_call, rolled, actor)
        if seat and typed_die in (None, party_call.call.die or seat.die):
            return party_call, seat
    return None


def _asks_for(
    ctx: Context,
    party_call: PartyCall,
    actor: Character | None,
    against: Sequence[tuple[Character | None, Challenge]],
) -> bool:
    call, own = party_call.call, against[0][1]
    if party_call.hidden or party_call.private_thread_id != ctx.private_place_id or call.kind is not own.kind:
        return False
    asked = [(each.id, each.target.basis, each.target.number) for each in party_call.opponents]
    typed = [(who and who.id, each.basis, each.target) for who, each in against]
    is_feature = any(_means(actor, each, own.feature) for each in call.features) or not call.features
    due = sheet_of(actor).features.get(own.feature) if call.own_score is None else call.own_score
    return asked == typed and is_feature and due in (None, own.own_score)


def _means(actor: Character | None, called: str, feature: str) -> bool:
    with suppress(RulesError):
        return sheet_of(actor).feature(called)[0] == feature
    return bool(same_names(called, [feature]))


def _free_seat(ctx: Context, party_call: PartyCall, rolled: Rolled, actor: Character | None) -> Seat | None:
    member_id = actor.owner_id if actor else ctx.member.id
    if (
        member_id is None
        or has_rolled(rolled, actor)
        or party_call.mark_of(member_id) in party_call.forgotten
    ):
        return None
    if seats := [seat for seat in party_call.seats if seat.member_id == member_id]:
        called = [seat for seat in seats if actor and seat.character_id == actor.id]
        seat = (called or seats)[0]
        who = character_in(ctx, party_call, seat)
        return seat if seat not in rolled and (who and who.id) == (actor and actor.id) else None
    is_player = actor.is_active if actor else not ctx.is_gm
    has_room = (len(party_call.seats) + 1) * len(party_call.opponents) <= MOST_SEATS
    return (
        latecomers_seat(party_call, member_id, actor)
        if party_call.for_everyone and is_player and has_room
        else None
    )


def hand_over(ctx: Context, character: Character, member_id: int) -> None:
    """A seat that has yet to roll goes with its character, unless the new owner has one already."""
    for party_call, rolled in still_waiting(ctx, latest(ctx)[:_MOST_LOOKED_AT]):
        seat = next((each for each in party_call.seats if each.character_id == character.id), None)
        if seat and seat not in rolled and all(each.member_id != member_id for each in party_call.seats):
            party_calls.move_seat(ctx.db, ctx.table_id, party_call.id, seat, member_id)
            ctx.changed_calls.add(party_call.id)
