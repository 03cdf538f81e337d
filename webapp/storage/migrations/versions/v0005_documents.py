"""The long things that a step writes, apart from its patch."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("steps", sa.Column("documents", sa.Text, nullable=False, server_default="[]"))
