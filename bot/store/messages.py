"""Stores where each tracker and party call was posted, and what it shows."""

from msgspec.structs import asdict
from sqlalchemy import delete, select, update

from bot.records import Address, Pointer
from bot.store.database import Connection, upsert
from bot.store.schema import messages

_C = messages.c


def find(db: Connection, table_id: int, subject: int) -> tuple[Address, int] | None:
    """Gives a posted message's address and digest."""
    query = select(_C.channel_id, _C.message_id, _C.digest).where(
        _C.table_id == table_id, _C.subject == subject
    )
    row = db.execute(query).first()
    return (Address(row.channel_id, row.message_id), row.digest) if row else None


def save(db: Connection, pointer: Pointer, subject: int, address: Address, digest: int) -> None:
    key = {"table_id": pointer.table_id, "subject": subject}
    upsert(db, messages, key, pointer_id=pointer.id, digest=digest, **asdict(address))


def set_digest(db: Connection, table_id: int, subject: int, digest: int) -> None:
    db.execute(update(messages).where(_C.table_id == table_id, _C.subject == subject).values(digest=digest))


def remove(db: Connection, table_id: int, subject: int) -> None:
    db.execute(delete(messages).where(_C.table_id == table_id, _C.subject == subject))
