"""Small things that a front end remembers from one run to the next."""

from sqlalchemy import select

from bot.store.database import Connection, upsert
from bot.store.schema import memos


def get(db: Connection, key: str) -> str | None:
    value: str | None = db.scalar(select(memos.c.value).where(memos.c.key == key))
    return value


def put(db: Connection, key: str, value: str) -> None:
    upsert(db, memos, {"key": key}, value=value)


def member_key(member_id: int) -> str:
    """The key of a member's or channel's name, which the terminal has no Discord to ask for."""
    return f"member {member_id}"
