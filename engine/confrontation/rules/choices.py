"""The choices that switch an ability's own effects on, such as buying a die. They need no code for each ability."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import (
    Choice,
    ChoiceEffect,
    HeldTrait,
    Outcome,
    Param,
    Refusal,
    Rolled,
    ValueEffect,
    Words,
    joined,
    require,
)
from engine.confrontation.messages.abilities import Offered, RefusedUse
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Chosen, Until
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play

LASTS: dict[str, Until] = {
    Verb.FOR_THE_ACTION: "action",
    Verb.FOR_THE_COMBAT: "combat",
    Verb.FOR_THE_ROUND: "round",
    Verb.FOR_ONE_ROLL: "standing",
    Verb.FOR_ONE_ATTACK: "standing",
}
# An action's form lists this many of one choice at most.
_MAX_LISTED = 4


class Option(NamedTuple):
    """One of an ability's choices, as it stands for a figure."""

    held: HeldTrait
    name: str
    until: Until
    label: Words
    made: int
    # How many more times it may be made.
    left: int

    @property
    def title(self) -> Words:
        return joined(": ", (self.held.name, self.label))


def name_of(outcome: Outcome) -> str:
    return outcome.effect.name if isinstance(outcome.effect, ChoiceEffect) else ""


def options(battle: Battle, figure: Figure, *moments: Moment) -> list[Option]:
    held = traits.of(battle, figure)
    outcomes = [outcome for moment in moments for outcome in held.choices(moment) if outcome.do in LASTS]
    distinct = {(outcome.held.trait.id, name_of(outcome)): outcome for outcome in outcomes}
    return [_option(battle, figure, outcome, outcomes) for outcome in distinct.values()]


def made(figure: Figure, option: Option, times: int = 1) -> Figure:
    """The figure once it has made a choice this many more times. With 0, it has taken that choice back."""
    ability, is_standing = option.held.trait.id, option.until == "standing"
    # A standing choice replaces the ability's others.
    kept = (
        old for old in figure.usage.chosen if old.ability != ability or not (is_standing or old.name == option.name)
    )
    total = times if is_standing or not times else option.made + times
    chosen = Chosen(ability, option.name, total, option.until)
    return replace(figure, usage=replace(figure.usage, chosen=(*kept, chosen)))


def log(play: Play, figure: Figure, option: Option, times: int) -> None:
    play.log_ability(figure, option.held.name, repeated(option.label, times) if times else Offered.hold)


def repeated(label: Words, times: int) -> Words:
    return Offered.times(label, times) if times > 1 else label


def param(battle: Battle, figure: Figure, moment: Moment) -> list[Param]:
    """The boxes for an action's form, or none."""
    boxes = tuple(
        Choice(
            _use_id(option, n), Offered.nth(option.title, n) if n > 1 else option.title, text_of(battle, option.held)
        )
        for option in options(battle, figure, moment)
        for n in range(1, min(option.left, _MAX_LISTED) + 1)
    )
    return [Param("uses", Offered.abilities, "many", boxes)] if boxes else []


def with_uses(battle: Battle, figure: Figure, moment: Moment, uses: Sequence[str]) -> Figure:
    """The figure with the choices that its action names. Raises a `Refusal` if any is not open to it."""
    changed = figure
    for use in uses:
        wanted = _named(battle, figure, moment, use).held.trait.id
        still_open = (option.held.trait.id for option in options(battle, changed, moment))
        require(wanted in still_open, RefusedUse.not_together)
        changed = made(changed, _named(battle, changed, moment, use))
    return changed


def first_uses(battle: Battle, figure: Figure, moment: Moment) -> dict[str, Option]:
    """Each choice that is open, by what an action would name to make it once."""
    return {_use_id(option, 1): option for option in options(battle, figure, moment) if option.left}


def take_uses(play: Play, figure_id: str, moment: Moment, uses: Sequence[str]) -> None:
    for use in uses:
        option = _named(play.state, play[figure_id], moment, use)
        play.put(made(play[figure_id], option))
        log(play, play[figure_id], option, 1)


def text_of(battle: Battle, held: HeldTrait) -> Words:
    return traits.books(battle).abilities.text(held.trait.id, held.rating)


def end(play: Play, figure_ids: Iterable[str], *ending: Until) -> None:
    """Drops the choices and the conditions that last until now."""
    for figure in filter(None, map(play.state.find, figure_ids)):
        chosen = tuple(each for each in figure.usage.chosen if each.until not in ending)
        conditions = tuple(each for each in figure.conditions if each.until not in ending)
        if (chosen, conditions) != (figure.usage.chosen, figure.conditions):
            play.update(figure.id, usage=replace(figure.usage, chosen=chosen), conditions=conditions)


def spend_on_roll(play: Play, figure_id: str, rolled: Rolled) -> None:
    """An ability that only gives a second chance is kept if that was not needed."""
    book = traits.books(play.state).abilities
    for ability_id in rolled.spec.spends:
        parts = {effect.of.partition(".")[2] for effect in book[ability_id].effects if isinstance(effect, ValueEffect)}
        if rolled.discarded or parts != {"second_chances"}:
            play.spend(figure_id, ability_id)


def spend_on_attack(play: Play, figure_id: str) -> None:
    """After an attack or a shot, whether or not it hit."""
    for held in traits.of(play.state, play[figure_id]).chosen_for(Verb.FOR_ONE_ATTACK):
        play.spend(figure_id, held.trait.id)


def _option(battle: Battle, figure: Figure, outcome: Outcome, all_open: list[Outcome]) -> Option:
    """An ability's choices share one allowance. Two effects with the same name add to it."""
    held, name, until = outcome.held, name_of(outcome), LASTS[outcome.do]
    counts = dict(held.facts)
    allowance = sum(each.amount for each in all_open if each.held is held and name_of(each) == name)
    used = sum(counts.get(each, 0) for each in {choice.name for choice in held.trait.choices})
    times = counts.get(name, 0)
    if until == "standing":
        left = 0 if times or held.trait.id in figure.usage.spent else 1
    else:
        most = outcome.effect.most if isinstance(outcome.effect, ChoiceEffect) else 0
        left = max(0, min(allowance - used, (most or allowance) - times))
    return Option(held, name, until, traits.texts(battle, held).get(name, ""), times, left)


def _use_id(option: Option, nth: int) -> str:
    return f"{option.held.trait.id}.{option.name}.{nth}"


def _named(battle: Battle, figure: Figure, moment: Moment, use: str) -> Option:
    for option in options(battle, figure, moment):
        if option.left and use.split(".")[:2] == [option.held.trait.id, option.name]:
            return option
    raise Refusal(RefusedUse.not_open(figure.name))
