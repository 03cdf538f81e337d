"""Deadlines on PostgreSQL, and in a backup of it."""

from types import SimpleNamespace

from tests.webapp.kit import Group, Site
from webapp.storage import backups
from webapp.storage.store import now
from webapp.tables.schedule import Schedule

HOUR = 3_600_000


def test_a_deadline_reminds_on_postgresql_and_passes_in_a_restored_backup(database_url, tmp_path, monkeypatch):
    began = now()

    def round_at(site, hours):
        monkeypatch.setattr(
            "webapp.storage.store.time", SimpleNamespace(time_ns=lambda: (began + hours * HOUR) * 10**6)
        )
        Schedule(site.services.store, site.services.registry).one_round()

    site = Site(tmp_path, database_url)
    group = Group(site, "open", scenario="cellar")
    group.gm.do(type="alerts", url="https://hooks.invalid/never-sent")
    group.gm.do(type="by_post", hours=8)
    group.gm.do(type="add_entry", name="The tide", value=99)
    group.gm.do(type="next_turn")
    round_at(site, 7)
    [hook] = site.services.store.alerts.channels_of(group.live.id, "gm")
    assert [each.kind for each in site.services.store.alerts.queued(hook.id)] == ["deadline"]
    site.database.close()

    backups.back_up(database_url, tmp_path / "backup")
    backups.restore(tmp_path / "backup", f"sqlite:///{site.path}", lambda _database: None)
    restored = Site(tmp_path)
    round_at(restored, 9)
    assert [each.state for each in restored.services.registry.load(group.live.id).table.post.deadlines] == ["overdue"]
    restored.database.close()
