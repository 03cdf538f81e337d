"""The database's tables as they are now. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

# The version of the JSON in `steps`, `snapshots` and `library_items`. From 2, a patch may splice a list.
FORMAT = 2

metadata = MetaData()


def _table_id(*, primary_key: bool = True) -> Column[str]:
    return Column("table_id", String(32), ForeignKey("tables.id"), primary_key=primary_key, nullable=False)


settings = Table(
    "settings",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("value", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seed", String(64), nullable=False),
)

steps = Table(
    "steps",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    # A hash of the sender and their id for the command.
    Column("receipt", String(64), nullable=False),
    Column("author", Text, nullable=False),
    Column("command", Text, nullable=False),
    # Anyone may check these against the table's seed.
    Column("rolls", Text, nullable=False),
    Column("notes", Text, nullable=False),
    Column("patch", Text, nullable=False),
    Column("secret_rolls", Text, nullable=False, server_default="[]"),
    # The long things that the step wrote, such as a page's text. The table holds only their places here.
    Column("documents", Text, nullable=False, server_default="[]"),
    UniqueConstraint("table_id", "receipt", name="one_step_a_receipt"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("state", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", String(64), primary_key=True),
    _table_id(primary_key=False),
    Column("role", String(128), nullable=False),
)

roles = Table(
    "roles",
    metadata,
    Column("person", String(64), primary_key=True),
    _table_id(),
    Column("role", String(128), primary_key=True),
    # The key that gave the role, so that withdrawing a key can withdraw what it gave.
    Column("key_hash", String(64)),
    Column("at", BigInteger, nullable=False),
)

visitors = Table(
    "visitors",
    metadata,
    _table_id(),
    # A member's id, "seat:" and a seat's id for its key, or nothing for a display.
    Column("person", String(128), primary_key=True),
    Column("since", Integer, nullable=False),
)

last_visits = Table(
    "last_visits",
    metadata,
    _table_id(),
    # A member's id, "seat:" and a seat's id for its key, or "gm".
    Column("person", String(128), primary_key=True),
    Column("seen", Integer, nullable=False),
    Column("unread_since", Integer, nullable=False),
    # The last step that they had on their screen, or watched afterwards. 0 if that is not known.
    Column("watched", Integer, nullable=False, server_default="0"),
)

summaries = Table(
    "summaries",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    # Any later step that changed it would have replaced it.
    Column("kept_current", Boolean, nullable=False),
    # When a server must next look at the table, in milliseconds since 1970.
    Column("wake_at", BigInteger, index=True),
)

pictures = Table(
    "pictures",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

table_pictures = Table(
    "table_pictures",
    metadata,
    _table_id(),
    Column("hash", String(64), ForeignKey("pictures.hash"), primary_key=True),
)

private_notes = Table(
    "private_notes",
    metadata,
    _table_id(),
    Column("owner", String(128), primary_key=True),
    Column("text", Text, nullable=False),
)

# storage/alerts.py explains the columns of these four.
alert_recipients = Table(
    "alert_recipients",
    metadata,
    _table_id(),
    Column("person", String(128), primary_key=True),
    Column("kinds", Text, nullable=False),
    Column("language", String(32), nullable=False),
    Column("address", Text, nullable=False),
    Column("examined", Integer, nullable=False),
    Column("told", Text, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("stamp", String(16), nullable=False),
)

alert_presence = Table(
    "alert_presence",
    metadata,
    _table_id(),
    Column("person", String(128), primary_key=True),
    Column("server", String(16), primary_key=True),
    Column("until", BigInteger, nullable=False),
)

alert_channels = Table(
    "alert_channels",
    metadata,
    Column("id", String(64), primary_key=True),
    _table_id(primary_key=False),
    Column("person", String(128), nullable=False),
    Column("holder", String(64), nullable=False),
    Column("url", Text, nullable=False),
    Column("push_keys", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("problem", String(16), nullable=False),
    Column("status", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("not_before", BigInteger, nullable=False),
    Column("claimed_until", BigInteger, nullable=False),
    Column("sent_at", BigInteger, nullable=False),
    Column("passed_test", Boolean, nullable=False),
    Index("alert_channels_by_person", "table_id", "person"),
)

alert_queue = Table(
    "alert_queue",
    metadata,
    Column("channel_id", String(64), ForeignKey("alert_channels.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", String(16), primary_key=True),
    _table_id(primary_key=False),
    Column("stamp", String(16), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("due_at", BigInteger, nullable=False),
)

# A person's library has the person's own hash for its id, until they follow a link to another.
library_users = Table(
    "library_users",
    metadata,
    Column("person", String(64), primary_key=True),
    Column("library", String(64), nullable=False),
)

library_keys = Table(
    "library_keys",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("library", String(64), nullable=False),
)

library_items = Table(
    "library_items",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("library", String(64), nullable=False, index=True),
    Column("ruleset", String(64), nullable=False),
    Column("kind", String(64), nullable=False),
    Column("format", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    # What a list shows of it, so that the body need not be read.
    Column("label", Text, nullable=False),
    Column("body", Text, nullable=False),
)

library_pictures = Table(
    "library_pictures",
    metadata,
    Column("library", String(64), primary_key=True),
    Column("hash", String(64), ForeignKey("pictures.hash"), primary_key=True),
)
