"""Converts between a roll and the rows that hold it, one for each target."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, Generic

from msgspec import Meta

from bot.records import (
    NOT_PAID,
    Audience,
    Count,
    Die,
    Id,
    LoggedRoll,
    Name,
    Note,
    Number,
    Paid,
    R,
    Record,
    Settled,
    Spent,
    Stakes,
    Target,
    Time,
    Wound,
)
from rules import limits, ventura


class RollRow(Record, Generic[R], frozen=True, kw_only=True):
    """Holds a roll against one target, flat, as it is stored and exported."""

    number: Count
    position: Annotated[int, Meta(ge=0, lt=limits.LISTED)] = 0
    at: Time
    result: R
    name: Name
    character_id: Id | None = None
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
    hp_left: Number | None = None
    damage: Count | None = None
    on_actor: bool = False
    heals: bool = False
    in_fight: bool = False
    stakes: Stakes = ()
    paid: Paid = NOT_PAID
    spent: Spent | None = None


def to_row(logged: LoggedRoll[R]) -> RollRow[R]:
    target, audience = logged.target, logged.audience
    presses = target.wound.presses + (target.wound.presses % 2 != target.wound.applied)
    return RollRow(
        number=logged.number,
        position=target.position,
        character_id=logged.character_id,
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
        void=target.void,
        presses=presses,
        hp_taken=target.wound.hp_taken,
        hp_left=target.wound.hp_left,
        damage=target.wound.damage,
        on_actor=target.wound.on_actor,
        heals=target.wound.heals,
        in_fight=target.in_fight,
        stakes=target.stakes,
        paid=target.paid,
        spent=target.spent,
    )


def from_rows(rows: Iterable[RollRow[R]]) -> Iterator[LoggedRoll[R]]:
    """Rebuilds rolls from their rows. The rows of each roll must be next to each other."""
    for _number, group in groupby(rows, key=lambda row: row.number):
        row, *others = sorted(group, key=lambda row: row.position)
        yield LoggedRoll(
            number=row.number,
            at=row.at,
            name=row.name,
            owner_id=row.owner_id,
            roller_id=row.roller_id,
            roller_name=row.roller_name,
            targets=tuple(map(_target, [row, *others])),
            audience=Audience(row.secret, row.hidden, row.private_thread_id),
            note=row.note,
            table_die=row.table_die,
            call_id=row.call_id,
            repeats=row.repeats,
            character_id=row.character_id,
        )


def _target(row: RollRow[R]) -> Target[R]:
    applied = row.presses % 2 == 1  # Apply makes it odd and Undo even, so the row needs no column for it
    return Target(
        result=row.result,
        position=row.position,
        id=row.opponent_id,
        owner_id=row.opponent_owner_id,
        name=row.opponent_name,
        amended=row.amended,
        settled=row.settled,
        void=row.void,
        in_fight=row.in_fight,
        stakes=row.stakes,
        paid=row.paid,
        spent=row.spent,
        wound=Wound(applied, row.hp_taken, row.presses, row.damage, row.hp_left, row.on_actor, row.heals),
    )
