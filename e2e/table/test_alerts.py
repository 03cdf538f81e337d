import json

from playwright.sync_api import expect

from e2e.support.harness import PHONE
from tests.alert_receiver import SECRET, Receiver

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_player_sets_up_alerts_and_is_called_back_once_their_phone_is_put_away(alerting_server, person):
    server = alerting_server
    gm, tom = person().host(server), person(**PHONE)
    with Receiver() as receiver:
        phone, hook = receiver.inbox("phone"), receiver.inbox("hook")
        tom.context.add_init_script(phone.browser_script)
        tom.join(gm.link("Invite link"), "Tom", "Odile")
        tom.tab("Orders")
        tom.button("Set up alerts").click()
        device = tom.page.get_by_role("region", name="On this device")
        webhook = tom.page.get_by_role("region", name="In Discord or Slack")
        address = webhook.get_by_label("Webhook address")
        address.fill("discord.example/hook")
        tom.button("Save", webhook).click()
        expect(webhook).to_contain_text("That is not a web address")

        tom.button("Turn on alerts here").click()
        tom.button("Send a test", device).click()
        expect(device).to_contain_text("The test was accepted")
        assert phone.texts == ["This is a test of your alerts."]
        expect(address).to_have_value("discord.example/hook")

        hook.answers = [(404, {})]
        address.fill(hook.url)
        address.press("Enter")
        tom.button("Send a test", webhook).click()
        expect(webhook).to_contain_text("Alerts to 127.0.0.1 are paused")
        tom.page.keyboard.press("Escape")
        tom.button("Your alerts are paused: see why").click()
        tom.button("Resume and test").click()
        expect(webhook).to_contain_text("The test was accepted")
        tom.page.get_by_label("A whisper to me").uncheck()
        assert SECRET not in tom.page.content() + tom.page.evaluate("() => JSON.stringify(sessionStorage)")

        tom.page.evaluate(HIDE)
        gm.send("Party first")
        called = phone.wait_for(2)
        assert called.text.startswith("Your move: ")
        assert hook.wait_for(3).text == f"For Tom at “The Toll Bridge”: {called.text}"
        assert shown_by_the_worker(tom, called.message) == ["The Toll Bridge", called.text, tom.page.url]


def shown_by_the_worker(person, message):
    """Hands the service worker a push, and returns the title, the text and the address of its notification."""
    (worker,) = person.context.service_workers
    return worker.evaluate(
        """(data) => new Promise((resolve) => {
          self.registration.showNotification = async (title, options) => resolve([title, options.body, options.data]);
          self.dispatchEvent(new PushEvent("push", { data }));
        })""",
        json.dumps(message),
    )
