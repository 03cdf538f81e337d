"""Calling a miracle, in its six steps."""

from fractions import Fraction

from engine.confrontation.model.commands import Call
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.magic import Faith, Miracle
from engine.confrontation.model.state import Battle, Figure, Rite
from engine.confrontation.rules import contact, invocations, rolls, stats
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Refusal, require
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision

ASPECTS = ("creation", "alteration", "destruction")


def faith_of(figure: Figure) -> Faith:
    if figure.profile.faith is None:
        raise Refusal(f"{figure.name} is no priest.")
    return figure.profile.faith


def miracle_of(figure: Figure, miracle_id: str) -> Miracle:
    for miracle in faith_of(figure).miracles:
        if miracle.id == miracle_id:
            return miracle
    raise Refusal(f"{figure.name} does not know that miracle.")


def distracted(battle: Battle, priest: Figure) -> Terms:
    """A Faithful in combat is hindered, and a war monk is not."""
    in_combat = contact.opponents(battle, priest) and not faith_of(priest).war_monk
    return (Modifier("in combat", -1),) if in_combat else ()


def terms(battle: Battle, priest: Figure) -> Terms:
    aspects = sum(getattr(faith_of(priest), aspect) for aspect in ASPECTS)
    return (Modifier("aspects", aspects), *stats.penalties(priest), *distracted(battle, priest))


def check_able(battle: Battle, priest: Figure, miracle: Miracle) -> None:
    invocations.check_able(battle, priest, miracle)
    for aspect in ASPECTS:
        needed, held = getattr(miracle, aspect), getattr(faith_of(priest), aspect)
        require(held >= needed, f"{miracle.name} needs {aspect.title()} {needed}; {priest.name} has {held}.")
    require(
        priest.faith >= miracle.fervour,
        f"{miracle.name} costs {miracle.fervour} faith; {priest.name} has {priest.faith}.",
    )


def check(battle: Battle, command: Call) -> None:
    priest, target = battle.figure(command.figure), battle.figure(command.target)
    miracle = miracle_of(priest, command.miracle)
    check_able(battle, priest, miracle)
    invocations.check_target(battle, priest, miracle, target)
    if battle.measured and not invocations.in_range(priest, miracle, target):
        raise Refusal(f"{cm(priest.gap(target))} cm; the range of {miracle.name} is {miracle.range:g}.")
    left = priest.faith - miracle.fervour
    require(command.bond <= left, f"{command.bond} faith for the bond; {priest.name} has {left} to spare.")


def call(play: Play, command: Call) -> None:
    """Steps 1 to 4: the target, the difficulty, the fervour and the bond."""
    priest, target = play[command.figure], play[command.target]
    miracle = miracle_of(priest, command.miracle)
    invocations.begin(play, priest, miracle, target)
    rite = Rite(priest.id, miracle.id, target.id, invocations.difficulty(play.state, miracle, target), 1 + command.bond)
    play.update(priest.id, faith=priest.faith - miracle.fervour - command.bond)
    play.set(rite=rite)
    told = {"name": miracle.name, "target": target.name}
    play.tell("call", "miracles", priest.id, fervour=miracle.fervour, bond=command.bond, **told)


def censors(battle: Battle, priest: Figure, miracle: Miracle) -> dict[str, Figure]:
    """Each by the id of its choice."""
    near = invocations.may_oppose(battle, priest, miracle)
    return {f"censure:{enemy.id}": enemy for enemy in near if enemy.profile.faith and enemy.faith >= miracle.fervour}


def question(battle: Battle, rite: Rite) -> Decision:
    """Step 5."""
    priest, target = battle.figure(rite.figure), battle.figure(rite.target)
    miracle = miracle_of(priest, rite.invocation)
    choices = [
        Choice(key, f"{enemy.name} censures it, for {miracle.fervour} faith")
        for key, enemy in censors(battle, priest, miracle).items()
    ]
    text, default = f"{priest.name} calls {miracle.name} on {target.name}.", choices[0].id if choices else "no"
    return Decision("oppose", battle.other(priest.army).id, "", text, (*choices, Choice("no", "Let it be")), default)


def success_chance(battle: Battle, user: Figure, difficulty: int, dice: int, against: Figure | None = None) -> Fraction:
    censure = rolls.bonus(terms(battle, against)) if against else None
    return rolls.contested(rolls.bonus(terms(battle, user)), difficulty, dice, censure)


def resolve(play: Play, rite: Rite, choice: str) -> None:
    """Step 6, and then the censor's test against its total."""
    battle, priest = play.state, play[rite.figure]
    miracle = miracle_of(priest, rite.invocation)
    censor = censors(battle, priest, miracle).get(choice)
    if censor:
        play.update(censor.id, faith=censor.faith - miracle.fervour)
        play.tell("censuring", "censure", censor.id, name=miracle.name, fervour=miracle.fervour)
    trial = rolls.attempt(
        play,
        priest,
        "Calling",
        terms(battle, priest),
        rite.difficulty,
        rite.dice,
        invocations.set_by(miracle, play[rite.target]),
    )
    rolls.report("invocation", "miracles", play, trial, name=miracle.name)
    if not trial.passed:
        return
    if censor:
        censure = rolls.attempt(play, censor, "Censure", terms(battle, censor), trial.total or 0)
        rolls.report("contest", "censure", play, censure, name=miracle.name, how="censure")
        if censure.passed:
            return
    invocations.take_effect(play, priest, miracle, play[rite.target])
