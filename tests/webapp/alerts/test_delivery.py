"""What is sent, and what follows when it fails."""

import re

import pytest

from tests.webapp.kit import pushes
from webapp.i18n.languages import in_language_of


def button(browser, label):
    """The channel that the first button with this label acts on."""
    return re.search(rf'value="(\w+)">{label}<', browser.page("/alerts"))[1]


def test_a_push_is_encrypted_for_its_browser_and_signed_with_a_key_that_outlives_a_restart(site, duel, receiver, clock):
    phone = receiver.inbox("phone")
    offered_key = re.search(r'data-push-key="([\w-]+)"', duel.other.page("/alerts"))[1]
    assert duel.other.ask("alerts/browser", **phone.subscription).status_code == 200
    duel.hand_over()
    site.restart()
    clock.restarted()
    clock.wait(3)
    (push,) = phone.got
    assert push.text.startswith("Your move: ")
    assert (push.message["title"], push.message["path"]) == (duel.live.table.title, f"t/{duel.live.id}/play")
    assert (push.signed["key"], push.signed["aud"]) == (offered_key, receiver.url)
    assert push.headers["TTL"] == "604800"
    assert len(duel.hook.got) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(duel, receiver, clock, status):
    phone, renewed = receiver.inbox("phone"), receiver.inbox("renewed")
    duel.other.ask("alerts/browser", **phone.subscription)
    phone.answers = [(status, {})]
    duel.hand_over()
    clock.wait(3600)
    assert len(phone.got) == 1
    assert phone.url not in [each.url for each in duel.live.store.alerts.paused_at([duel.live.id])]
    assert "subscription has ended" in duel.other.page("/alerts")
    duel.other.ask("alerts/browser", **renewed.subscription)
    clock.wait(1)
    assert renewed.texts[0].startswith("Your move")


def test_retry_after_is_kept_to(duel, clock):
    duel.hook.answers = [(429, {"Retry-After": "25"})]
    duel.hand_over()
    clock.wait(3)
    duel.other.do(type="alerts", url=duel.hook.url)
    clock.wait(22)
    assert len(duel.hook.got) == 1
    clock.wait(3)
    assert len(duel.hook.got) == 2
    clock.wait(600)
    assert len(duel.hook.got) == 2


def test_a_failing_hook_is_retried_then_paused_and_its_owner_is_told_and_resumes_it(duel, clock):
    duel.hook.answers = [(500, {})] * 6
    duel.hand_over()
    clock.wait(3)
    for tries, seconds in enumerate((5, 30, 120, 600, 3600), 1):
        clock.wait(seconds * 2 // 3)
        assert len(duel.hook.got) == tries
        assert "will be tried again" in duel.other.page("/alerts")
        clock.wait(seconds // 2 + 1)
    clock.wait(86400)
    assert len(duel.hook.got) == 6
    assert "Your alerts are paused" in duel.other.page()
    assert "Your alerts are paused" not in duel.mover.page()
    assert "status 500" in duel.other.page("/alerts")

    page = duel.other.listen()
    duel.other.ask("alerts/test", channel=button(duel.other, "Resume and test"))
    clock.wait(1)
    assert duel.hook.texts[6].endswith("This is a test of your alerts.")
    assert "The test was accepted by 127.0.0.1." in duel.other.page("/alerts")
    assert "paused" not in pushes(page)[-1]["regions"]["banner"]


def test_a_hook_that_has_been_deleted_is_paused_at_once(duel, clock):
    duel.hook.answers = [(404, {})]
    duel.hand_over()
    clock.wait(600)
    assert len(duel.hook.got) == 1
    assert "no longer exists" in duel.other.page("/alerts")


def test_a_test_that_fails_says_why_and_is_not_tried_again(duel, clock):
    duel.hook.answers = [(302, {"Location": duel.hook.url})]
    assert "Sending a test" in duel.other.ask("alerts/test", channel=button(duel.other, "Send a test")).text
    clock.wait(60)
    assert len(duel.hook.got) == 1
    assert re.search(r"The test to 127.0.0.1 failed.\s+It points to another address", duel.other.page("/alerts"))


def test_nobody_tests_or_removes_anothers_channel(duel, clock):
    channel = button(duel.other, "Send a test")
    assert duel.mover.ask("alerts/test", channel=channel).status_code == 409
    duel.mover.ask("alerts/remove", channel=channel)
    duel.hand_over()
    clock.wait(3)
    assert ["Your move" in text for text in duel.hook.texts] == [True]


def test_an_alert_is_in_the_language_of_its_readers_last_visit(duel, clock):
    page = duel.other.listen(language="fr")
    clock.wait(1)
    page.disconnect()
    duel.hand_over()
    clock.wait(10)
    task = duel.live.status.waiting[0].task
    assert str(task) not in duel.hook.texts[0]
    with in_language_of("fr"):
        assert str(task) in duel.hook.texts[0]
