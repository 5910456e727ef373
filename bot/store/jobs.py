"""Stores each long job until its member has been told how it ended."""

from typing import NamedTuple

from sqlalchemy import delete, select, update

from bot.store.database import Connection, upsert
from bot.store.schema import jobs


class Untold(NamedTuple):
    id: int  # of its interaction
    member_id: int
    server_id: int | None
    command: str
    is_done: bool = False  # it has taken effect


def add(db: Connection, job: Untold, now: int) -> None:
    upsert(
        db,
        jobs,
        {"id": job.id},
        member_id=job.member_id,
        server_id=job.server_id,
        command=job.command,
        at=now,
    )


def mark_done(db: Connection, id: int) -> None:
    db.execute(update(jobs).where(jobs.c.id == id).values(is_done=True))


def untold(db: Connection) -> list[Untold]:
    query = select(*(jobs.c[field] for field in Untold._fields)).order_by(jobs.c.id)
    return [Untold(*row) for row in db.execute(query)]


def take(db: Connection, id: int) -> Untold | None:
    row = db.execute(select(*(jobs.c[field] for field in Untold._fields)).where(jobs.c.id == id)).first()
    db.execute(delete(jobs).where(jobs.c.id == id))
    return Untold(*row) if row else None
