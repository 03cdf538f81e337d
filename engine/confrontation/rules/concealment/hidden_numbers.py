"""Figures and rolls as they are seen by someone from whom the GM has hidden their numbers."""

from collections.abc import Container

from msgspec.structs import replace

from engine.api import Modifier, Viewer, showing
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model.content import Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.magic import Faith, Magic
from engine.confrontation.model.trials import Blow, Trial
from engine.confrontation.model.usage import Usage

whole_trial = showing(Trial, "army figure purpose modifiers throws difficulty kept about veiled reading discarded")
_whole_blow = showing(Blow, "target faces total result leaves by rows")


def figure(real: Figure) -> Figure:
    """Its size, MOV and FEAR stay known, since the table itself shows them."""
    known = real.profile
    profile = Profile(
        known.name, known.move, 0, 0, 0, 0, 0, 0, 0, id=known.id,
        fear=known.fear, size=known.size, cost=known.value, emblem=known.emblem, blurb=known.blurb,
        character=known.character, structure=min(1, known.structure), scenery=known.scenery,
        air_move=known.air_move, base=known.base, people=known.people,
        magic=known.magic and Magic(0, "initiate", ("air",)), faith=known.faith and Faith("devout", 0),
    )  # fmt: skip
    return replace(
        real,
        profile=profile,
        structure=min(1, real.structure),
        gems=(),
        gems_owed=min(1, real.gems_owed),
        faith=0,
        gained=(),
        usage=Usage(),
        blank=True,
    )


def trial(real: Trial, viewer: Viewer, secret: Container[str]) -> Trial:
    """The total is told, since the other side may have to beat it, but not what made it."""
    thrown_for_all = all(map(viewer.controls, real.veiled or ()))
    if thrown_for_all and not any(each in secret for each in (real.figure, *real.about)):
        return whole_trial(real)
    rest = (Modifier(Reason.hidden, (real.total or 2) - 2),)
    return Trial(
        real.army, real.figure, real.purpose, rest, ((1 if real.total is None else 2,),), kept=True, blank=True
    )


def roll(real: Trial | Blow, viewer: Viewer, secret: Container[str]) -> Trial | Blow:
    if isinstance(real, Trial):
        return trial(real, viewer, secret)
    if real.target in secret or real.by in secret:
        return Blow(real.target, (), 0, real.result, real.leaves)
    return _whole_blow(real)


def fray(real: Fray, viewer: Viewer, secret: Container[str]) -> Fray:
    strikes = (replace(strike, roll=strike.roll and trial(strike.roll, viewer, secret)) for strike in real.strikes)
    return replace(real, strikes=tuple(strikes))
