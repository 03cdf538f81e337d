"""How much of each table each person has seen."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "last_visits",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("person", sa.String(128), primary_key=True),
        sa.Column("seen", sa.Integer, nullable=False),
        sa.Column("unread_since", sa.Integer, nullable=False),
    )
