"""Sends what one channel has in the queue, as one alert, and records what came of it."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.core.messages import Words, in_language
from webapp.alerts import people, transport, web_push, webhook, wording
from webapp.alerts.transport import Outcome
from webapp.i18n import languages
from webapp.storage.alerts import Channel, Queued, Recipient
from webapp.storage.store import now
from webapp.tables import own_names
from webapp.tables.live_table import LiveTable

# After each failure in a row. When these run out, the channel is paused.
RETRY_SECONDS = (5, 30, 120, 600, 3600)
# Someone who has not come back since one alert gets the next no sooner than this.
QUIET_MS = 15_000
# Discord and Slack say not to try these again, and neither will a private address get better.
_LASTING = ("gone", "denied", "not public")


def deliver(live: LiveTable, channel: Channel, allowed_hosts: Collection[str]) -> None:
    """The caller has claimed the channel, and this releases it."""
    store = live.store.alerts
    recipient, who = store.recipient(live.id, channel.person), people.owner(live, channel)
    if recipient is None or who is None:
        store.remove_channels(channel.id)
        return
    queued, present_until = store.queued(channel.id), store.present_until(live.id, channel.person)
    with live.lock:
        wait, has_ended = people.wait_for(live, live.table, channel.person), people.has_ended(live)
        title, result = live.table.title, live.status.result
    current = [each for each in queued if _still_holds(each, recipient, bool(wait), has_ended)]
    outdated = [each for each in queued if each not in current]

    not_before = max(present_until, channel.sent_at + QUIET_MS if recipient.seen_at < channel.sent_at else 0)
    leaving = [each for each in current if each.kind == "test" or not_before <= now()]
    held = {each: _next_look(not_before, present_until) for each in current if each not in leaving}
    if not leaving:
        store.release(channel, outdated, held, {})
        return

    facts = _facts(leaving, title, who.name, wait.public_task if wait else "", result)
    # Its reader may be back at the table before the receiver has answered.
    sent_at = now()
    outcome = transport.send(channel.url, _post(live, channel, recipient, facts), allowed_hosts)
    # A test is tried once, so that its outcome can be shown.
    done = [each for each in leaving if each.kind == "test" or not outcome.problem]
    is_test = all(each.kind == "test" for each in leaving)
    store.release(channel, [*outdated, *done], held, _after(channel, outcome, sent_at, is_test=is_test))
    if outcome.wait_seconds:
        store.hold_back(channel.url, now() + round(1000 * outcome.wait_seconds))


def _still_holds(queued: Queued, recipient: Recipient, is_awaited: bool, has_ended: bool) -> bool:
    if queued.kind == "test":
        return True
    if queued.kind not in recipient.kinds:
        return False
    if queued.kind == "move":
        return is_awaited
    if queued.kind == "deadline":
        return is_awaited and queued.at > now()
    return queued.at > recipient.seen_at and (queued.kind != "end" or has_ended)


def _next_look(not_before: int, present_until: int) -> int:
    """Someone who is at the table may leave before their presence would run out."""
    return min(not_before, now() + 5000) if present_until > now() else not_before


def _facts(leaving: Sequence[Queued], title: str, name: Words, task: Words, result: Words) -> wording.Facts:
    deadline = next((each.at for each in leaving if each.kind == "deadline"), now())
    return wording.Facts({each.kind for each in leaving}, title, name, task, result, round((deadline - now()) / 60_000))


def _post(live: LiveTable, channel: Channel, recipient: Recipient, facts: wording.Facts) -> transport.Post:
    with in_language(own_names.language_at(live.table, languages.by_code(recipient.language))):
        alert = wording.worded(facts, live.id, f"t/{live.id}/{people.view_of(channel.person)}", recipient.address)
        if channel.push_keys:
            return web_push.post_for(alert, channel.url, channel.push_keys, live.store.alerts)
        return webhook.post_for(alert)


def _after(channel: Channel, outcome: Outcome, sent_at: int, *, is_test: bool) -> dict[str, Any]:
    """The changes to a channel."""
    changes: dict[str, Any] = {"problem": outcome.problem, "status": outcome.status}
    if not outcome.problem:
        return changes | {"failures": 0, "passed_test": is_test, "sent_at": channel.sent_at if is_test else sent_at}

    failures = channel.failures if is_test else channel.failures + 1
    paused = outcome.problem in _LASTING or failures > len(RETRY_SECONDS)
    backoff = 0 if paused or is_test else RETRY_SECONDS[failures - 1]
    not_before = now() + round(1000 * max(backoff, outcome.wait_seconds))
    changes |= {"failures": failures, "passed_test": False, "paused": paused, "not_before": not_before}
    if channel.push_keys and outcome.problem == "gone":
        # The subscription is forgotten. The row stays so that its owner can be told.
        changes["url"] = ""
    return changes
