"""Each person's library of their own content."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "library_users",
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("library", sa.String(64), nullable=False),
    )
    op.create_table(
        "library_keys",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("library", sa.String(64), nullable=False),
    )
    op.create_table(
        "library_items",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("library", sa.String(64), nullable=False, index=True),
        sa.Column("ruleset", sa.String(64), nullable=False),
        sa.Column("kind", sa.String(64), nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "library_pictures",
        sa.Column("library", sa.String(64), primary_key=True),
        sa.Column("hash", sa.String(64), sa.ForeignKey("pictures.hash"), primary_key=True),
    )
