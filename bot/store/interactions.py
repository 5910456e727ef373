"""The interactions already acted on, since Discord may deliver one twice."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete

from bot.store.database import Connection
from bot.store.schema import interactions


def claim(db: Connection, ids: Iterable[int], now: int) -> set[int]:
    """Those of the ids that were never claimed before."""
    # One statement for a whole burst. Its values are integers, so they are safe to write into it.
    rows = ", ".join(f"({id:d}, {now:d})" for id in set(ids))
    claiming = f"INSERT INTO interactions (id, at) VALUES {rows} ON CONFLICT DO NOTHING RETURNING id"
    return set(db.exec_driver_sql(claiming).scalars().all()) if rows else set()


def release(db: Connection, ids: Collection[int]) -> None:
    """Give back those that were claimed and then left for a later transaction."""
    if ids:
        db.execute(delete(interactions).where(interactions.c.id.in_(ids)))
