"""Tables, their history, keys and roles."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id(*, primary_key: bool = True) -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "settings", sa.Column("name", sa.String(64), primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
    op.create_table(
        "tables", sa.Column("id", sa.String(32), primary_key=True), sa.Column("seed", sa.String(64), nullable=False)
    )
    op.create_table(
        "steps",
        _table_id(),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("receipt", sa.String(64), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("author", "command", "rolls", "notes", "patch")),
        sa.UniqueConstraint("table_id", "receipt", name="one_step_a_receipt"),
    )
    op.create_table(
        "snapshots",
        _table_id(),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "keys",
        sa.Column("hash", sa.String(64), primary_key=True),
        _table_id(primary_key=False),
        sa.Column("role", sa.String(128), nullable=False),
    )
    op.create_table(
        "roles",
        sa.Column("person", sa.String(64), primary_key=True),
        _table_id(),
        sa.Column("role", sa.String(128), primary_key=True),
        sa.Column("key_hash", sa.String(64)),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
