"""Stores members' saved lines."""

from collections.abc import Iterable

from sqlalchemy import delete, func, insert, select

from bot.records import SavedLine, from_json, to_json
from bot.store.database import Connection
from bot.store.schema import saved

_C = saved.c


def of_member(db: Connection, table_id: int, member_id: int) -> list[SavedLine]:
    query = select(_C.line).where(_C.table_id == table_id, _C.member_id == member_id)
    return sorted(
        (from_json(text, SavedLine) for text in db.scalars(query)), key=lambda each: each.name.casefold()
    )


def everything(db: Connection, table_id: int) -> list[SavedLine]:
    query = select(_C.line).where(_C.table_id == table_id).order_by(_C.id)
    return [from_json(text, SavedLine) for text in db.scalars(query)]


def count(db: Connection, table_id: int) -> int:
    return db.execute(select(func.count()).where(_C.table_id == table_id)).scalar_one()


def add(db: Connection, table_id: int, lines: Iterable[SavedLine]) -> None:
    rows = [
        {"table_id": table_id, "id": each.id, "member_id": each.member_id, "line": to_json(each)}
        for each in lines
    ]
    db.execute(insert(saved), rows)


def remove(db: Connection, table_id: int, lines: Iterable[SavedLine]) -> None:
    db.execute(delete(saved).where(_C.table_id == table_id, _C.id.in_([each.id for each in lines])))
