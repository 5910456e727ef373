"""The second release's changes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        _flag("is_link"),
        _flag("is_private"),
        sa.Column("aside_id", sa.BigInteger()),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_channels_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
    )
    op.create_index("ix_channels_table_id", "channels", ["table_id"])
    is_set = sa.text("aside_id IS NOT NULL")
    op.create_index(
        "ix_channels_aside_id", "channels", ["aside_id"], sqlite_where=is_set, postgresql_where=is_set
    )
    op.execute("INSERT INTO channels (id, table_id) SELECT id, id FROM tables")
    op.add_column("tables", sa.Column("language", sa.Text()))
    op.add_column("tables", sa.Column("last_roll", sa.Integer()))
    op.add_column("tables", sa.Column("erase_at", sa.BigInteger()))
    _create_child("fights", "place_id", turns=sa.Text())
    op.execute("INSERT INTO fights SELECT id, 0, turns FROM tables WHERE turns IS NOT NULL")
    with op.batch_alter_table("tables") as tables:
        tables.drop_column("turns")
    _create_child(
        "messages",
        "subject",
        pointer_id=sa.BigInteger(),
        channel_id=sa.BigInteger(),
        message_id=sa.BigInteger(),
        digest=sa.BigInteger(),
    )
    op.add_column("characters", sa.Column("revision", sa.BigInteger(), server_default="0", nullable=False))
    op.add_column("characters", sa.Column("hp_written", sa.Integer()))
    for column in ("hit_dice", "effects", "last_act", "notes", "portrait"):
        op.add_column("characters", sa.Column(column, sa.Text()))
    op.add_column("calls", sa.Column("forgotten", sa.Text(), server_default="[]", nullable=False))
    op.add_column("calls", sa.Column("others", sa.Text()))
    for flag in ("is_announced", "is_answered", "has_pinged_gm"):
        op.add_column("calls", _flag(flag))
    op.create_index("ix_calls_open", "calls", ["table_id", "closed", "is_answered", "at"])
    with op.batch_alter_table("rolls") as rolls:
        rolls.add_column(sa.Column("position", sa.Integer(), server_default="0", nullable=False))
        rolls.add_column(sa.Column("character_id", sa.BigInteger()))
        rolls.add_column(sa.Column("hp_left", sa.Integer()))
        rolls.add_column(sa.Column("damage", sa.Integer()))
        rolls.add_column(_flag("on_actor"))
        rolls.add_column(_flag("in_fight"))
        rolls.drop_constraint("pk_rolls")
        rolls.create_primary_key("pk_rolls", ["table_id", "number", "position"])
    with op.batch_alter_table("seats") as seats:
        seats.drop_constraint("pk_seats")
        seats.create_primary_key("pk_seats", ["table_id", "call_id", "position"])
    op.create_table(
        "forgettings",
        sa.Column("member_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("member_id", name="pk_forgettings"),
    )


def _create_child(name: str, key: str, **columns: sa.types.TypeEngine[Any]) -> None:
    op.create_table(
        name,
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column(key, sa.BigInteger(), autoincrement=False, nullable=False),
        *(sa.Column(column, kind, nullable=False) for column, kind in columns.items()),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=f"fk_{name}_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", key, name=f"pk_{name}"),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
