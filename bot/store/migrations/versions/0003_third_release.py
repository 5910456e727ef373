"""The third release's changes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("game", sa.Text()))
    op.add_column("tables", sa.Column("is_at_once", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("characters", sa.Column("owner_name", sa.Text(), server_default="", nullable=False))
    for column in ("stakes", "paid", "spent"):
        op.add_column("rolls", sa.Column(column, sa.Text()))
    op.add_column("rolls", sa.Column("heals", sa.Boolean(), server_default=sa.false(), nullable=False))
    for column in ("terms", "action"):
        op.add_column("calls", sa.Column(column, sa.Text()))
    op.add_column("calls", sa.Column("serial", sa.Integer(), server_default="0", nullable=False))
    op.create_index("ix_calls_serial", "calls", ["table_id", "serial"])
    op.add_column("seats", sa.Column("number", sa.Integer()))
    awaiting = sa.text("game = 'awaiting'")
    op.create_index(
        "ix_rolls_awaiting", "rolls", ["table_id", "number"], sqlite_where=awaiting, postgresql_where=awaiting
    )
    for column, condition in (
        ("character_id", sa.text("character_id IS NOT NULL")),
        ("opponent_id", sa.text("opponent_id IS NOT NULL")),
        ("name", sa.text("character_id IS NULL")),
    ):
        columns = ["table_id", column, "number"]
        op.create_index(
            f"ix_rolls_{column}", "rolls", columns, sqlite_where=condition, postgresql_where=condition
        )
    op.create_index("ix_characters_active", "characters", ["table_id", "is_active", "key"])
    op.add_column("forgettings", sa.Column("plan", sa.Text()))
    _create_changes()
    _add_reminders()
    op.create_table(
        "deleted",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger()),
        sa.Column("character", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_deleted_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_deleted"),
    )
    op.create_index("ix_deleted_owner_id", "deleted", ["owner_id"])
    op.create_table(
        "saved",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_saved_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_saved"),
    )
    op.create_index("ix_saved_member_id", "saved", ["member_id"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("is_done", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )


def _add_reminders() -> None:
    op.add_column("tables", sa.Column("pace", sa.Integer()))
    op.add_column("tables", sa.Column("pacer_id", sa.BigInteger()))
    op.add_column("messages", sa.Column("since", sa.BigInteger()))
    op.add_column("messages", sa.Column("reminded", sa.Integer(), server_default="0", nullable=False))
    op.add_column("messages", sa.Column("due_at", sa.BigInteger()))
    is_due = sa.text("due_at IS NOT NULL")
    op.create_index(
        "ix_messages_due_at", "messages", ["due_at"], sqlite_where=is_due, postgresql_where=is_due
    )
    op.create_table(
        "mutes",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_mutes_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "channel_id", name="pk_mutes"),
    )


def _create_changes() -> None:
    flags = ("is_undone", "is_automatic", "is_announced", "is_incidental")
    op.create_table(
        "changes",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("maker_id", sa.BigInteger()),
        sa.Column("maker_name", sa.Text(), nullable=False),
        sa.Column("private_place_id", sa.BigInteger()),
        sa.Column("roll", sa.Integer()),
        sa.Column("target", sa.Integer()),
        sa.Column("press", sa.Integer()),
        sa.Column("undoes", sa.Integer()),
        *(sa.Column(flag, sa.Boolean(), nullable=False) for flag in flags),
        sa.Column("readers", sa.Text(), nullable=False),
        sa.Column("character_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger()),
        sa.Column("other_id", sa.BigInteger()),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("steps", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_changes_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "number", "position", name="pk_changes"),
    )
    for column in ("maker_id", "owner_id", "other_id"):
        op.create_index(f"ix_changes_{column}", "changes", [column])
    op.create_index("ix_changes_character", "changes", ["table_id", "character_id", "number"])
