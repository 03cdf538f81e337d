"""A summary of each table, and how much of its play each person has watched."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "summaries",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("kept_current", sa.Boolean, nullable=False),
        sa.Column("wake_at", sa.BigInteger, index=True),
    )
    op.add_column("last_visits", sa.Column("watched", sa.Integer, nullable=False, server_default="0"))
