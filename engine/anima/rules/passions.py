"""The nine passions. Each function is a moment at which some of them fire."""

from engine.anima.model.commands import Pick
from engine.anima.model.content import Passion
from engine.anima.model.state import Conflict, Fighter, Play
from engine.anima.rules.pools import gain
from engine.core.errors import require

SELF_LOATHING_DICE = 2
GLORY_DICE = 2

MEANINGS: dict[Passion, str] = {
    "anger": "A charge die each time a strike is aimed at you.",
    "bloodlust": "A charge die for each wound that you give an enemy.",
    "compassion": "A charge die each time an ally is wounded.",
    "doubt": "A failed strike or achievement gives back the charge dice that you paid.",
    "fear": "A charge die each time the enemy you fear strikes or earns an Awesome Token.",
    "glory": "Two charge dice for defeating an enemy with a strike. Fell the last, and your charge is not halved.",
    "love": "A charge die for each strike aimed at the one you love, and for each wound they take.",
    "self-loathing": "Two charge dice for each wound that you take.",
    "vengeance": "A charge die at the start and for each wound you take: "
    "two against your nemesis’s faction, three against your nemesis alone.",
}


def on_entering(play: Play, who: str) -> None:
    if play[who].entered:
        return
    play.update(who, entered=True)
    _fire(play, play[who], "vengeance", _vengeance_rate(play.state, play[who]), "start")


def on_strike_aimed(play: Play, attacker: str, targets: tuple[str, ...]) -> None:
    for fighter in play.state.enemies(play[attacker]):
        if fighter.id in targets:
            _fire(play, fighter, "anger", 1, "aimed_at")
        if fighter.focus in targets:
            _fire(play, fighter, "love", 1, "loved_aimed_at")
        if fighter.focus == attacker:
            _fire(play, fighter, "fear", 1, "feared_strikes")


def on_token_earned(play: Play, who: str) -> None:
    for fighter in play.state.enemies(play[who]):
        if fighter.focus == who and not play[who].offstage:
            _fire(play, fighter, "fear", 1, "feared_token")


def on_wounds(play: Play, who: str, wounds: int, source: str) -> None:
    victim = play[who]
    _fire(play, victim, "self-loathing", SELF_LOATHING_DICE * wounds, "wounded")
    _fire(play, victim, "vengeance", _vengeance_rate(play.state, victim) * wounds, "wounded")
    # A strike's two targets are wounded at the same moment, so one who falls still sees the other hurt.
    felled = play.state.action.felled if play.state.action else ()
    for ally in (*play.state.allies(victim), *(play[other] for other in felled)):
        _fire(play, ally, "compassion", 1, "ally_wounded")
        if ally.focus == who:
            _fire(play, ally, "love", wounds, "loved_wounded")
    if source and play[source].side != victim.side:
        _fire(play, play[source], "bloodlust", wounds, "wounding")


def on_defeat_by_strike(play: Play, attacker: str) -> None:
    fighter = play[attacker]
    _fire(play, fighter, "glory", GLORY_DICE, "victory")
    if fighter.sheet.passion == "glory" and not play.state.enemies(fighter):
        play.update(attacker, glorious=True)


def on_failure(play: Play, who: str, charge_paid: int) -> None:
    _fire(play, play[who], "doubt", charge_paid, "failure")


def focus_choices(conflict: Conflict, fighter: Fighter) -> list[Fighter]:
    """Those whom this character could fear or love."""
    if fighter.sheet.passion == "fear":
        return conflict.enemies(fighter)
    if fighter.sheet.passion == "love":
        present = (f for f in conflict.fighters if f.place == "field" and not f.summoner)
        return [f for f in present if f.side == fighter.side and f.id != fighter.id]
    return []


def suggest_focus(play: Play) -> None:
    """Gives everyone with Fear or Love someone to start with, so that nobody waits for the pick."""
    for fighter in play.state.standing():
        if fighter.may_pick and not fighter.focus and (choices := focus_choices(play.state, fighter)):
            play.update(fighter.id, focus=choices[0].id)


def on_benched(play: Play, who: str) -> None:
    """Those who feared or loved this character may pick again. Love stays as it is unless they do."""
    for fighter in play.state.fighters:
        if fighter.focus == who and play[who].standing and play.state.phase != "over":
            play.update(fighter.id, may_pick=True, focus=who if fighter.sheet.passion == "love" else "")


def check_pick(conflict: Conflict, command: Pick) -> None:
    fighter = conflict.fighter(command.who)
    require(fighter.sheet.passion in ("fear", "love"), "Only Fear and Love are about someone in particular.")
    require(fighter.may_pick and fighter.standing, f"{fighter.name}’s pick stands for this conflict.")
    require(
        conflict.fighter(command.target) in focus_choices(conflict, fighter),
        "Fear is of an enemy in the conflict, and Love is for another character on your side.",
    )


def pick(play: Play, command: Pick) -> None:
    play.update(command.who, focus=command.target, may_pick=False)
    passion = str(play[command.who].sheet.passion)
    play.confide("picked", passion, command.who, passion=passion, target=play[command.target].name)


def _vengeance_rate(conflict: Conflict, fighter: Fighter) -> int:
    enemies = [enemy.sheet for enemy in conflict.enemies(fighter)]
    nemesis, faction = fighter.sheet.nemesis, fighter.sheet.nemesis_faction
    if [enemy.id for enemy in enemies] == [nemesis]:
        return 3
    return 2 if any(e.id == nemesis or (faction and e.faction == faction) for e in enemies) else 1


def _fire(play: Play, fighter: Fighter, passion: Passion, dice: int, cause: str) -> None:
    if fighter.sheet.passion != passion or not dice or play.state.phase != "play":
        return
    kept = gain(play, fighter.id, "charge", dice)
    # Once a pick has paid, it cannot be moved to someone else.
    play.update(fighter.id, may_pick=False)
    play.confide("passion", passion, fighter.id, passion=passion, cause=cause, dice=kept, lost=dice - kept)
