"""The scenarios that come with the open table."""

import msgspec

from engine.api import bundled, by_id
from engine.open.model.state import Scenario

SAMPLES = by_id(*(msgspec.convert(bundled(__package__, name), Scenario) for name in ("blank", "cellar")))
