"""Behind a real nginx, with TLS and a path prefix, configured as docs/hosting.md says."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.support.harness import LAPTOP
from tests.hosting.services import Running, eventually, free_port, program

FRAME = """daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors; events {{}}
http {{
  access_log {folder}/access;
  client_body_temp_path {folder}/t1; proxy_temp_path {folder}/t2; fastcgi_temp_path {folder}/t3;
  uwsgi_temp_path {folder}/t4; scgi_temp_path {folder}/t5;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate {folder}/cert; ssl_certificate_key {folder}/key;
    {location}
  }}
}}"""


@pytest.fixture
def proxied(tmp_path, request):
    nginx, port, upgrades = program("nginx", "usr/sbin"), free_port(), request.param
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run([program("openssl"), *certify.split()], cwd=tmp_path, capture_output=True, check=True)
    public = f"https://127.0.0.1:{port}/fray"
    server = Running(tmp_path, "--public-url", public)
    location = re.search(r"```nginx\n(.*?)```", Path("docs/hosting.md").read_text(), re.DOTALL)[1]
    location = location.replace("http://127.0.0.1:8000", server.url)
    location = location if upgrades else re.sub(r".*(Upgrade|Connection).*", "", location)
    (tmp_path / "nginx.conf").write_text(FRAME.format(folder=tmp_path, port=port, location=location))
    with subprocess.Popen([nginx, "-e", tmp_path / "errors", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            eventually((tmp_path / "pid").exists)
            yield public, server, upgrades
        finally:
            proxy.terminate()
            server.kill()
    assert "Traceback" not in server.errors()


@pytest.mark.parametrize("proxied", [True, False], ids=["websockets", "upgrades blocked"], indirect=True)
def test_a_table_is_hosted_and_played_under_a_prefix(proxied, person, tmp_path):
    public, server, upgrades = proxied
    gm, ana = (person(**LAPTOP, ignore_https_errors=True) for _ in range(2))
    replies, frames = [], []
    for each in (gm, ana):
        each.page.on("response", lambda reply: replies.append((reply.status, reply.url)))
        each.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    gm.page.goto(f"{public}/")
    gm.page.get_by_label("Host key").fill(server.host_key)
    gm.button("Use this key").click()
    gm.button("Start Mill Terraces").click()
    invite = gm.live().link("Invite link")
    ana.join(invite, "Ana", "Clan Heron")
    ana.send("Clan Heron is ready")
    ana.say("Through the proxy")
    expect(gm.log).to_contain_text("Through the proxy")
    ana.tab("Rules")
    expect(ana.page.locator("#rules h2").first).to_be_visible()

    assert invite.startswith(f"{public}/join/")
    assert [(status, url) for status, url in replies if status >= 400 or not url.startswith((public, "data:"))] == []
    assert (bool(frames), any("transport=polling" in url for _, url in replies)) == (upgrades, not upgrades)
    assert [(c["secure"], c["httpOnly"], c["path"]) for c in ana.context.cookies()] == [(True, True, "/fray")]
    assert invite.rsplit("/", 1)[1] not in (tmp_path / "access").read_text()
