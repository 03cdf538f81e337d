"""A magician's or a priest's part of a card, as cells and back."""

import re
from typing import cast

from engine.api import MAX_NAME_LENGTH, BadCell, Cells, Words, _
from engine.confrontation.editor.cards import invocation_names, vocabulary
from engine.confrontation.model.content import Profile
from engine.confrontation.model.magic import ELEMENTS, Faith, Gems, Magic

_USUAL_AURA = 10.0
_THREE_ASPECTS = re.compile(r"(\d{1,2}|-) ?[-/ ] ?(\d{1,2}|-) ?[-/ ] ?(\d{1,2}|-)")


def magic(cells: Cells, remarks: list[Words]) -> Magic | None:
    if not cells.get("pow"):
        if "magic_rank" in cells or "elements" in cells:
            remarks.append(_("With no POW it is no magician, so its rank and elements are left out."))
        return None
    named = (part for written in cells.get("elements", ()) for part in re.split(r"/| et | and ", written))
    elements = tuple(dict.fromkeys(vocabulary.meaning(vocabulary.ELEMENTS, name) for name in named))
    if not all(elements):
        raise BadCell("elements", _("some of {elements}", elements=ELEMENTS))
    spells = cells.get("invocations", ())
    if not spells and elements:
        remarks.append(_("A magician gets its spells in the editor."))
    elif not spells:
        remarks.append(_("A magician gets its spells and elements in the editor."))
    paths = cells.get("paths", "")[:MAX_NAME_LENGTH]
    mage = Magic(cells["pow"], cells.get("magic_rank", "initiate"), cast(Gems, elements), paths=paths)
    return invocation_names.with_spells(mage, spells, remarks)


def faith(cells: Cells, remarks: list[Words]) -> Faith | None:
    if "aspects" not in cells:
        if "priest_rank" in cells or cells.get("aura"):
            remarks.append(_("With no aspects, such as FAITH=0/1/1, it is no priest."))
        return None
    found = _THREE_ASPECTS.fullmatch(vocabulary.tidy(cells["aspects"]))
    if not found:
        raise BadCell("aspects", _("Creation, Alteration and Destruction, as in 0/1/1"))
    creation, alteration, destruction = (0 if level == "-" else int(level) for level in found.groups())
    if "aura" not in cells:
        remarks.append(_("It gives no aura, so that is taken as {cm} cm.", cm=_USUAL_AURA))
    if "priest_rank" not in cells:
        remarks.append(_("It gives no priest’s rank, so it is taken as a Devout."))
    if "invocations" not in cells:
        remarks.append(_("A priest gets its miracles in the editor."))
    priest = Faith(
        cells.get("priest_rank", "devout"), cells.get("aura", _USUAL_AURA), creation, alteration, destruction
    )
    return invocation_names.with_miracles(priest, cells.get("invocations", ()), remarks)


def unusable(cells: Cells, remarks: list[Words]) -> str:
    """The spells or miracles of a figure that can have none, to keep in its description."""
    if cells.get("pow") or "aspects" in cells or not (named := ", ".join(cells.get("invocations", ()))):
        return ""
    remarks.append(
        _("It is no magician or priest, so “{written}” is only kept in the description.", written=named[:60])
    )
    return named


def cells(profile: Profile) -> Cells:
    row: Cells = {}
    if mage := profile.magic:
        row |= {"pow": mage.power, "magic_rank": mage.rank, "elements": mage.elements, "paths": mage.paths}
    if priest := profile.faith:
        aspects = f"{priest.creation} / {priest.alteration} / {priest.destruction}"
        row |= {"aspects": aspects, "priest_rank": priest.rank, "aura": priest.aura}
    return row
