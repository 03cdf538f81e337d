"""Behind a plain TCP tunnel an outsider can look local, so one sign of outsiders makes everyone need the key."""

import pytest

from tests.webapp.kit import Browser, Group


def create(site, key=""):
    reply = site.http.post("/api/v1/tables", json={"ruleset": "anima"}, headers={"Authorization": f"Bearer {key}"})
    return reply.status_code


@pytest.mark.parametrize("path", ["/", "/static/css/base.css", "/socket.io/", "/nowhere"])
@pytest.mark.parametrize("headers", [{"Host": "tunnel.example"}, {"X-Forwarded-For": "192.0.2.1"}])
def test_after_one_request_from_outside_everyone_needs_the_key_until_a_restart(site, path, headers):
    key = site.services.upkeep.new_host_key(replacing=False)
    assert create(site) == 201
    site.http.get(path, headers=headers)
    assert (create(site), create(site, key)) == (401, 201)
    site.restart()
    assert create(site) == 201


def test_an_address_pasted_at_a_table_makes_everyone_need_the_key(site):
    group = Group(site)
    group.gm.do(type="address", address="localhost:9000")
    assert create(site) == 201
    group.gm.do(type="address", address="tunnel.example:4000")
    group.gm.do(type="address", address="")
    assert create(site) == 401


def test_after_a_restart_a_pasted_address_counts_once_its_table_is_used(site, table):
    table.do("gm", type="address", address="tunnel.example:4000")
    site.restart()
    assert create(site) == 201
    table.get()
    assert create(site) == 401


def test_the_person_at_the_servers_own_browser_is_told_what_to_do(site):
    key, owner = site.services.upkeep.new_host_key(replacing=False), Browser(site)
    site.http.get("/", headers={"Host": "tunnel.example"})

    page = owner.submit("/tables", ruleset="anima")
    assert (page.status_code, "fraytable host-key" in page.text, "Use this key" in page.text) == (403, True, True)
    toast = owner.http.post("/library/anima/new/scenario", headers={"X-CSRFToken": owner.token, "HX-Request": "1"})
    assert "even on this computer" in toast.text

    owner.submit("/host", key=key)
    owner.submit("/tables", ruleset="anima")
    assert owner.path.endswith("/gm")
