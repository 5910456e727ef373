"""Lets a typed trial answer an open call that asks for the same roll."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.engine.context import Context
from bot.records import Character, PartyCall, Progress, Seat, copy_with
from bot.table.open_calls import MOST_LOOKED_AT, latest, seat_for, still_waiting, take_seat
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
        self._read: dict[int, Progress | None] = {}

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
            party_call, seat = found.call, seat_for(self.ctx, found, actor)
            if (
                seat
                and typed_die in (None, call.die or seat.die)
                and seat.number in (None, against[0][1].target)
            ):
                take_seat(self.ctx, party_call, seat, actor)
                seats = party_call.seats if seat in party_call.seats else (*party_call.seats, seat)
                self._read[party_call.id] = replace(
                    found, call=copy_with(party_call, seats=seats), rolled={**found.rolled, seat: []}
                )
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
                and seat_for(self.ctx, found, actor)
            ):
                return found.call
        return None

    def _whole(self, party_call: PartyCall) -> Progress | None:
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


def _as_called(challenge: Challenge, called: Call, seat: Seat) -> Challenge:
    """Applies the GM's die and bonus. A typed bonus is added, unless it only repeats the GM's."""
    bonus = challenge.bonus + (called.bonus if challenge.bonus != called.bonus else 0)
    if abs(bonus) > limits.NUMBER:
        raise RulesError(Problem.OUT_OF_RANGE, str(bonus))
    return replace(challenge, bonus=bonus, opposing_bonus=called.opposing_bonus, die=called.die or seat.die)
