"""Stores what a private button or form is about, when that does not fit in its id."""

from typing import TypeVar

from sqlalchemy import delete, func, insert

from bot.records import from_json, to_json
from bot.store.database import Connection, new_id
from bot.store.schema import prompts

T = TypeVar("T")
_C = prompts.c
_LARGE = 100_000


def save(db: Connection, table_id: int, member_id: int, subject: object, now: int) -> int:
    key, payload = new_id(), to_json(subject).encode()
    if len(payload) > _LARGE:  # one waiting upload for each member, so that nobody fills the disk
        db.execute(delete(prompts).where(_C.member_id == member_id, func.length(_C.payload) > _LARGE))
    row = {"table_id": table_id, "id": key, "member_id": member_id, "at": now, "payload": payload}
    db.execute(insert(prompts), row)
    return key


def load(db: Connection, table_id: int, member_id: int, key: int, kind: type[T]) -> T | None:
    query = prompts.select().where(_C.table_id == table_id, _C.id == key, _C.member_id == member_id)
    row = db.execute(query).first()
    return from_json(row.payload, kind) if row else None


def remove(db: Connection, table_id: int, member_id: int, key: int) -> bool:
    """Removes a prompt, and tells whether it was there."""
    query = delete(prompts).where(_C.table_id == table_id, _C.id == key, _C.member_id == member_id)
    return db.execute(query).rowcount == 1
