"""Jinja's environment, with two of its methods made quicker for the many small regions that a push draws."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment


class TemplateEnvironment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja reads `value.name` from a dict only after failing to find an attribute, which is slow."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja chains a template's own globals to these, and copies the chain for every render. Ours have none."""
        return super().make_globals(d) if d else self.globals
