"""The GM changes one character's numbers, conditions and powers."""

from typing import Any

from msgspec.structs import replace

from engine.anima.data import samples
from engine.anima.model import changes
from engine.anima.model.content import MAX_POWERS, NUMBER_LIMIT, Effect, Power, PowerOption
from engine.anima.model.options import Options
from engine.anima.model.state import Fighter, Play
from engine.anima.rules import conditions, skills, tokens
from engine.anima.rules.pools import POOLS, cap, end_poison_if_empty, held
from engine.anima.rules.wounds import wound
from engine.core.errors import require
from engine.core.words import numbered

NUMBER_NAMES: dict[changes.Number, str] = {
    "action": "Action dice",
    "strike": "Strike dice",
    "charge": "Charge dice",
    "tokens": "Awesome Tokens",
    "wounds": "Wounds",
    "defense": "Base defense",
    "wound_boxes": "Wound boxes",
    "action_cap": "Action Pool size",
    "charge_cap": "Charge Pool size",
}


def number_range(options: Options, fighter: Fighter, number: changes.Number) -> tuple[int, int, int]:
    """The least that a number may be, what it is, and the most."""
    match number:
        case "action" | "strike" | "charge":
            return (
                0,
                held(fighter, number),
                cap(options, fighter, number) or max(NUMBER_LIMIT, fighter.strike),
            )
        case "tokens":
            return 0, fighter.tokens, max(NUMBER_LIMIT, fighter.tokens)
        case "wounds":
            return 0, fighter.wounds, fighter.sheet.wound_boxes
        case "defense":
            return 0, fighter.sheet.defense, NUMBER_LIMIT
        case "wound_boxes":
            return max(1, fighter.wounds), fighter.sheet.wound_boxes, NUMBER_LIMIT
        case "action_cap" | "charge_cap":
            return (
                1,
                cap(options, fighter, "action" if number == "action_cap" else "charge") or 1,
                NUMBER_LIMIT,
            )


def award(play: Play, change: changes.Award) -> None:
    tokens.earn(play, change.who, "award")


def adjust(play: Play, change: changes.Adjust) -> None:
    who, number = change.who, change.number
    least, old, most = number_range(play.state.options, play[who], number)
    new = old + change.by
    require(least <= new <= most, f"{NUMBER_NAMES[number]} for {play[who].name} must be from {least} to {most}.")
    play.confide("gm_number", "gm", who, number=NUMBER_NAMES[number], old=old, new=new)
    if number == "wounds" and change.by > 0 and play.state.phase == "play" and play[who].standing:
        # A wound counts for passions whatever caused it.
        wound(play, who, change.by)
    elif number in Fighter.__struct_fields__:
        play.update(who, **{number: new})
    else:
        _edit_sheet(play, who, **{number: new})
    fighter = play[who]
    fitted = {pool: min(held(fighter, pool), number_range(play.state.options, fighter, pool)[2]) for pool in POOLS}
    defeated = fighter.wounds >= fighter.sheet.wound_boxes
    play.update(who, defeated=defeated, **fitted)
    if defeated != fighter.defeated:
        play.tell("gm_defeat", "wounds", who, defeated=defeated)
    end_poison_if_empty(play, who)


def adjust_skill(play: Play, change: changes.AdjustSkill) -> None:
    fighter = play[change.who]
    skills.check_skill(fighter, change.skill)
    skill = fighter.sheet.skills[change.skill]
    rating = skill.rating + change.by
    require(0 <= rating <= NUMBER_LIMIT, f"A skill’s rating must be from 0 to {NUMBER_LIMIT}.")
    known = tuple(replace(s, rating=rating) if n == change.skill else s for n, s in enumerate(fighter.sheet.skills))
    _edit_sheet(play, fighter.id, skills=known)
    play.confide("gm_number", "gm", fighter.id, number=skill.name, old=skill.rating, new=rating)


def mark_trait(play: Play, change: changes.MarkTrait) -> None:
    fighter = play[change.who]
    require(change.trait < len(fighter.sheet.traits), f"{fighter.name} has no such trait.")
    marked = set(fighter.marked_traits) - {change.trait} | ({change.trait} if change.marked else set())
    play.update(fighter.id, marked_traits=tuple(sorted(marked)))
    play.confide("gm_trait", "gm", fighter.id, trait=fighter.sheet.traits[change.trait], marked=change.marked)


def set_condition(play: Play, change: changes.SetCondition) -> None:
    require(play[change.who].place == "field", f"{play[change.who].name} is not in the conflict.")
    require(play.state.phase != "over", "Conditions last only during a conflict.")
    (conditions.inflict if change.on else conditions.lift)(play, change.who, change.condition)


def set_passion(play: Play, change: changes.SetPassion) -> None:
    _edit_sheet(play, change.who, passion=change.passion)
    play.update(change.who, focus="", may_pick=change.passion in ("fear", "love"))
    play.confide("gm_passion", change.passion, change.who, passion=change.passion)


def teach(play: Play, change: changes.Teach) -> None:
    require(change.power in samples.POWERS, "There is no such standard power.")
    _learn(play, change.who, samples.POWERS[change.power])


def forget(play: Play, change: changes.Forget) -> None:
    known = {power.id: power for power in play[change.who].sheet.powers}
    require(change.power in known, f"{play[change.who].name} has no such power.")
    gone = known.pop(change.power)
    _edit_sheet(play, change.who, powers=tuple(known.values()))
    play.confide("gm_power", "powers", change.who, power=gone.name, learnt=False)


def make_power(play: Play, change: changes.MakePower) -> None:
    effects: tuple[Effect, ...] = ()
    if change.effect == "text":
        require(change.text.strip(), "Say what a text-only power does.")
    else:
        kinds = ("strike", "achievement") if change.effect == "dice" else ("action",)
        require(change.kind in kinds, f"That effect belongs to {' or '.join(kinds)} powers.")
        aimed = change.effect not in ("dice", "darken", "brighten")
        require(change.targets != "none" or not aimed, "That effect needs a target.")
        named = (change.condition,) if change.effect in ("inflict", "lift") else ()
        against = change.against or None if change.kind == "strike" else None
        effects = (Effect(change.effect, change.amount, named, against=against),)
    extendable = change.one_more and change.kind == "action" and change.targets in ("enemy", "ally", "fallen")
    power = Power(
        id=numbered("own", [power.id for power in play[change.who].sheet.powers]),
        name=change.name.strip(),
        kind=change.kind,
        text=change.text.strip(),
        cost=0 if change.kind == "passive" else change.cost,
        targets=change.targets if change.kind == "action" else "none",
        individuals_only=change.individuals_only,
        options=(PowerOption("one-more", "One more target", change.one_more, 1),) if extendable else (),
        effects=effects,
    )
    _learn(play, change.who, power)


def _learn(play: Play, who: str, power: Power) -> None:
    fighter = play[who]
    require(fighter.side == "foes" or not power.adversaries_only, f"{power.name} is for adversaries only.")
    require(
        all(known.name != power.name for known in fighter.sheet.powers),
        f"{fighter.name} already has {power.name}.",
    )
    require(len(fighter.sheet.powers) < MAX_POWERS, f"A character has at most {MAX_POWERS} powers.")
    _edit_sheet(play, who, powers=(*fighter.sheet.powers, power))
    play.confide("gm_power", "powers", who, power=power.name, learnt=True)


def _edit_sheet(play: Play, who: str, **fields: Any) -> None:
    play.update(who, sheet=replace(play[who].sheet, **fields))
