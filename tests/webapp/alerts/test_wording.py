import json
import re

from webapp.alerts import webhook
from webapp.alerts.wording import Facts, worded


def posted(facts, address=""):
    return json.loads(webhook.post_for(worded(facts, "ab12", "t/ab12/play", address)).body)


def test_a_webhook_gets_one_sentence_for_both_services_with_a_link_that_holds_no_key():
    facts = Facts({"move", "deadline", "whisper"}, "The Toll Bridge", "Ana", "choose an action", minutes_left=710)
    body = posted(facts, "https://example.org/games")
    assert body["content"] == (
        "For Ana at “The Toll Bridge”: Your move: choose an action. The deadline is in about 12 hours. "
        "Someone has whispered to you. https://example.org/games/t/ab12/play"
    )
    assert body["text"] == body["content"]
    assert (body["allowed_mentions"], body["mrkdwn"]) == ({"parse": []}, False)
    assert posted(facts, "http://127.0.0.1:8000")["text"].endswith("to you.")


def test_users_text_mentions_nobody_and_is_neither_markup_nor_a_link():
    for typed in (
        "@everyone <@123> <!channel> <#C1|x> &lt;",
        "**a** _b_ ~~c~~ `d` ||e|| \\ :smile:\n# Big\u2028> quote",
        "[x](https://evil.example) www.evil.com discord.gg/a 10.0.0.1 \u202egnp",
    ):
        text = posted(Facts({"move", "end"}, typed, typed, typed, typed))["content"]
        assert not re.search(r"[@<>&*_~`|\[\]#\\\n\u2028\u202e]|:\S|\w\.[a-z]|\d\.\d+\.\d", text), text
    assert "“Dr. No’s 2.5 cm war: part 2”" in posted(Facts({"move"}, "Dr. No’s 2.5 cm war: part 2", "Ana"))["text"]


def test_the_longest_alert_fits_every_service():
    long = "𝕏" * 5000
    facts = Facts({"test", "move", "deadline", "end", "whisper", "chat"}, long, long, long, long)
    # Discord counts in UTF-16. A push holds 3,993 bytes.
    assert len(posted(facts, "https://example.org/" + "a" * 180)["content"].encode("utf-16-le")) // 2 <= 2000
    alert = worded(facts, "ab12", "t/ab12/play", "")
    assert len((alert.title + alert.body).encode()) < 3800
