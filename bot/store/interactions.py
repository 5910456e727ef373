"""The interactions already acted on, since Discord may deliver one twice."""

from sqlalchemy import delete, text

from bot.store.database import Connection
from bot.store.schema import interactions

_CLAIM = text("INSERT INTO interactions (id, at) VALUES (:id, :at) ON CONFLICT DO NOTHING")


def claim(db: Connection, interaction_id: int, now: int) -> bool:
    """True the first time only."""
    return db.execute(_CLAIM, {"id": interaction_id, "at": now}).rowcount == 1


def remove_before(db: Connection, time: int) -> None:
    db.execute(delete(interactions).where(interactions.c.at < time))
