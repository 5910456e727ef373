"""Erasing a member from every table."""

from sqlalchemy import delete, select, update

from bot.store.database import Connection
from bot.store.memos import member_key
from bot.store.schema import calls, characters, gms, memos, prompts, rolls, seats, tables


def forget(db: Connection, member_id: int) -> None:
    made, is_nobodys = rolls.c.roller_id == member_id, rolls.c.owner_id.is_(None)
    their_calls = select(calls.c.id).where(calls.c.caller_id == member_id)
    for statement in (
        delete(tables).where(tables.c.dm_member_id == member_id),
        delete(characters).where(characters.c.owner_id == member_id),
        delete(rolls).where((rolls.c.owner_id == member_id) | (made & is_nobodys)),
        # Other members keep their own rolls, without this one's id, names or words.
        update(rolls).where(made).values(roller_id=None, roller_name="", note=""),
        update(rolls)
        .where(rolls.c.opponent_owner_id == member_id)
        .values(opponent_id=None, opponent_owner_id=None, opponent_name=""),
        update(rolls).where(rolls.c.call_id.in_(their_calls)).values(note=""),
        delete(calls).where((calls.c.caller_id == member_id) | (calls.c.opponent_owner_id == member_id)),
        delete(seats).where(seats.c.member_id == member_id),
        delete(gms).where(gms.c.id == member_id),
        delete(memos).where(memos.c.key == member_key(member_id)),
        delete(prompts).where(prompts.c.member_id == member_id),
    ):
        db.execute(statement)
