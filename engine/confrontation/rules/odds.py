"""The odds routes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from engine.api import (
    Caption,
    Data,
    Modifier,
    OddsQuestion,
    Refusal,
    RollSpec,
    _,
    chance_to_pass,
    current_language,
    regroup,
    require,
    totals,
)
from engine.confrontation.data import spellings
from engine.confrontation.data.trait_books import ABILITIES, ACTIVE
from engine.confrontation.messages import names
from engine.confrontation.messages.forecasts import TEST_KINDS, Calculator
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import Ground, Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Roll
from engine.confrontation.model.magic import MagicRank, Stat
from engine.confrontation.model.options import Options
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import PLAIN_TEST, DamageResult
from engine.confrontation.rules import rolls, stats
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.wound_table import LEVELS
from engine.confrontation.rules.magic import mystical

Amount = Annotated[int, Meta(ge=-200, le=200)]


Kind = Literal["", "initiative", "attack", "defence", "aim", "courage", "discipline", "incantation", "miracle"]
Wound = Literal["none", "light", "serious", "critical"]
AbilityList = Annotated[str, Meta(max_length=1000)]
# The characteristic of each kind of test. A miracle's is the sum of a priest's aspects, which no ability changes.
_STATS: dict[Kind, Stat] = {
    "initiative": "initiative", "attack": "attack", "defence": "defence", "aim": "aim", "courage": "courage",
    "discipline": "discipline",
}  # fmt: skip
_NOBODY = Profile("", 10, 0, 0, 0, 0, 0, 0, 0, id="figure")

_TRIAL_OUTCOMES = {"success": _("success"), "failure": _("failure")}


class TrialOdds(Data, frozen=True):
    stat: Annotated[Amount, Caption(Calculator.stat)]
    difficulty: Annotated[Amount, Caption(Calculator.difficulty)]
    kind: Annotated[Kind, Caption(Calculator.kind, values=TEST_KINDS)] = ""
    abilities: Annotated[AbilityList, Caption(Calculator.abilities, Calculator.abilities_hint)] = ""
    wound: Annotated[Wound, Caption(Calculator.wounded, values=names.DAMAGE_RESULTS)] = "none"


class WoundOdds(Data, frozen=True):
    strength: Annotated[Amount, Caption(names.STATS["strength"])] = field(name="str")
    resilience: Annotated[Amount, Caption(names.STATS["resilience"])] = field(name="res")
    attacker: Annotated[AbilityList, Caption(Calculator.attacker, Calculator.abilities_hint)] = ""
    target: Annotated[AbilityList, Caption(Calculator.target)] = ""


class ManaOdds(Data, frozen=True):
    power: Annotated[Amount, Caption(names.STATS["power"])] = field(name="pow")
    rank: Annotated[MagicRank, Caption(Calculator.rank, values=names.MAGIC_RANKS)]


def _trial(asked: TrialOdds) -> dict[str, Fraction]:
    stat = _STATS.get(asked.kind)
    figure = replace(
        _figure("roller", asked.abilities, **({stat: asked.stat} if stat else {})), wound=LEVELS[asked.wound]
    )
    battle, kinds = _battle_of(figure), (Roll(asked.kind),) if asked.kind else ()
    terms = stats.terms(battle, figure, stat) if stat else (Modifier("", asked.stat),)
    morale = asked.kind in ("courage", "discipline")
    success = chance_to_pass(rolls.describe_test(battle, figure, "", kinds, terms, 1, asked.difficulty, morale=morale))
    return {"success": success, "failure": 1 - success}


def _wound(asked: WoundOdds) -> Mapping[DamageResult, Fraction]:
    attacker = _figure("attacker", asked.attacker, strength=asked.strength)
    target = _figure("target", asked.target, resilience=asked.resilience)
    battle = _battle_of(attacker, target)
    instead: dict[DamageResult, DamageResult] = {}
    if wounds.lives_left(battle, target):
        instead["killed"] = "critical"
    if not wounds.may_be_stunned(battle, target):
        instead["stun"] = "none"
    return regroup(damage.spread(damage.in_melee(battle, attacker, target)), lambda result: instead.get(result, result))


def _figure(figure_id: str, written: str, **numbers: Any) -> Figure:
    """It is an army by itself. Its active abilities are left out."""
    abilities = (_ability(name) for name in written.split(",") if name.strip())
    passive = tuple(ability for ability in abilities if ABILITIES[ability.name].kind != ACTIVE)
    return Figure(figure_id, "", figure_id, "", replace(_NOBODY, abilities=passive, **numbers), (0, 0), 0)


def _ability(written: str) -> Ability:
    ability = spellings.read(written, "English")
    if ability is None and current_language().code == "fr":
        ability = spellings.read(written, "French")
    if ability is None:
        raise Refusal(Calculator.unknown_ability(written.strip()))
    require(not spellings.lacks_x(written, ability), Calculator.lacks_x(written.strip()))
    return ability


def _battle_of(*figures: Figure) -> Battle:
    return Battle("", "", Options(), Ground(), (), (), figures, 1)


def _mana(asked: ManaOdds) -> dict[int, Fraction]:
    """A 6 is kept."""
    spread = totals(_adding(PLAIN_TEST, asked.power))
    chances: dict[int | None, Fraction] = {None: spread.failure}
    chances.update(spread.chances().items())
    return regroup(chances, lambda total: mystical.mana(total, asked.rank))


def _adding(spec: RollSpec, amount: int) -> RollSpec:
    return rolls.with_terms(spec, Modifier("", amount))


QUESTIONS = {
    "test": OddsQuestion(TrialOdds, _trial, Calculator.test, TrialOdds(4, 8), _TRIAL_OUTCOMES),
    "wound": OddsQuestion(WoundOdds, _wound, Calculator.wound, WoundOdds(6, 5), names.DAMAGE_RESULTS),
    "mana": OddsQuestion(ManaOdds, _mana, Calculator.mana, ManaOdds(4, "initiate")),
}
