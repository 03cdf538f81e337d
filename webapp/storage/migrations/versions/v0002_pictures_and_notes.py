"""Pictures and private notes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True, nullable=False)


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "table_pictures",
        _table_id(),
        sa.Column("hash", sa.String(64), sa.ForeignKey("pictures.hash"), primary_key=True),
    )
    op.create_table(
        "private_notes",
        _table_id(),
        sa.Column("owner", sa.String(128), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
