"""The GM changes one character's numbers, conditions and powers."""

from typing import Any

from msgspec.structs import replace

from engine.anima.data.catalogue import may_have_again, with_power
from engine.anima.data.powers import POWERS
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import NUMBERS, POWER_KINDS
from engine.anima.model import changes, gm_events
from engine.anima.model.content import MAX_NUMBER, MAX_POWERS, Effect, Power, PowerOption
from engine.anima.model.gm_events import GM_RULE
from engine.anima.model.state import Fighter
from engine.anima.rules import conditions, moments, numbers, passions, powers, skills, tokens, wounds
from engine.anima.rules.play import Play
from engine.api import OMITTED, NumberSet, _, either, numbered, require, stock_name

_ONE_MORE = stock_name(_("One more target"))


def award(play: Play, change: changes.Award) -> None:
    tokens.earn(play, change.who, "award")


def adjust(play: Play, change: changes.Adjust) -> None:
    fighter, number, label = play[change.who], change.number, NUMBERS[change.number]
    low, old, high = numbers.number_range(play.state.table_rules, fighter, number)
    new = old + change.by
    refusal = _("{number} for {who} must be from {low} to {high}.", number=label, who=fighter.name, low=low, high=high)
    require(low <= new <= high, refusal)
    play.log_numbers(fighter.id, NumberSet(fighter.name, label, old, new), GM_RULE)
    if number == "wounds" and change.by > 0 and play.state.phase == "play" and fighter.standing:
        # A wound counts for passions whatever caused it.
        wounds.wound(play, fighter.id, change.by)
    elif number in Fighter.__struct_fields__:
        play.update(fighter.id, **{number: new})
    else:
        edit_sheet(play, fighter.id, **{number: new})
    numbers.keep_in_bounds(play, fighter.id)
    moments.on_action_pool_changed(play, fighter.id)


def adjust_skill(play: Play, change: changes.AdjustSkill) -> None:
    fighter = play[change.who]
    skills.check_skill(fighter, change.skill)
    known = list(fighter.sheet.skills)
    skill = known[change.skill]
    rating = skill.rating + change.by
    require(0 <= rating <= MAX_NUMBER, _("A skill’s rating must be from 0 to {limit}.", limit=MAX_NUMBER))
    known[change.skill] = replace(skill, rating=rating)
    edit_sheet(play, fighter.id, skills=tuple(known))
    play.log_numbers(fighter.id, NumberSet(fighter.name, skill.name, skill.rating, rating), GM_RULE)


def mark_trait(play: Play, change: changes.MarkTrait) -> None:
    fighter = play[change.who]
    require(change.trait < len(fighter.sheet.traits), _("{who} has no such trait.", who=fighter.name))
    require(not change.star or play.state.options.trait_bonuses, _("Stars need the table option Trait bonuses."))
    marked, starred = set(fighter.marked_traits) - {change.trait}, set(fighter.starred_traits) - {change.trait}
    if change.marked:
        marked.add(change.trait)
    if change.marked and change.star:
        starred.add(change.trait)
    play.update(fighter.id, marked_traits=tuple(sorted(marked)), starred_traits=tuple(sorted(starred)))
    name, star = fighter.sheet.traits[change.trait], change.trait in starred or OMITTED
    play.log_numbers(fighter.id, gm_events.TraitMarked(fighter.name, name, change.marked, star))


def set_condition(play: Play, change: changes.SetCondition) -> None:
    switch_condition(play, play[change.who], change.condition, change.on)


def switch_condition(play: Play, fighter: Fighter, condition: str, on: bool) -> None:
    require(fighter.place == "field", Refused.absent(fighter.name))
    require(play.state.phase != "over", _("Conditions last only during a conflict."))
    if on:
        conditions.inflict(play, fighter.id, condition)
    else:
        conditions.lift(play, fighter.id, condition)


def set_passion(play: Play, change: changes.SetPassion) -> None:
    fighter = play[change.who]
    play.log_numbers(fighter.id, gm_events.PassionSet(fighter.name, change.passion), change.passion)
    edit_sheet(play, fighter.id, passion=change.passion)
    play.update(fighter.id, focus="", may_pick=passions.has_focus(change.passion))


def teach(play: Play, change: changes.Teach) -> None:
    require(change.power in POWERS, _("There is no such standard power."))
    fighter, power = play[change.who], POWERS[change.power]
    learn(play, fighter, with_power(fighter.sheet, power).powers[-1] if may_have_again(power) else power)


def forget(play: Play, change: changes.Forget) -> None:
    fighter = play[change.who]
    known = {power.id: power for power in fighter.sheet.powers}
    require(change.power in known, _("{who} has no such power.", who=fighter.name))
    forgotten = known.pop(change.power)
    play.log_numbers(fighter.id, gm_events.PowerChanged(fighter.name, forgotten.name, learnt=False))
    edit_sheet(play, fighter.id, powers=tuple(known.values()))


def make_power(play: Play, change: changes.MakePower) -> None:
    effects, fighter = _effects(change), play[change.who]
    power = Power(
        id=numbered("own", [power.id for power in fighter.sheet.powers]),
        name=change.name.strip(),
        kind=change.kind,
        text=change.text.strip(),
        cost=0 if change.kind == "passive" else change.cost,
        targets=change.targets if change.kind == "action" else "none",
        individuals_only=change.individuals_only,
        options=_options(change),
        effects=effects,
    )
    learn(play, fighter, power)


def _effects(change: changes.MakePower) -> tuple[Effect, ...]:
    if change.effect == "text":
        require(change.text.strip(), _("Say what a text-only power does."))
        return ()
    kinds = ("strike", "achievement") if change.effect == "dice" else ("action",)
    kind_names = either(POWER_KINDS[kind] for kind in kinds)
    require(change.kind in kinds, _("That effect belongs to {kinds} powers.", kinds=kind_names))
    needs_target = change.effect not in ("dice", "darken", "brighten")
    require(change.targets != "none" or not needs_target, _("That effect needs a target."))
    named = (change.condition,) if change.effect in ("inflict", "lift") else ()
    against = change.against if change.against and change.kind == "strike" else None
    return (Effect(change.effect, change.amount, named, against=against),)


def _options(change: changes.MakePower) -> tuple[PowerOption, ...]:
    if not change.one_more or change.kind != "action" or change.targets not in ("enemy", "ally", "fallen"):
        return ()
    # The power is the GM's own content from here on, so this is text, like the name that they typed.
    return (PowerOption("one-more", _ONE_MORE, change.one_more, extra_targets=1),)


def learn(play: Play, fighter: Fighter, power: Power) -> None:
    known = fighter.sheet.powers
    powers.check_may_have(fighter, power)
    is_new = all(other.name != power.name and other.id != power.id for other in known)
    require(is_new, _("{who} already has {power}.", who=fighter.name, power=power.name))
    require(len(known) < MAX_POWERS, _("A character has at most {limit} powers.", limit=MAX_POWERS))
    play.log_numbers(fighter.id, gm_events.PowerChanged(fighter.name, power.name, learnt=True))
    edit_sheet(play, fighter.id, powers=(*known, power))


def edit_sheet(play: Play, who: str, **fields: Any) -> None:
    play.update(who, sheet=replace(play[who].sheet, **fields))
    numbers.keep_in_bounds(play, who)
