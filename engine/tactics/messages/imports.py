"""Remarks on a roster that is being imported. They are stored with its preview."""

from engine.api import Message, Messages, _, message


class Imported(Messages, prefix="tactics.import"):
    unknown_technique: Message[str] = message("“{name}” is not a sample, so the GM applies it.")
    unknown_reaction: Message[str] = message(
        "The reaction “{name}” is not a sample, and is left out. Make it in the editor."
    )
    melee_by_default = _("With no Max range, its weapon is melee.")
