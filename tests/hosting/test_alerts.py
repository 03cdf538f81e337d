"""Alerts from real servers, which share PostgreSQL."""

import os
import time

from tests.alert_receiver import HOST, SECRET, Receiver
from tests.hosting.services import command_line


def test_one_server_sends_each_alert_past_a_slow_receiver_and_a_backup_keeps_the_hooks(serve, database_url, tmp_path):
    env = os.environ | {"FRAYTABLE_ALERT_HOSTS": f"ntfy.lan, {HOST}"}
    servers = [serve("--database-url", database_url, env=env) for _ in range(2)]
    here = servers[0].table()
    there = here.on(servers[1])
    with Receiver() as receiver:
        slow, away, present = (receiver.inbox(seat) for seat in ("wren", "odile", "gm"))
        slow.answering.clear()
        for who in ("wren", "odile", "gm"):
            there.do(who, type="alerts", url=receiver.inbox(who).url)

        with there.listen("gm"):
            here.do("gm", type="say", text="/w Wren Midnight")
            slow.wait_for(1)
            here.do("wren", type="say", text="/gm Noon")
            here.do("gm", type="say", text="/w Odile Midnight")
            assert away.wait_for(1, seconds=8).text.endswith("Someone has whispered to you.")
            slow.answering.set()
            time.sleep(2)
        assert [len(inbox.got) for inbox in (slow, away, present)] == [1, 1, 0]

        for server in servers:
            server.kill()
            assert SECRET not in server.errors()
        backup, folder = tmp_path / "backup", tmp_path / "restored"
        assert command_line("backup", backup, "--database-url", database_url).returncode == 0
        assert command_line("restore", backup, "--data-dir", folder).returncode == 0
        restored = here.on(serve(folder=folder, env=env))
        restored.do("odile", type="say", text="Back")
        restored.do("gm", type="say", text="/w Odile Dawn")
        assert away.wait_for(2).text.endswith("Someone has whispered to you.")
