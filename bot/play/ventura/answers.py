"""Lets a typed trial answer an open call that asks for the same roll."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.engine.context import Context
from bot.records import MOST_SEATS, Character, PartyCall, Seat, copy_with
from bot.replies.party_calls import Rolled
from bot.store import party_calls
from bot.table.open_calls import (
    MOST_LOOKED_AT,
    character_in,
    has_rolled,
    latecomers_seat,
    latest,
    still_waiting,
)
from bot.table.roster import sheet_of
from rules import Problem, RulesError, limits
from rules.reading.matching import match
from rules.ventura import Call, Challenge

Against = list[tuple[Character | None, Challenge]]  # one actor's, for each opponent

_OLDEST = 30 * 24 * 60 * 60  # seconds, after which the same numbers are a coincidence
_MOST_FEATURES = 4  # of a call's `agi or str`, since each is looked for on each actor's sheet


class Answers:
    """Matches one command's rolls to open calls, reading each call once however many actors there are."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self._visible = [
            each
            for each in latest(ctx)
            if not each.hidden
            and each.private_thread_id == ctx.private_place_id
            and ctx.now - each.at < _OLDEST
        ]
        self._read: dict[int, tuple[PartyCall, Rolled] | None] = {}

    def seat(
        self, actor: Character | None, against: Against, typed_die: int | None
    ) -> tuple[PartyCall | None, Against]:
        """Gives the newest call that this roll answers, if any, and the roll as that call has it."""
        alike = (
            (each, call)
            for each in self._visible
            for call in each.calls_for(None)
            if _looks_alike(each, call, against)
        )
        for candidate, call in islice(alike, MOST_LOOKED_AT):
            if not (_is_on_sheet(call, actor, against[0][1]) and (found := self._whole(candidate))):
                continue
            party_call, rolled = found
            seat = _free_seat(self.ctx, party_call, rolled, actor)
            if (
                seat
                and typed_die in (None, call.die or seat.die)
                and seat.number in (None, against[0][1].target)
            ):
                if seat not in party_call.seats:
                    party_calls.add_seat(self.ctx.db, self.ctx.table_id, party_call.id, seat)
                    self._read[party_call.id] = copy_with(party_call, seats=(*party_call.seats, seat)), rolled
                return party_call, [(who, _as_called(each, call, seat)) for who, each in against]
        return None, against

    def asking_for(self, actor: Character | None, features: Sequence[str]) -> PartyCall | None:
        """Finds the newest call that waits for this character's roll on one of these features."""
        sheet = sheet_of(actor)
        own = [sheet.feature(each)[0] for each in features[:_MOST_FEATURES] if sheet.finds(each)]
        for candidate in self._visible:
            is_alike = own and any(match(each, own[:1]) for each in candidate.call.features[:_MOST_FEATURES])
            if (
                is_alike
                and not candidate.terms.formula
                and (found := self._whole(candidate))
                and _free_seat(self.ctx, *found, actor)
            ):
                return found[0]
        return None

    def _whole(self, party_call: PartyCall) -> tuple[PartyCall, Rolled] | None:
        if party_call.id not in self._read and len(self._read) < MOST_LOOKED_AT:
            self._read[party_call.id] = next(still_waiting(self.ctx, [party_call]), None)
        return self._read.get(party_call.id)


def _looks_alike(party_call: PartyCall, call: Call, against: Against) -> bool:
    own = against[0][1]
    asked = [(each.id, each.target.basis, each.target.number) for each in party_call.opponents]
    asked[0] = (
        party_call.opponent_id,
        call.target.basis,
        own.target if party_call.terms.formula else call.target.number,
    )
    if call.kind is not own.kind or asked != [
        (who and who.id, each.basis, each.target) for who, each in against
    ]:
        return False
    return not call.features or any(match(each, [own.feature]) for each in call.features[:_MOST_FEATURES])


def _is_on_sheet(call: Call, actor: Character | None, own: Challenge) -> bool:
    """Tells whether Roll would have used this feature and score, where there is one to compare with."""
    features = sheet_of(actor).features
    due = features.get(own.feature) if call.own_score is None else call.own_score
    meant = (each for each in call.features[:_MOST_FEATURES] if match(each, [own.feature]))
    with suppress(RulesError):  # two of the sheet's fit, and the player has chosen
        if (called := next(meant, None)) and match(called, features) not in (None, own.feature):
            return False
    return due in (None, own.own_score)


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


def _as_called(challenge: Challenge, called: Call, seat: Seat) -> Challenge:
    """Applies the GM's die and bonus. A typed bonus is added, unless it only repeats the GM's."""
    bonus = challenge.bonus + (called.bonus if challenge.bonus != called.bonus else 0)
    if abs(bonus) > limits.NUMBER:
        raise RulesError(Problem.OUT_OF_RANGE, str(bonus))
    return replace(challenge, bonus=bonus, opposing_bonus=called.opposing_bonus, die=called.die or seat.die)
