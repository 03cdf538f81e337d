"""What is so of a figure, as the facts that its traits' effects depend on."""

from collections.abc import Callable

from engine.api import about
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Fact
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space import contact

KnownFacts = tuple[tuple[str, int], ...]
# For a card that marks no characteristic as bold.
USUAL_BOLD = ("initiative", "attack", "strength", "defence")


def of_figure(figure: Figure) -> dict[str, int]:
    profile, record = figure.profile, figure.record
    facts: dict[str, int] = {
        Fact.ROUTED: figure.routed,
        Fact.STUNNED: figure.stunned,
        Fact.WOUND: figure.wound,
        Fact.LIGHTLY_WOUNDED: figure.wound == 1,
        Fact.HAS_MOVED: figure.has_moved,
        Fact.HAS_CHARGED: "charge" in figure.deeds,
        Fact.HAS_ACTED: figure.has_acted,
        Fact.IDLE: not figure.deeds,
        Fact.HAS_ROLLED_DAMAGE: record.has_rolled_damage,
        Fact.FIRST_COMBAT: not record.combats,
        Fact.REELING: figure.reeling,
        Fact.HAS_RISEN: figure.risen,
        Fact.CHARACTER: profile.character,
        Fact.RANK_LEVEL: profile.rank_level,
        Fact.FEARSOME: profile.fear > 0,
        Fact.PRINTED_COURAGE: profile.fear or profile.courage,
        Fact.SHOOTER: profile.weapon is not None,
        Fact.ARTILLERY: bool(profile.weapon and profile.weapon.artillery),
        Fact.MACHINE: figure.is_machine,
        Fact.MYSTIC: bool(profile.magic or profile.faith),
        Fact.HALF_POWER: profile.magic.power // 2 if profile.magic else 0,
        Fact.MUTATION: figure.usage.mutation,
    }
    return facts | about(*(f"bold-{stat}" for stat in profile.bold or USUAL_BOLD))


def _opponents(battle: Battle, figure: Figure) -> int:
    """Those in its combat while that is being fought, and otherwise all that touch it."""
    touching = contact.opponents(battle, figure)
    if battle.fray and figure.id in battle.fray.figures:
        return sum(enemy.id in battle.fray.figures for enemy in touching)
    return len(touching)


def _is_charging(battle: Battle, figure: Figure) -> bool:
    """Its charge is in this turn, or is only being looked ahead to."""
    if "charge" not in figure.deeds:
        return False
    as_it_stands = battle.find(figure.id) or figure
    return "charge" not in as_it_stands.deeds or bool(battle.turn and figure.card in battle.turn.cards)


def _faces_charged(battle: Battle, figure: Figure) -> bool:
    charged, fray = figure.record.charged, battle.fray
    return charged in fray.figures if fray and figure.id in fray.figures else bool(charged)


# These take work, and so are found only for a figure that has an effect which uses one.
IN_BATTLE: dict[str, Callable[[Battle, Figure], int]] = {
    Fact.OPPONENTS: _opponents,
    Fact.EXTRA_OPPONENTS: lambda battle, figure: max(0, _opponents(battle, figure) - 1),
    Fact.NOW_CHARGING: _is_charging,
    Fact.FACES_CHARGED: _faces_charged,
}
