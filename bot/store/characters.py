"""Player characters and NPCs."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Select, Text, bindparam, delete, func, insert, or_, select, update

from bot.records import Character, from_json, to_json
from bot.store.database import Connection
from bot.store.schema import characters
from rules import Sheet
from rules.words import name_key, name_stem

_C = characters.c
_ALL = select(*(_C[field] for field in Character.__struct_fields__)).where(
    _C.table_id == bindparam("table_id")
)
_PLAYED = _C.is_active & (_C.owner_id == bindparam("member_id"))
_ACTIVE = _ALL.where(_PLAYED)
_BY_ID = _ALL.where(_C.id == bindparam("id"))
_BY_KEY = _ALL.where(_C.key == bindparam("key"))
_IN_TEXT = _ALL.where(or_(_PLAYED, bindparam("text", type_=Text).like("% " + _C.stem + " %")))


def _found(db: Connection, query: Select[*tuple[Any, ...]], **where: object) -> list[Character]:
    rows = db.execute(query, where).mappings().all()
    return [Character(**{**row, "sheet": from_json(row["sheet"], Sheet)}) for row in rows]


def _row(character: Character) -> dict[str, Any]:
    derived = {"key": name_key(character.name), "stem": name_stem(character.name)}
    return asdict(character) | derived | {"sheet": to_json(character.sheet)}


def active(db: Connection, table_id: int, member_id: int) -> Character | None:
    return next(iter(_found(db, _ACTIVE, table_id=table_id, member_id=member_id)), None)


def by_id(db: Connection, table_id: int, character_id: int | None) -> Character | None:
    return next(iter(_found(db, _BY_ID, table_id=table_id, id=character_id)), None)


def by_name(db: Connection, table_id: int, name: str) -> Character | None:
    return next(iter(_found(db, _BY_KEY, table_id=table_id, key=name_key(name))), None)


def in_text(db: Connection, table_id: int, member_id: int, text: str) -> list[Character]:
    """The member's active character, and all that the text may name. One statement serves a whole roll."""
    return _found(db, _IN_TEXT, table_id=table_id, member_id=member_id, text=f" {name_key(text)} ")


def party(db: Connection, table_id: int) -> list[Character]:
    return _found(db, _ALL.where(_C.is_active).order_by(_C.key), table_id=table_id)


def everyone(db: Connection, table_id: int) -> list[Character]:
    """In a natural order, with Goblin 2 before Goblin 10."""
    return _found(db, _ALL.order_by(_C.stem, func.length(_C.key), _C.key), table_id=table_id)


def count(db: Connection, table_id: int) -> int:
    return db.execute(select(func.count()).where(_C.table_id == table_id)).scalar_one()


def add(db: Connection, table_id: int, character: Character) -> None:
    _make_way(db, table_id, character)
    db.execute(insert(characters), _row(character) | {"table_id": table_id})


def save(db: Connection, table_id: int, character: Character) -> None:
    _make_way(db, table_id, character)
    db.execute(update(characters).where(_C.table_id == table_id, _C.id == character.id), _row(character))


def remove(db: Connection, table_id: int, character_id: int) -> None:
    db.execute(delete(characters).where(_C.table_id == table_id, _C.id == character_id))


def _make_way(db: Connection, table_id: int, character: Character) -> None:
    """A member plays one character at a time."""
    if character.is_active:
        others = update(characters).where(_C.table_id == table_id, _C.owner_id == character.owner_id)
        db.execute(others.values(is_active=False))
