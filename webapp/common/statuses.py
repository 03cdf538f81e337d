"""The statuses and sentences that a reply by HTTP and a reply by socket share."""

from engine.core.errors import Late, Malformed, NotYours, Refusal
from engine.core.messages import _

TOO_FAST = _("That is too fast. Wait a moment, and try again.")
SERVER_FAULT = _("Something went wrong on the server. Its console has the details.")
REFUSALS: dict[type[Exception], int] = {Malformed: 400, NotYours: 403, Late: 409, Refusal: 422}


def status_of(error: Exception, statuses: dict[type[Exception], int] = REFUSALS) -> int:
    return next(status for kind, status in statuses.items() if isinstance(error, kind))
