"""Records the interactions already acted on, since Discord may deliver one twice."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete

from bot.store.database import Connection
from bot.store.schema import interactions


def claim(db: Connection, ids: Iterable[int], now: int) -> set[int]:
    """Claims the ids, and gives those never claimed before. A second delivery waits for the same lock."""
    # Two statements for a whole burst. Their values are integers, so they are safe to write into them.
    if new := set(ids):
        listed = ", ".join(f"{id:d}" for id in new)
        new -= set(db.exec_driver_sql(f"SELECT id FROM interactions WHERE id IN ({listed})").scalars())
    if new:
        rows = ", ".join(f"({id:d}, {now:d})" for id in new)
        db.exec_driver_sql(f"INSERT INTO interactions (id, at) VALUES {rows}")
    return new


def release(db: Connection, ids: Collection[int]) -> None:
    """Releases ids that were claimed and then left for a later transaction."""
    if ids:
        db.execute(delete(interactions).where(interactions.c.id.in_(ids)))
