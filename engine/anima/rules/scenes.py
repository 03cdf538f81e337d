"""Character scenes between conflicts, from each of which every player takes one benefit."""

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import pools, wounds
from engine.anima.rules.play import Play
from engine.api import Choice, Decision, require


def call(play: Play, text: str) -> None:
    require(play.state.phase == "over", Refused.scene_in_conflict)
    require(not play.state.decisions, Refused.scene_unfinished)
    play.set(scene=text.strip())
    play.log(events.SceneCalled(text.strip()))
    for fighter in play.state.on_field("party"):
        if not fighter.player_character:
            continue
        if _benefits(play.state, fighter):
            play.update(fighter.id, benefits=1)
        else:
            play.log_about(fighter.id, events.NeedsNothing(fighter.name))


def questions(conflict: Conflict) -> list[Decision]:
    asked = []
    for fighter in conflict.on_field("party"):
        if fighter.benefits and (choices := _benefits(conflict, fighter)):
            question = Question.scene(fighter.name)
            asked.append(Decision("scene", fighter.seat, fighter.id, question, choices, choices[0].id))
    return asked


def take_benefit(play: Play, who: str, choice: str) -> None:
    fighter = play[who]
    play.update(who, benefits=0)
    benefit, _, subject = choice.partition(".")
    if benefit == "heal":
        wounds.heal(play, subject, 1)
    elif benefit == "refill":
        play.update(who, action=pools.cap(play.state.table_rules, fighter, "action"))
        play.log_about(who, events.Refilled(fighter.name))
    else:
        place = int(subject)
        play.update(who, marked_traits=tuple(sorted((*fighter.marked_traits, place))))
        play.log_about(who, events.TraitRegained(fighter.name, fighter.sheet.traits[place]))


def _benefits(conflict: Conflict, fighter: Fighter) -> tuple[Choice, ...]:
    choices = []
    if fighter.wounds:
        choices.append(Choice(f"heal.{fighter.id}", Reply.heal))
    for eidolon in conflict.eidolons(fighter):
        if eidolon.wounds:
            choices.append(Choice(f"heal.{eidolon.id}", Reply.heal_eidolon(eidolon.name)))
    if pools.fitting(conflict.table_rules, fighter, "action", 1):
        choices.append(Choice("refill", Reply.refill))
    for place, trait in enumerate(fighter.sheet.traits):
        if place not in fighter.marked_traits:
            choices.append(Choice(f"trait.{place}", Reply.regain(trait)))
    return tuple(choices)
