"""House rules on the figures: giving and taking them, and the names that have none."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import GiveTrait, House, HouseRule, Reminder, TraitGiven, event, require
from engine.confrontation.data.house_rules import CATALOGUE, OF_ABILITIES
from engine.confrontation.messages.gm import RefusedChange
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model.basics import MAX_ABILITIES, Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import house_rules, traits
from engine.confrontation.rules.holding import holdings
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.view import View


class ConfrontationHouse(House[Play]):
    catalogue = CATALOGUE
    live_options = (
        "measuring", "sustained_defence", "defence_committed", "strength_disengage", "wnd", "stacking",
        "avatar_monk_faith", "points",
    )  # fmt: skip

    def known(self, view: View) -> Battle:
        return view.battle

    def holds(self, state: Battle, piece: str, rule: HouseRule) -> bool:
        figure = state.figure(piece)
        if rule.book == OF_ABILITIES:
            return any(ability.name == rule.id for ability in figure.profile.abilities)
        return any(condition.id == rule.id for condition in figure.conditions)

    def give(self, play: Play, rule: HouseRule, change: GiveTrait) -> None:
        figure = play[change.piece]
        require(not figure.lost, Refused.not_on_table(figure.name))
        rating = change.number if rule.x == "number" else 0
        if rule.book == OF_ABILITIES:
            ability = Ability(rule.id, rating, change.word.strip() if rule.x == "word" else "", rule.name)
            play.put(_with_ability(figure, ability, change.on))
        elif change.on:
            play.give_condition(figure.id, Condition(rule.id, rating, "battle"))
        else:
            play.update(figure.id, conditions=tuple(each for each in figure.conditions if each.id != rule.id))
        play.confide(figure, event(TraitGiven(figure.name, rule.name, change.on)))

    def reminders(self, state: Battle, piece: str) -> Iterator[Reminder]:
        book = traits.books(state).abilities
        for ability in holdings.written(state.figure(piece)):
            if ability.name not in book:
                reminder = Reminder(OF_ABILITIES, ability.name, ability.label, x="number" if ability.value else "")
                yield replace(reminder, x="word") if ability.word else reminder

    def repair(self, play: Play) -> None:
        house_rules.repair(play)


def _with_ability(figure: Figure, ability: Ability, on: bool) -> Figure:
    others = tuple(other for other in figure.profile.abilities if other.name != ability.name)
    require(len(others) + on <= MAX_ABILITIES, RefusedChange.too_many_abilities(MAX_ABILITIES))
    return replace(figure, profile=replace(figure.profile, abilities=(*others, ability) if on else others))
