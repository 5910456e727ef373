"""The third release's changes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("characters", sa.Column("owner_name", sa.Text(), server_default="", nullable=False))
