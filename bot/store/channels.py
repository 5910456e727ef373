"""Stores which table each channel plays at."""

from msgspec.structs import asdict
from sqlalchemy import delete, or_, select, update

from bot.records import Pointer
from bot.store.database import Connection, upsert
from bot.store.schema import channels, messages, tables

_C = channels.c
POINTER = [_C[field] for field in Pointer.__struct_fields__]


def by_id(db: Connection, id: int) -> Pointer | None:
    row = db.execute(select(*POINTER).where(_C.id == id)).first()
    return Pointer(*row) if row else None


def at(db: Connection, table_id: int) -> list[Pointer]:
    """Lists the channels that play at a table, its own channel first."""
    query = select(*POINTER).where(_C.table_id == table_id).order_by(_C.is_link, _C.id)
    return [Pointer(*row) for row in db.execute(query)]


def is_reached(db: Connection, table_id: int, but_for: int = 0) -> bool:
    """Tells whether any other channel plays at the table, or has put it aside."""
    reaches = or_(_C.table_id == table_id, _C.aside_id == table_id)
    return db.scalar(select(_C.id).where(reaches, _C.id != but_for).limit(1)) is not None


def save(db: Connection, pointer: Pointer) -> None:
    db.execute(update(tables).where(tables.c.id == pointer.table_id).values(erase_at=None))
    upsert(db, channels, {"id": pointer.id}, **asdict(pointer))


def leave(db: Connection, table_id: int, id: int) -> None:
    """Stops updating the table's messages in a channel, since they would reveal what goes on at the table."""
    is_there = or_(messages.c.pointer_id == id, messages.c.channel_id == id)
    db.execute(delete(messages).where(messages.c.table_id == table_id, is_there))


def remove(db: Connection, pointer: Pointer, erase_at: int) -> None:
    """Forgets a deleted channel. A table that no channel reaches any more is erased at `erase_at`."""
    db.execute(delete(channels).where(_C.id == pointer.id))
    leave(db, pointer.table_id, pointer.id)
    for table_id in filter(None, (pointer.table_id, pointer.aside_id)):
        if not is_reached(db, table_id):
            db.execute(update(tables).where(tables.c.id == table_id).values(erase_at=erase_at))


def move_all(db: Connection, old_id: int, new_id: int) -> None:
    db.execute(update(tables).where(tables.c.id == new_id).values(erase_at=None))
    for column in (_C.table_id, _C.aside_id):
        db.execute(update(channels).where(column == old_id).values({column: new_id}))


def release_all(db: Connection, table_id: int) -> None:
    """Gives each linked channel back the table that it had."""
    db.execute(update(channels).where(_C.aside_id == table_id).values(aside_id=None))
    back = {"table_id": _C.aside_id, "aside_id": None, "is_link": False, "is_private": False}
    db.execute(update(channels).where(_C.table_id == table_id, _C.aside_id.is_not(None)).values(back))
    db.execute(delete(channels).where(_C.table_id == table_id))
