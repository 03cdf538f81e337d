"""Using an action power: paying for it, and each verb of its effects."""

from engine.anima.model.commands import UsePower
from engine.anima.model.content import Effect
from engine.anima.model.state import Play
from engine.anima.rules import conditions, costs, eidolons, powers, turns
from engine.anima.rules.pools import gain, spend
from engine.anima.rules.wounds import heal, wound
from engine.core.game.events import Event, note


def use_power(play: Play, command: UsePower) -> None:
    use, user = powers.plan(play.state, command), play[command.who]
    spend(play, user.id, "charge", use.cost)
    facts = {
        "who": user.name,
        "power": use.power.name,
        "targets": [target.name for target in use.targets],
        "by_hand": costs.by_hand((use.power, *use.boosts)),
    }
    paid = Event("power", "powers", {**facts, "cost": use.cost}, modifiers=use.bill)
    play.log(paid.kept_for(user.insiders, Event("power", "powers", facts)))
    subjects = {"target": [t.id for t in use.targets], "user": [user.id], "recipient": [command.recipient]}
    for effect in use.effects:
        if effect.do in ("darken", "brighten"):
            conditions.set_darkness(play, effect.do == "darken")
            continue
        for subject in subjects[effect.on]:
            _apply(play, effect, subject, command)
    turns.close_action(play)


def _apply(play: Play, effect: Effect, subject: str, command: UsePower) -> None:
    match effect.do:
        case "inflict" | "lift":
            for condition in effect.conditions:
                (conditions.inflict if effect.do == "inflict" else conditions.lift)(play, subject, condition)
        case "refresh":
            play.confide("refreshed", "powers", subject, dice=gain(play, subject, "action", effect.amount))
        case "drain":
            _drain(play, command.who, subject, effect.amount)
        case "wound":
            wound(play, subject, effect.amount, command.who)
        case "heal":
            heal(play, subject, effect.amount)
        case "combo":
            play.update(subject, combo=play[subject].combo + command.pay)
            play.confide("combo", "powers", subject, dice=command.pay)
        case "summon":
            eidolons.call(play, subject)
        case "banish":
            eidolons.send_away(play, subject)


def _drain(play: Play, user: str, victim: str, dice: int) -> None:
    taken = spend(play, victim, "action", dice)
    gain(play, user, "action", taken)
    cover = note("drained", "powers", who=play[victim].name, user=play[user].name)
    play.confide("drained", "powers", victim, cover, user=play[user].name, dice=taken)
