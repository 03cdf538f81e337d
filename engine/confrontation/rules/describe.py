"""Abilities, spells, miracles and states in a player's words."""

from engine.confrontation.model.content import Ability, Talent
from engine.confrontation.model.magic import SHORT, Effect, Miracle, Spell
from engine.confrontation.model.state import Battle, Figure, Lasting
from engine.confrontation.rules import gems, stats
from engine.confrontation.rules.miracles import ASPECTS
from engine.core.words import counted, listed, signed

_MEANINGS: dict[Talent, str] = {
    "leadership": "Friends within {} cm may use its COU and DIS. It has two dice for the Tactical roll.",
    "authority": "Once a round: keep the lead, pass, or cancel a Refusal.",
    "standard": "+1 COU to friends within 10 cm.",
    "musician": "+1 DIS to friends within 10 cm.",
    "brutal": "+1 Force when it charges.",
    "hard-boiled": "+1 Force when it is charged.",
    "ruthless": "Its charge always gives the penalty.",
    "keen": "Its Exceptional Wounds are one step worse.",
    "poison": "A figure that it wounds takes a damage roll of STR {} in Maintenance.",
    "regeneration": "In Maintenance it heals a level on a d6 of {} or more.",
    "healer": "In Maintenance it heals a level of a friend in contact, on a d6 of {} or more.",
    "rise": "Killed, it rises once, Seriously wounded, on a d6 of {} or more in Maintenance.",
}
_TARGETS = {"enemy": "an enemy", "friend": "a friend", "any": "any figure", "self": "its user"}


def ability(known: Ability) -> tuple[str, str]:
    """Its name and its meaning."""
    name = known.name.capitalize() + (f"/{known.value}" if known.value else "")
    return name, _MEANINGS[known.name].format(known.value)


def effect(what: Effect) -> str:
    return {
        "damage": f"a damage roll of STR {what.amount}",
        "heal": f"heals {counted(what.amount, 'level')}",
        "modify": f"{signed(what.amount)} {SHORT[what.stat]}",
        "move": f"moves it {abs(what.amount)} cm {'away' if what.amount > 0 else 'nearer'}",
        "stun": "Stunned",
        "rout": "routs it",
        "rally": "rallies it",
        "poison": f"poison of STR {what.amount}",
    }[what.does]


def cost(known: Spell | Miracle) -> str:
    return gems.in_words(known.cost) if isinstance(known, Spell) else f"{known.fervour} faith"


def invocation(known: Spell | Miracle) -> str:
    stated, instant = known.difficulty, [e for e in known.effects if e.does != "modify"]
    lasting = listed(effect(e) for e in known.effects if e.does == "modify") or ("" if instant else "applied by hand")
    parts = [
        f"On {_TARGETS[known.target]}" + (f" within {known.range:g} cm" if known.target != "self" else ""),
        f" and others {known.area:g} cm round it" if known.area else "",
        f": {'; '.join(filter(None, (listed(map(effect, instant)), lasting)))}",
        f" for {counted(known.duration, 'round')}" if known.duration and lasting else "",
        f", while {gems.in_words(known.upkeep)} is paid each round"
        if isinstance(known, Spell) and known.upkeep
        else "",
        f". Difficulty {stated if isinstance(stated, int) else f'the target’s {SHORT[stated]}'}.",
        f" It may be used up to {known.frequency} times as one action." if known.frequency > 1 else "",
    ]
    return "".join(parts)


def aspects(miracle: Miracle) -> str:
    return listed(f"{aspect.title()} {getattr(miracle, aspect)}" for aspect in ASPECTS if getattr(miracle, aspect))


def time_left(lasting: Lasting) -> str:
    return counted(lasting.rounds, "round") if lasting.rounds else "kept up"


def states(battle: Battle, figure: Figure) -> list[tuple[str, str, str]]:
    """Each with its kind, its name and its meaning."""
    every = (
        (figure.fate == "hidden", "secret", "Hidden", "The players know nothing of it, and it takes no part."),
        (figure.veiled and not figure.blank, "secret", "Numbers hidden", "The other side cannot see them."),
        (figure.wound, "wound", stats.WOUNDS[figure.wound], f"−{figure.wound} on its tests."),
        (figure.routed, "rout", "Rout", "It flees, and can only defend itself until it rallies."),
        (figure.stunned, "bane", "Stunned", "−1 on its tests this round."),
        (figure.reeling, "bane", "Charged", "−1 INI, ATT, DEF and AIM this round."),
        (figure.poison, "bane", "Poisoned", f"It takes a damage roll of STR {figure.poison} in Maintenance."),
        ("stuck" in figure.deeds, "bane", "Held", "It failed to disengage: all its dice go in defence this round."),
        ("cover" in figure.deeds, "boon", "Under cover", "+2 to the difficulty of shots at it this round."),
    )
    spells = [
        ("spell", f"{lasting.name} · {time_left(lasting)}", listed(map(effect, lasting.effects)) or lasting.text)
        for lasting in battle.lasting_on(figure)
    ]
    return [(kind, name, meaning) for holds, kind, name, meaning in every if holds] + spells
