"""Stores a server's default die, and when the bot left it."""

from collections.abc import Iterable

from sqlalchemy import delete, select, update

from bot.store import schema, tables
from bot.store.database import Connection, upsert
from bot.store.schema import servers


def set_die(db: Connection, server_id: int, die: int | None) -> None:
    upsert(db, servers, {"id": server_id}, die=die)


def with_bot(db: Connection) -> set[int]:
    return set(db.scalars(select(servers.c.id).where(servers.c.has_bot)))


def mark_joined(db: Connection, server_ids: Iterable[int]) -> None:
    for server_id in server_ids:
        upsert(db, servers, {"id": server_id}, has_bot=True, left_at=None)


def mark_left(db: Connection, server_ids: Iterable[int], now: int) -> None:
    for server_id in server_ids:
        db.execute(update(servers).where(servers.c.id == server_id).values(has_bot=False, left_at=now))


def left_before(db: Connection, time: int) -> list[int]:
    return list(db.scalars(select(servers.c.id).where(servers.c.left_at <= time)))


def discard(db: Connection, server_id: int) -> None:
    for table_id in db.scalars(
        select(schema.tables.c.id).where(schema.tables.c.server_id == server_id)
    ).all():
        tables.discard(db, table_id)
    db.execute(delete(servers).where(servers.c.id == server_id))
