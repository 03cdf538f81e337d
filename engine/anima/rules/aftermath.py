"""The end of a conflict, and the character scenes after it."""

from engine.anima.model.state import Conflict, Fighter, Outcome, Play
from engine.anima.rules.pools import cap, fitting, gain
from engine.anima.rules.wounds import heal
from engine.core.errors import require
from engine.core.game.events import note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision


def outcome(conflict: Conflict) -> Outcome | None:
    if conflict.outcome:
        return conflict.outcome
    party, foes = conflict.standing("party"), conflict.standing("foes")
    if party and foes:
        return None
    # Both sides fall only when exhaustion fells the one who struck the winning blow.
    return Outcome("party" if party else "foes" if foes else conflict.side, "defeat")


def conclude(play: Play, result: Outcome) -> None:
    options = play.state.options
    play.set(phase="over", outcome=result, turn=None, darkness=False)
    play.log(note("ended", "ending", winner=result.winner, reason=result.reason))
    play.log(note("cleared", "ending", keep_tokens=options.keep_tokens, halving=options.halving))
    for fighter in play.state.fighters:
        if fighter.glorious:
            play.confide("glory_kept", "glory", fighter.id, dice=fighter.charge)
        halved = (fighter.charge + (options.halving == "up")) // 2
        play.update(
            fighter.id,
            charge=fighter.charge if fighter.glorious else halved,
            strike=0,
            tokens=fighter.tokens if options.keep_tokens else 0,
            marked_skills=(),
            conditions=(),
            combo=0,
            defense_shift=0,
            disarmed=False,
            glorious=False,
            may_pick=False,
            turn="waiting",
            place="away" if fighter.summoner and fighter.place == "field" else fighter.place,
        )


def call_scene(play: Play, text: str) -> None:
    require(play.state.phase == "over", "Character scenes come between conflicts.")
    require(not play.state.decisions, "Some players have yet to take their benefit from the last scene.")
    play.set(scene=text.strip())
    play.log(note("scene", "scenes", text=text.strip()))
    for fighter in play.state.fighters:
        if fighter.player_character and fighter.place == "field":
            if _benefits(play.state, fighter):
                play.update(fighter.id, benefits=1)
            else:
                play.tell("needs_nothing", "scenes", fighter.id)


def scene_questions(conflict: Conflict) -> list[Decision]:
    return [
        Decision("scene", f.seat, f.id, f"What does {f.name} take from the scene?", choices, choices[0].id)
        for f in conflict.fighters
        if f.benefits and f.place == "field" and (choices := _benefits(conflict, f))
    ]


def take_benefit(play: Play, who: str, choice: str) -> None:
    play.update(who, benefits=0)
    benefit, _, subject = choice.partition(".")
    if benefit == "heal":
        heal(play, subject, 1)
    elif benefit == "refill":
        gain(play, who, "action", cap(play.state.options, play[who], "action") or 0)
        play.tell("refilled", "scenes", who)
    else:
        play.update(who, marked_traits=tuple(sorted((*play[who].marked_traits, int(subject)))))
        play.tell("trait_marked", "scenes", who, trait=play[who].sheet.traits[int(subject)])


def _benefits(conflict: Conflict, fighter: Fighter) -> tuple[Choice, ...]:
    hurt = [f for f in (fighter, *conflict.eidolons(fighter)) if f.wounds]
    tired = fitting(conflict.options, fighter, "action", 1)
    traits = enumerate(fighter.sheet.traits)
    return (
        *(Choice(f"heal.{f.id}", "Heal a wound" if f is fighter else f"Heal {f.name}") for f in hurt),
        *([Choice("refill", "Refill the Action Pool")] if tired else []),
        *(Choice(f"trait.{n}", f"Regain {trait}") for n, trait in traits if n not in fighter.marked_traits),
    )
