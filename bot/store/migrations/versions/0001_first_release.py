"""The first release's tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "interactions",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_interactions"),
    )
    op.create_table(
        "memos",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_memos"),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("die", sa.Integer()),
        sa.Column("has_bot", sa.Boolean()),
        sa.Column("left_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("dm_member_id", sa.BigInteger()),
        sa.Column("die", sa.Integer()),
        sa.Column("beat", sa.Text()),
        sa.Column("matrix", sa.Text()),
        sa.Column("turns", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_dm_member_id", "tables", ["dm_member_id"])
    op.create_index("ix_tables_server_id", "tables", ["server_id"])
    op.create_table(
        "calls",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("caller_id", sa.BigInteger(), nullable=False),
        sa.Column("call", sa.Text(), nullable=False),
        sa.Column("table_die", sa.Integer(), nullable=False),
        sa.Column("for_everyone", sa.Boolean(), nullable=False),
        sa.Column("opponent_id", sa.BigInteger()),
        sa.Column("opponent_owner_id", sa.BigInteger()),
        sa.Column("private_thread_id", sa.BigInteger()),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_calls_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_calls"),
    )
    op.create_index("ix_calls_caller_id", "calls", ["caller_id"])
    op.create_index(
        "ix_calls_opponent_owner_id",
        "calls",
        ["opponent_owner_id"],
        sqlite_where=sa.text("opponent_owner_id IS NOT NULL"),
        postgresql_where=sa.text("opponent_owner_id IS NOT NULL"),
    )
    op.create_table(
        "characters",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("stem", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger()),
        sa.Column("is_npc", sa.Boolean(), nullable=False),
        sa.Column("is_active", sa.Boolean(), nullable=False),
        sa.Column("die", sa.Integer()),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_characters_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_characters"),
    )
    op.create_index("ix_characters_key", "characters", ["table_id", "key"], unique=True)
    op.create_index("ix_characters_owner_id", "characters", ["owner_id"])
    op.create_table(
        "gms",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("is_role", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_gms_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_gms"),
    )
    op.create_index("ix_gms_id", "gms", ["id"])
    op.create_table(
        "prompts",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_prompts_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_prompts"),
    )
    op.create_index("ix_prompts_member_id", "prompts", ["member_id"])
    op.create_table(
        "rolls",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger()),
        sa.Column("roller_id", sa.BigInteger()),
        sa.Column("roller_name", sa.Text(), nullable=False),
        sa.Column("opponent_id", sa.BigInteger()),
        sa.Column("opponent_owner_id", sa.BigInteger()),
        sa.Column("opponent_name", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("table_die", sa.Integer(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("private_thread_id", sa.BigInteger()),
        sa.Column("call_id", sa.BigInteger()),
        sa.Column("repeats", sa.Integer()),
        sa.Column("settled", sa.Text()),
        sa.Column("amended", sa.Text()),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.Column("presses", sa.Integer(), nullable=False),
        sa.Column("hp_taken", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_rolls_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "number", name="pk_rolls"),
    )
    op.create_index(
        "ix_rolls_call_id",
        "rolls",
        ["call_id", "table_id", "number"],
        sqlite_where=sa.text("call_id IS NOT NULL"),
        postgresql_where=sa.text("call_id IS NOT NULL"),
    )
    op.create_index(
        "ix_rolls_opponent_owner_id",
        "rolls",
        ["opponent_owner_id"],
        sqlite_where=sa.text("opponent_owner_id IS NOT NULL"),
        postgresql_where=sa.text("opponent_owner_id IS NOT NULL"),
    )
    op.create_index("ix_rolls_owner_id", "rolls", ["owner_id"])
    op.create_index("ix_rolls_roller_id", "rolls", ["roller_id"])
    op.create_table(
        "threads",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("die", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_threads_tables", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "id", name="pk_threads"),
    )
    op.create_table(
        "seats",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("call_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("die", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id", "call_id"], ["calls.table_id", "calls.id"], name="fk_seats_calls", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "call_id", "member_id", name="pk_seats"),
    )
    op.create_index("ix_seats_member_id", "seats", ["member_id"])
