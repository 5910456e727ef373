"""Stores a GM's calls and their seats."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Row, bindparam, false, func, insert, select, update

from bot.records import Opponent, PartyCall, Seat, Terms, from_json, to_json
from bot.store.database import Connection
from bot.store.schema import calls, seats
from rules import ventura

_C = calls.c
_FIELDS = [field for field in PartyCall.__struct_fields__ if field != "seats"]
_ALL = select(*(_C[field] for field in _FIELDS)).where(_C.table_id == bindparam("table_id"))
_BY_ID = _ALL.where(_C.id == bindparam("id"))
_MOST_OPEN = 25
IS_OPEN = (_C.closed == false()) & (_C.is_answered == false())
_IS_HERE = _C.private_thread_id.is_(None) | _C.private_thread_id.in_(bindparam("places", expanding=True))
_LATEST_OPEN = _ALL.where(IS_OPEN, _IS_HERE).order_by(_C.at.desc(), _C.id).limit(_MOST_OPEN)
_IN_CALL = (seats.c.table_id == bindparam("table_id")) & (seats.c.call_id == bindparam("call_id"))
_SEATS = (
    select(*(seats.c[field] for field in Seat.__struct_fields__)).where(_IN_CALL).order_by(seats.c.position)
)


def _party_call(
    db: Connection, table_id: int, row: Row[*tuple[Any, ...]], with_seats: bool = True
) -> PartyCall:
    fields = dict(zip(_FIELDS, row, strict=True))
    seated = db.execute(_SEATS, {"table_id": table_id, "call_id": fields["id"]}).all() if with_seats else ()
    fields["call"] = from_json(fields["call"], ventura.Call)
    fields["forgotten"] = from_json(fields["forgotten"], tuple[int, ...])
    fields["terms"] = from_json(fields["terms"] or "{}", Terms)
    fields["others"] = from_json(fields["others"] or "[]", tuple[Opponent, ...])
    return PartyCall(
        **fields, seats=tuple(Seat(**dict(zip(Seat.__struct_fields__, seat, strict=True))) for seat in seated)
    )


def _row(party_call: PartyCall) -> dict[str, Any]:
    row = {field: getattr(party_call, field) for field in _FIELDS}
    others = to_json(party_call.others) if party_call.others else None
    return row | {
        "call": to_json(party_call.call),
        "forgotten": to_json(party_call.forgotten),
        "others": others,
        "terms": None if party_call.terms == Terms() else to_json(party_call.terms),
    }


def by_id(db: Connection, table_id: int, call_id: int, with_seats: bool = True) -> PartyCall | None:
    row = db.execute(_BY_ID, {"table_id": table_id, "id": call_id}).first()
    return _party_call(db, table_id, row, with_seats) if row else None


def latest_open(db: Connection, table_id: int, place_ids: Sequence[int]) -> list[PartyCall]:
    """Lists the latest open calls, without their seats."""
    rows = db.execute(_LATEST_OPEN, {"table_id": table_id, "places": place_ids}).all()
    return [_party_call(db, table_id, row, with_seats=False) for row in rows]


def last(db: Connection, table_id: int, place_ids: Sequence[int], may_be_hidden: bool) -> PartyCall | None:
    query = _ALL.where(_IS_HERE) if may_be_hidden else _ALL.where(_IS_HERE, ~_C.hidden)
    row = db.execute(
        query.order_by(_C.serial.desc(), _C.at.desc()).limit(1), {"table_id": table_id, "places": place_ids}
    ).first()
    return _party_call(db, table_id, row) if row else None


def next_serial(db: Connection, table_id: int) -> int:
    return (db.scalar(select(func.max(_C.serial)).where(_C.table_id == table_id)) or 0) + 1


def everything(db: Connection, table_id: int) -> Iterator[PartyCall]:
    with db.execute(
        _ALL.order_by(_C.at, _C.id).execution_options(yield_per=100), {"table_id": table_id}
    ) as rows:
        yield from (_party_call(db, table_id, row) for row in rows)


def add(db: Connection, table_id: int, party_call: PartyCall) -> None:
    db.execute(insert(calls), _row(party_call) | {"table_id": table_id})
    where = {"table_id": table_id, "call_id": party_call.id}
    if party_call.seats:
        db.execute(
            insert(seats), [where | asdict(seat) | {"position": n} for n, seat in enumerate(party_call.seats)]
        )


def add_seat(db: Connection, table_id: int, call_id: int, seat: Seat) -> None:
    where = {"table_id": table_id, "call_id": call_id}
    last = db.scalar(select(func.max(seats.c.position)).where(_IN_CALL), where) or 0
    db.execute(insert(seats), where | asdict(seat) | {"position": last + 1})


def save(db: Connection, table_id: int, party_call: PartyCall) -> None:
    """Saves all of a call but its seats."""
    db.execute(update(calls).where(_C.table_id == table_id, _C.id == party_call.id), _row(party_call))


def move_seat(db: Connection, table_id: int, call_id: int, seat: Seat, member_id: int) -> None:
    is_it = (
        seats.c.table_id == table_id,
        seats.c.call_id == call_id,
        seats.c.character_id == seat.character_id,
    )
    db.execute(update(seats).where(*is_it).values(member_id=member_id))
