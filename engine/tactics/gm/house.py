"""House rules on the units: giving and taking them, and the names that have none."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import GiveTrait, House, HouseRule, Reminder, TraitGiven, _, event, require, rule_id
from engine.tactics.data.house_rules import CATALOGUE, OF_ABILITIES
from engine.tactics.gm import unit_state
from engine.tactics.model.changes import SetCondition
from engine.tactics.model.content import MAX_KNOWN, Technique
from engine.tactics.model.options import Options
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import conditions
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import own_rule_for, without_rules
from engine.tactics.rules.view import View


class TacticsHouse(House[Play]):
    catalogue = CATALOGUE
    live_options = Options.__struct_fields__

    def known(self, view: View) -> Battle:
        return view.battle

    def holds(self, state: Battle, piece: str, rule: HouseRule) -> bool:
        unit = state.find_hidden(piece) or state.unit(piece)
        if rule.book == OF_ABILITIES:
            return any(own_rule_for(state, ability) == rule.id for ability in unit.sheet.abilities)
        return unit.has(rule.id)

    def give(self, play: Play, rule: HouseRule, change: GiveTrait) -> None:
        if rule.book == OF_ABILITIES:
            _switch_ability(play, play[change.piece], rule, change.on)
        else:
            unit_state.set_condition(play, SetCondition(change.piece, rule.id, change.on, change.number))

    def reminders(self, state: Battle, piece: str) -> Iterator[Reminder]:
        unit = state.find_hidden(piece) or state.unit(piece)
        for ability in without_rules(state, unit):
            yield Reminder(OF_ABILITIES, rule_id(ability.name), ability.name)

    def repair(self, play: Play) -> None:
        conditions.follow_house_rules(play)


def _switch_ability(play: Play, unit: Unit, rule: HouseRule, on: bool) -> None:
    """It goes on the unit's sheet, as an ability that is only a name. So it stays with the unit."""
    known = [ability for ability in unit.sheet.abilities if own_rule_for(play.state, ability) != rule.id]
    if on:
        require(len(known) < MAX_KNOWN, _("A unit knows at most {limit} abilities.", limit=MAX_KNOWN))
        is_free = all(other.id != rule.id for other in (unit.sheet.weapon, *unit.sheet.items))
        require(is_free, _("{who} has a weapon or an item of that name.", who=unit.name))
        text = rule.text or rule.name
        known.append(Technique(rule.id, rule.name, text, least=0, most=0, affects="allies", does="nothing"))
    readied = tuple(each for each in unit.abilities if any(ability.id == each for ability in known))
    if unit.channel and unit.channel.ability not in known:
        conditions.break_channel(play, unit.id)
    play.update(unit.id, sheet=replace(unit.sheet, abilities=tuple(known)), abilities=readied)
    play.log_numbers(unit, event(TraitGiven(unit.name, rule.name, on)))
