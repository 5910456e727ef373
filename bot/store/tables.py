"""A table's settings, GMs and turn order."""

from sqlalchemy import BigInteger, bindparam, delete, func, insert, select, update

from bot.records import Holder, Place, Table, TurnOrder, from_json, to_json
from bot.store.database import Connection, upsert
from bot.store.schema import gms, rolls, servers, tables, threads
from rules.two_d10 import Beat, Matrix

_TABLE_ID = bindparam("table_id", type_=BigInteger)
_LOAD = select(
    select(tables.c.id).where(tables.c.id == _TABLE_ID).exists(),
    select(threads.c.die)
    .where(threads.c.table_id == _TABLE_ID, threads.c.id == bindparam("thread_id"))
    .scalar_subquery(),
    select(tables.c.die).where(tables.c.id == _TABLE_ID).scalar_subquery(),
    select(servers.c.die).where(servers.c.id == bindparam("server_id")).scalar_subquery(),
    select(tables.c.beat).where(tables.c.id == _TABLE_ID).scalar_subquery(),
    select(func.max(rolls.c.number)).where(rolls.c.table_id == _TABLE_ID).scalar_subquery(),
)
_GMS = select(gms.c.id, gms.c.is_role).where(gms.c.table_id == _TABLE_ID).order_by(gms.c.id)


def load(db: Connection, place: Place) -> Table:
    where = {"table_id": place.table_id, "thread_id": place.thread_id, "server_id": place.server_id}
    exists, thread_die, channel_die, server_die, beat, last_roll = db.execute(_LOAD, where).one()
    return Table(exists, thread_die, channel_die, server_die, Beat(beat) if beat else None, last_roll or 0)


def create(db: Connection, place: Place) -> None:
    db.execute(
        insert(tables),
        {"id": place.table_id, "server_id": place.server_id, "dm_member_id": place.dm_member_id},
    )


def erase(db: Connection, table_id: int) -> None:
    db.execute(delete(tables).where(tables.c.id == table_id))


def _set(db: Connection, table_id: int, **values: object) -> None:
    db.execute(update(tables).where(tables.c.id == table_id).values(**values))


def set_channel_die(db: Connection, table_id: int, die: int | None) -> None:
    _set(db, table_id, die=die)


def set_thread_die(db: Connection, table_id: int, thread_id: int, die: int | None) -> None:
    if die:
        upsert(db, threads, {"table_id": table_id, "id": thread_id}, die=die)
    else:
        db.execute(delete(threads).where(threads.c.table_id == table_id, threads.c.id == thread_id))


def thread_dice(db: Connection, table_id: int) -> dict[int, int]:
    query = select(threads.c.id, threads.c.die).where(threads.c.table_id == table_id).order_by(threads.c.id)
    return {row.id: row.die for row in db.execute(query)}


def set_beat(db: Connection, table_id: int, beat: Beat | None) -> None:
    _set(db, table_id, beat=beat and beat.value)


def matrix(db: Connection, table_id: int) -> Matrix | None:
    stored = db.scalar(select(tables.c.matrix).where(tables.c.id == table_id))
    return from_json(stored, Matrix) if stored else None


def set_matrix(db: Connection, table_id: int, matrix: Matrix | None) -> None:
    _set(db, table_id, matrix=matrix and to_json(matrix))


def turn_order(db: Connection, table_id: int) -> TurnOrder | None:
    stored = db.scalar(select(tables.c.turns).where(tables.c.id == table_id))
    return from_json(stored, TurnOrder) if stored else None


def set_turn_order(db: Connection, table_id: int, order: TurnOrder | None) -> None:
    _set(db, table_id, turns=order and to_json(order))


def named_gms(db: Connection, table_id: int) -> list[Holder]:
    return [Holder(*row) for row in db.execute(_GMS, {"table_id": table_id})]


def add_gm(db: Connection, table_id: int, holder: Holder) -> None:
    upsert(db, gms, {"table_id": table_id, "id": holder.id}, is_role=holder.is_role)


def remove_gm(db: Connection, table_id: int, holder: Holder) -> None:
    db.execute(delete(gms).where(gms.c.table_id == table_id, gms.c.id == holder.id))
