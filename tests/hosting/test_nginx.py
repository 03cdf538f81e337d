"""The set-ups in docs/hosting.md, with a real nginx."""

import re
import subprocess
from pathlib import Path

import pytest
import requests

from tests.hosting.services import eventually, free_port, program
from webapp.files import limits
from webapp.pictures import upload_worker

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
LOCATION = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
FRAME = """daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors.log info; events {{}}
http {{
  access_log {folder}/access.log;
  client_body_temp_path {folder}/t1; proxy_temp_path {folder}/t2; fastcgi_temp_path {folder}/t3;
  uwsgi_temp_path {folder}/t4; scgi_temp_path {folder}/t5;
  server {{ listen 127.0.0.1:{port}; root {folder}; {location} }}
}}"""


@pytest.fixture
def proxied(serve, tmp_path):
    nginx, port = program("nginx", "usr/sbin"), free_port()
    site = f"http://127.0.0.1:{port}"
    server = serve("--public-url", f"{site}/fray")
    location = LOCATION.replace("http://127.0.0.1:8000", server.url)
    (tmp_path / "nginx.conf").write_text(FRAME.format(folder=tmp_path, port=port, location=location))
    with subprocess.Popen([nginx, "-e", tmp_path / "errors.log", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            eventually((tmp_path / "pid").exists)
            yield site, server
        finally:
            proxy.terminate()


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
