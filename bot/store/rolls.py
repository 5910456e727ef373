"""The roll log."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Row, Select, bindparam, func, insert, or_, select, update

from bot.games import GAMES, game_of
from bot.records import AnyRoll, Settled, VenturaRoll, from_json, to_json
from bot.store.database import Connection
from bot.store.roll_rows import RollRow, from_row, to_row
from bot.store.schema import rolls

_C = rolls.c
_FIELDS = RollRow.__struct_fields__
AGAINST_NPC = _C.opponent_id.is_not(None) & _C.opponent_owner_id.is_(None)  # or an unclaimed character
_INSERT = insert(rolls)
_ALL = select(_C.game, *(_C[field] for field in _FIELDS)).where(_C.table_id == bindparam("table_id"))
_BY_NUMBER = _ALL.where(_C.number == bindparam("number"))
_IN_CALL = _ALL.where(_C.call_id == bindparam("call_id")).order_by(_C.number)


class Viewer(NamedTuple):
    """Who is reading the log, and from where."""

    table_id: int
    member_id: int
    is_gm: bool
    private_thread_id: int | None


def _decoded(row: Row[*tuple[Any, ...]]) -> RollRow[Any]:
    game, *values = row
    fields = dict(zip(_FIELDS, values, strict=True))
    for field in ("result", "amended"):
        fields[field] = fields[field] and from_json(fields[field], GAMES[game].result)
    fields["settled"] = fields["settled"] and Settled(fields["settled"])
    return RollRow(**fields)


def _encoded(table_id: int, roll: RollRow[Any]) -> dict[str, Any]:
    outcome = getattr(roll.result, "outcome", None)
    return asdict(roll) | {
        "table_id": table_id,
        "game": game_of(roll.result).name,
        "result": to_json(roll.result),
        "outcome": outcome and outcome.value,
        "amended": roll.amended and to_json(roll.amended),
        "settled": roll.settled and roll.settled.value,
    }


def add(db: Connection, table_id: int, rows: Iterable[RollRow[Any]]) -> None:
    db.execute(_INSERT, [_encoded(table_id, row) for row in rows])


def save(db: Connection, table_id: int, roll: AnyRoll) -> None:
    db.execute(
        update(rolls).where(_C.table_id == table_id, _C.number == roll.number),
        _encoded(table_id, to_row(roll)),
    )


def by_number(db: Connection, table_id: int, number: int) -> AnyRoll | None:
    row = db.execute(_BY_NUMBER, {"table_id": table_id, "number": number}).first()
    return from_row(_decoded(row)) if row else None


def seen_by(db: Connection, viewer: Viewer, number: int) -> AnyRoll | None:
    row = db.execute(_visible(viewer).where(_C.number == number), {"table_id": viewer.table_id}).first()
    return from_row(_decoded(row)) if row else None


def in_call(db: Connection, table_id: int, call_id: int) -> dict[int, VenturaRoll]:
    """Each member's latest roll in a call."""
    found = map(_decoded, db.execute(_IN_CALL, {"table_id": table_id, "call_id": call_id}).all())
    return {row.owner_id: from_row(row) for row in found if row.owner_id is not None}


def reveal(db: Connection, table_id: int, call_id: int) -> None:
    db.execute(update(rolls).where(_C.table_id == table_id, _C.call_id == call_id).values(hidden=False))


def count(db: Connection, table_id: int) -> int:
    return db.execute(select(func.count()).where(_C.table_id == table_id)).scalar_one()


def everything(db: Connection, table_id: int, game: str) -> Iterator[RollRow[Any]]:
    return _stream(db, _ALL.where(_C.game == game).order_by(_C.number), table_id)


def before(db: Connection, viewer: Viewer, number: int, most: int) -> Iterator[AnyRoll]:
    """The latest visible rolls below a number, newest first. It walks the index, however long the log."""
    query = _visible(viewer).where(_C.number < number).order_by(_C.number.desc()).limit(most)
    return map(from_row, _stream(db, query, viewer.table_id))


def after(db: Connection, viewer: Viewer, number: int, most: int | None = None) -> Iterator[AnyRoll]:
    """The earliest visible rolls above a number, oldest first."""
    query = _visible(viewer).where(_C.number > number).order_by(_C.number).limit(most)
    return map(from_row, _stream(db, query, viewer.table_id))


def _visible(viewer: Viewer) -> Select[*tuple[Any, ...]]:
    """The one place that says who is in a roll's audience."""
    is_here = or_(_C.private_thread_id.is_(None), _C.private_thread_id == viewer.private_thread_id)
    if viewer.is_gm:  # a roll shows a score of its target, so no NPC is rolled against behind the GM's back
        return _ALL.where(is_here | AGAINST_NPC)
    return _ALL.where(is_here, ~_C.hidden, ~_C.secret | (_C.roller_id == viewer.member_id))


def _stream(db: Connection, query: Select[*tuple[Any, ...]], table_id: int) -> Iterator[RollRow[Any]]:
    with db.execute(query.execution_options(yield_per=100), {"table_id": table_id}) as rows:
        yield from map(_decoded, rows)
