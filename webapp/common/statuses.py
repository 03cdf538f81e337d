"""The HTTP status of each kind of refusal. A reply by socket has the same."""

from engine.core.errors import Late, Malformed, NotYours, Refusal

REFUSALS: dict[type[Exception], int] = {Malformed: 400, NotYours: 403, Late: 409, Refusal: 422}


def status_of_refusal(refusal: Refusal) -> int:
    return next(status for kind, status in REFUSALS.items() if isinstance(refusal, kind))
