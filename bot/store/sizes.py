"""Tells whether a job has little to do, at a cost that does not grow with the data."""

from sqlalchemy import ColumnElement, select, true

from bot.store.database import Connection
from bot.store.schema import calls, changes, characters, deleted, rolls

_FEW = {rolls: 2000, changes: 500, characters: 100, calls: 100, deleted: 100}


def is_small_table(db: Connection, table_id: int) -> bool:
    return not any(_has_more(db, part.c.table_id == table_id, few) for part, few in _FEW.items())


def has_few_traces(db: Connection, member_id: int) -> bool:
    traces = (
        rolls.c.owner_id,
        rolls.c.roller_id,
        rolls.c.opponent_owner_id,
        changes.c.maker_id,
        calls.c.caller_id,
    )
    return not any(_has_more(db, column == member_id, _FEW[column.table]) for column in traces)


def _has_more(db: Connection, where: ColumnElement[bool], few: int) -> bool:
    return db.execute(select(true()).where(where).offset(few).limit(1)).first() is not None
