"""House rules on the characters: giving and taking them, and the names that have none."""

from collections.abc import Iterator

from engine.anima.data import house_rules
from engine.anima.data.house_rules import CATALOGUE, OF_CONDITIONS, OF_POWERS, OF_WEAKNESSES
from engine.anima.gm import build_edits, sheet_edits
from engine.anima.model import changes
from engine.anima.model.content import Power
from engine.anima.model.options import Options
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import numbers
from engine.anima.rules.content_traits import is_text_only
from engine.anima.rules.play import Play
from engine.anima.rules.view import View
from engine.api import GiveTrait, House, HouseRule, Reminder, _, require, rule_id


class AnimaHouse(House[Play]):
    catalogue = CATALOGUE
    live_options = Options.__struct_fields__

    def known(self, view: View) -> Conflict:
        return view.conflict

    def holds(self, state: Conflict, piece: str, rule: HouseRule) -> bool:
        fighter = state.fighter(piece)
        if rule.book == OF_POWERS:
            return _power_under(state, fighter, rule) is not None
        if rule.book == OF_WEAKNESSES:
            return rule.id in house_rules.weaknesses_among(state.house_rules, fighter.sheet.weaknesses)
        return rule.id in fighter.conditions

    def give(self, play: Play, rule: HouseRule, change: GiveTrait) -> None:
        fighter = play[change.piece]
        if rule.book == OF_CONDITIONS:
            sheet_edits.switch_condition(play, fighter, rule.id, change.on)
        elif rule.book == OF_WEAKNESSES:
            _switch_weakness(play, fighter, rule, change.on)
        elif known := _power_under(play.state, fighter, rule):
            sheet_edits.forget(play, changes.Forget(fighter.id, known.id))
        else:
            sheet_edits.learn(play, fighter, _new_power(fighter, rule, change.number))

    def reminders(self, state: Conflict, piece: str) -> Iterator[Reminder]:
        sheet, rules = state.fighter(piece).sheet, state.house_rules
        for power in sheet.powers:
            if is_text_only(rules, power):
                is_aimed = power.kind == "action" and power.targets in ("enemy", "ally")
                kind = f"action-{power.targets}" if is_aimed else power.kind
                yield Reminder(OF_POWERS, rule_id(power.name), power.name, kind)
        for weakness in sheet.weaknesses:
            if not house_rules.weaknesses_among(rules, [weakness]):
                yield Reminder(OF_WEAKNESSES, rule_id(weakness), weakness)

    def repair(self, play: Play) -> None:
        """A power or a weakness whose rule has gone stays as a reminder, and a condition goes with its rule."""
        book = house_rules.books(play.state.house_rules)[OF_CONDITIONS]
        for fighter in play.state.fighters:
            play.update(fighter.id, conditions=tuple(each for each in fighter.conditions if each in book))
            numbers.keep_in_bounds(play, fighter.id)


def _power_under(conflict: Conflict, fighter: Fighter, rule: HouseRule) -> Power | None:
    powers = fighter.sheet.powers
    return next((power for power in powers if house_rules.own_rule_for(conflict.house_rules, power) == rule.id), None)


def _new_power(fighter: Fighter, rule: HouseRule, cost: int) -> Power:
    is_free = all(power.id != rule.id for power in fighter.sheet.powers)
    require(is_free, _("{who} already has {power}.", who=fighter.name, power=rule.name))
    return house_rules.power_made_by(rule, cost)


def _switch_weakness(play: Play, fighter: Fighter, rule: HouseRule, on: bool) -> None:
    rules = play.state.house_rules
    others = [each for each in fighter.sheet.weaknesses if rule.id not in house_rules.weaknesses_among(rules, [each])]
    build_edits.switch_weakness(play, fighter, others, rule.name, on)
