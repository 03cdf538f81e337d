"""Secret rolls apart from the open ones, and who has looked at each table."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("steps", sa.Column("secret_rolls", sa.Text, nullable=False, server_default="[]"))
    op.create_table(
        "visitors",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("person", sa.String(128), primary_key=True),
        sa.Column("since", sa.Integer, nullable=False),
    )
    # Nobody knows when a script first read its table, so its keys keep the whole log that they could read.
    op.execute("INSERT INTO visitors SELECT DISTINCT table_id, '', 1 FROM keys WHERE substr(role, 1, 5) = 'seat:'")
