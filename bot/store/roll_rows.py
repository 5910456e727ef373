"""Between a roll and the row that holds it."""

from typing import Generic

from bot.records import (
    Audience,
    Count,
    Die,
    Id,
    LoggedRoll,
    Name,
    Note,
    R,
    Record,
    Settled,
    Target,
    Time,
    Wound,
)
from rules import ventura


class RollRow(Record, Generic[R], frozen=True, kw_only=True):
    """A roll, flat, as it is stored and exported."""

    number: Count
    at: Time
    result: R
    name: Name
    owner_id: Id | None = None
    roller_id: Id | None = None
    roller_name: Name = ""
    opponent_id: Id | None = None
    opponent_owner_id: Id | None = None
    opponent_name: Name = ""
    note: Note = ""
    table_die: Die = ventura.DEFAULT_DIE
    secret: bool = False
    hidden: bool = False
    private_thread_id: Id | None = None
    call_id: Id | None = None
    repeats: Count | None = None
    settled: Settled | None = None
    amended: R | None = None
    void: bool = False
    presses: Count = 0
    hp_taken: Count = 0


def to_row(logged: LoggedRoll[R]) -> RollRow[R]:
    (target,), audience = logged.targets, logged.audience
    return RollRow(
        number=logged.number,
        at=logged.at,
        result=target.result,
        name=logged.name,
        owner_id=logged.owner_id,
        roller_id=logged.roller_id,
        roller_name=logged.roller_name,
        opponent_id=target.id,
        opponent_owner_id=target.owner_id,
        opponent_name=target.name,
        note=logged.note,
        table_die=logged.table_die,
        secret=audience.secret,
        hidden=audience.hidden,
        private_thread_id=audience.private_thread_id,
        call_id=logged.call_id,
        repeats=logged.repeats,
        settled=target.settled,
        amended=target.amended,
        void=logged.void,
        presses=target.wound.presses,
        hp_taken=target.wound.hp_taken,
    )


def from_row(row: RollRow[R]) -> LoggedRoll[R]:
    applied = row.presses % 2 == 1  # Apply and Undo alternate, so the row needs no column for it
    target = Target(
        result=row.result,
        id=row.opponent_id,
        owner_id=row.opponent_owner_id,
        name=row.opponent_name,
        amended=row.amended,
        settled=row.settled,
        wound=Wound(applied, row.hp_taken, row.presses),
    )
    return LoggedRoll(
        number=row.number,
        at=row.at,
        name=row.name,
        owner_id=row.owner_id,
        roller_id=row.roller_id,
        roller_name=row.roller_name,
        targets=(target,),
        audience=Audience(row.secret, row.hidden, row.private_thread_id),
        note=row.note,
        table_die=row.table_die,
        call_id=row.call_id,
        repeats=row.repeats,
        void=row.void,
    )
