"""The set-ups in docs/hosting.md, with a real nginx."""

import re
import secrets

import pytest
import requests

from tests.hosting.nginx import LOCATION, MANUAL, Nginx
from tests.hosting.services import eventually
from webapp.files import limits
from webapp.pictures import upload_worker


@pytest.fixture
def nginx(tmp_path):
    with Nginx(tmp_path) as nginx:
        yield nginx


@pytest.fixture
def proxied(serve, nginx):
    server = serve("--public-url", nginx.url)
    nginx.pass_to(server)
    return nginx.site, server


def answered_by(address):
    return "http://" + requests.get(address, timeout=30).headers["X-Answered-By"]


def test_each_table_keeps_to_one_of_several_servers_and_moves_when_that_is_killed(serve, nginx, database_url):
    servers = [serve("--database-url", database_url, "--public-url", nginx.url) for _ in range(2)]
    nginx.share_among(servers)
    table, homes = servers[0].table().on(nginx), {}
    paths = ("t/{}/gm", "t/{}/play/sheet?piece=a", "api/v1/tables/{}", "socket.io/?EIO=4&transport=polling&table={}")
    for table_id in (table.id, *(secrets.token_hex(8) for _ in range(30))):
        [homes[table_id]] = {answered_by(f"{nginx.url}/{path.format(table_id)}") for path in paths}
    assert set(homes.values()) == {server.url for server in servers}

    with table.listen("wren") as before:
        assert table.post("gm", "first", type="say", text="Before").json() == {"seq": 2}
        eventually(lambda: "Before" in before.log)
    next(server for server in servers if server.url == homes[table.id]).kill()
    assert table.post("gm", "first", type="say", text="Before").json() == {"seq": 2}
    with table.listen("wren") as after:
        assert table.do("gm", type="say", text="After") == 3
        eventually(lambda: "After" in after.log)
        assert after.log.count("Before") == 1


def test_no_key_reaches_a_log_even_while_the_server_is_down(proxied, tmp_path):
    site, server = proxied
    table = server.table()
    link = f"{site}/fray/join/{table.keys['gm']}"
    assert requests.get(link, timeout=30).url == f"{site}/fray/t/{table.id}/gm"
    server.kill()
    down = requests.get(link, timeout=30)
    assert down.status_code == 502
    # A browser then asks for the icon, and names the page that it is on unless it was told not to.
    referrer = {} if down.headers.get("Referrer-Policy") == "no-referrer" else {"Referer": link}
    requests.get(f"{site}/favicon.ico", headers=referrer, timeout=30)
    eventually(lambda: "favicon" in (tmp_path / "access.log").read_text())

    logs = "".join(log.read_text() for log in tmp_path.glob("*.log")) + server.errors()
    assert table.keys["gm"] not in logs


def test_the_proxy_allows_the_largest_and_slowest_import():
    megabytes = int(re.search(r"client_max_body_size (\d+)m;", LOCATION)[1])
    seconds = int(re.search(r"proxy_read_timeout (\d+)s;", LOCATION)[1])
    assert megabytes * 2**20 >= limits.MAX_BYTES
    assert seconds > upload_worker.MAX_WAIT_SECONDS + upload_worker.MAX_IMPORT_SECONDS


def test_the_service_keeps_the_printed_host_key_out_of_the_journal():
    unit = re.search(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()
    assert {"StandardOutput=null", "StandardError=journal"} <= set(unit)
