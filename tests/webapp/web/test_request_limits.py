import io
import json
import time

import pytest

from tests.webapp.kit import Group

KB = 1024


def chunked(client, url, body, **headers):
    """As gevent hands on a body that came with no length."""
    environ = {"wsgi.input_terminated": True, "wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": ""}
    return client.post(url, headers={**headers, "Transfer-Encoding": "chunked"}, environ_overrides=environ)


@pytest.mark.parametrize(("size", "status", "steps"), [(64 * KB, 200, 2), (64 * KB + 1, 413, 1), (500 * KB, 413, 1)])
def test_a_chunked_command_is_played_whole_or_refused_as_too_large(site, table, size, status, steps):
    body = json.dumps({"id": "1", "command": {"type": "say", "text": "Hello"}}).encode().ljust(size)
    reply = chunked(site.http, f"{table.url}/commands", body, **table.header("gm"))
    assert (reply.status_code, table.get().json["seq"]) == (status, steps)


def test_a_chunked_form_is_not_cut_short_and_saved(site):
    gm = Group(site).gm
    gm.ask("notes", text="Keep this")
    version = gm.http.get(f"{gm.path}/notes").json["version"]
    body = f"version={version}&padding={'x' * 256 * KB}&text=Keep+this+too".encode()
    headers = {"X-CSRFToken": gm.token, "Content-Type": "application/x-www-form-urlencoded"}
    reply = chunked(gm.http, f"{gm.path}/notes", body, **headers)
    assert (reply.status_code, gm.http.get(f"{gm.path}/notes").json["text"]) == (413, "Keep this")


def test_every_request_counts_toward_the_overall_rate(site):
    site.restart(request_rate="3/minute")
    replies = [site.http.get(path) for path in ("/static/@1/css/base.css", "/nowhere", "/healthz", "/healthz")]
    assert [reply.status_code for reply in replies] == [200, 404, 200, 429]
    assert ["Retry-After" in reply.headers for reply in replies] == [False, False, False, True]


@pytest.mark.parametrize(("seconds_each", "statuses"), [(0.01, [200] * 4), (8, [200, 200, 429, 429])])
def test_slow_odds_use_up_fifteen_seconds_a_minute_and_quick_ones_are_free(site, monkeypatch, seconds_each, statuses):
    used = [0]

    def answer():
        used[0] += seconds_each
        return ""

    monkeypatch.setattr(time, "process_time", lambda: used[0])
    monkeypatch.setitem(site.app.view_functions, "api.dice_odds", answer)
    assert [site.http.get("/api/v1/odds/dice").status_code for _ in range(4)] == statuses
    assert site.http.get("/healthz").status_code == 200
