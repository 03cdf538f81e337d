"""An alert as a POST that Discord and Slack both take. Discord reads `content`, and Slack reads `text`."""

import re

import msgspec

from engine.core.messages import _
from webapp.alerts.transport import Post
from webapp.alerts.wording import Alert
from webapp.common import addresses

# The two escape differently, and Slack cannot escape everything. So each mark becomes one that only looks like it.
_LOOKALIKES = str.maketrans("@<>&*_~`|[]#\\", "＠‹›＆∗＿∼ˋ¦［］＃＼")
# Within a word, these would make a link or an emoji.
_COLON, _DOT = re.compile(r":(?=\S)"), re.compile(r"[.。．｡](?=[^\W\d])|(?<=\d)\.(?=\d+\.\d)")
_SUPPRESS_EMBEDS = 1 << 2


def post_for(alert: Alert) -> Post:
    sentence = _("For {name} at “{table}”: {news}", name=alert.name, table=alert.title, news=alert.body)
    text = inert(str(sentence))
    if alert.address and addresses.reach(alert.address) != "computer":
        text += f" {alert.address}/{alert.path}"
    for_discord = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    for_slack = {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}
    return Post({"Content-Type": "application/json"}, msgspec.json.encode(for_discord | for_slack))


def inert(text: str) -> str:
    """It reads the same, but can mention nobody, and is neither markup nor a link."""
    return _DOT.sub("․", _COLON.sub("∶", text.translate(_LOOKALIKES)))
