"""Keeps the party whole when a conflict is left or resumed, and when play is undone."""

from msgspec.structs import asdict, replace

from engine.anima.model.party import Member, Party, Seed, Vitals
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import numbers, wounds
from engine.anima.rules.party import attendance, places, records
from engine.anima.rules.play import Play


def on_beginning(play: Play) -> None:
    """A conflict cuts short any character scene."""
    records.lapse_benefits(play)
    records.update_party(play, scenes=tuple(scene for scene in play.state.party.scenes if not scene.open))
    play.set(before=vitals_of_party(play.state))


def vitals_of_party(conflict: Conflict) -> tuple[Vitals, ...]:
    return tuple(
        Vitals(
            each.id,
            each.wounds,
            each.action,
            each.strike,
            each.charge,
            each.tokens,
            each.marked_traits,
            each.starred_traits,
        )
        for each in conflict.fighters
        if each.of_the_party
    )


def party_at_rest(conflict: Conflict) -> list[Fighter]:
    """The characters and their eidolons. An unfinished conflict has cost them nothing."""
    party = [fighter for fighter in conflict.fighters if fighter.of_the_party and fighter.place != "gone"]
    return [_as_before(conflict, fighter) for fighter in party] if conflict.phase == "play" else party


def _as_before(conflict: Conflict, fighter: Fighter) -> Fighter:
    # Someone who joined late, like everyone in a conflict from an older release, has no earlier numbers.
    present = Vitals(
        fighter.id, fighter.wounds, fighter.action, 0, fighter.charge, 0, fighter.marked_traits, fighter.starred_traits
    )
    vitals = asdict(next((each for each in conflict.before if each.who == fighter.id), present))
    place = "away" if fighter.summoner else fighter.place
    rested = Fighter(vitals.pop("who"), fighter.sheet, "party", fighter.seat, fighter.summoner, place, **vitals)
    return replace(
        rested,
        defeated=rested.wounds >= wounds.boxes(conflict.table_rules, rested),
        focus=fighter.focus,
        stamp=fighter.stamp,
    )


def resume(play: Play, now: Conflict) -> None:
    """`play` has the conflict as it was left. Its characters keep their wounds and dice, and get their new sheets."""
    left = play.state
    rested = replace(now, fighters=tuple(party_at_rest(now)))
    stamp = max((fighter.stamp for fighter in (*left.fighters, *now.fighters)), default=0) + 1
    present = {fighter.id: fighter for fighter in rested.fighters}
    fighters = []
    for fighter in left.fighters:
        grown = present.pop(fighter.id, None) if fighter.of_the_party else None
        if grown:
            fighters.append(replace(fighter, sheet=grown.sheet, stamp=stamp))
        elif fighter.of_the_party:
            # It has been removed since, or is an eidolon that was exchanged.
            fighters.append(replace(fighter, place="gone"))
        else:
            fighters.append(replace(fighter, stamp=stamp))
    play.set(
        fighters=tuple(fighters),
        options=now.options,
        house_rules=now.house_rules,
        orders=now.orders,
        private_orders=now.private_orders,
        serial=max(left.serial, now.serial),
        before=vitals_of_party(rested),
        party=replace(now.party, scenes=tuple(scene for scene in now.party.scenes if not scene.open)),
    )
    play.set(fighters=(*play.state.fighters, *(_waiting(play.state, each) for each in present.values())))
    for character in records.characters(play.state):
        was_sidelined = left.party.member(character.id).sidelined
        records.update(play, character.id, sidelined=was_sidelined or character.id in present)
    for fighter in play.state.fighters:
        numbers.keep_in_bounds(play, fighter.id)
    for character in records.characters(play.state):
        if now.party.member(character.id).attendance != "active":
            attendance.leave_conflict(play, character)


def _waiting(conflict: Conflict, fighter: Fighter) -> Fighter:
    """Someone who was not in this conflict."""
    if summoner := conflict.find(fighter.summoner):
        # In a fight among player characters, they may be on the other side.
        fighter = replace(fighter, side=summoner.side, rival=summoner.rival)
    focus = fighter.focus if conflict.find(fighter.focus) else ""
    return replace(fighter, place="away" if fighter.summoner else "bench", focus=focus, entered=False, benefits=0)


def rewound(then: Conflict, now: Conflict) -> Conflict:
    """Picks and powers go back with the rest. What people have written stays, and so do the characters they made."""
    if then.party == now.party:
        return then
    newcomers = {
        member.seat
        for member in now.party.members
        if member.starting and not member.draft and not then.find(member.seat)
    }
    kept = [_waiting(then, fighter) for fighter in party_at_rest(now) if fighter.seat in newcomers]
    fighters = (*then.fighters, *kept)
    members = _rewound_members(then, now.party, newcomers)
    seats = {*(fighter.id for fighter in fighters), *(member.seat for member in members)}
    seeds = tuple(seed for seed in _rewound_seeds(then.party, now.party) if not seed.owner or seed.owner in seats)
    party = replace(then.party, setting=now.party.setting, members=members, seeds=seeds, made=now.party.made)
    party = replace(party, powers=now.party.powers, eidolons=now.party.eidolons)
    return places.with_places(replace(then, fighters=fighters, party=party))


def _rewound_members(then: Conflict, now: Party, newcomers: set[str]) -> tuple[Member, ...]:
    members = {member.seat: member for member in then.party.members if not member.draft}
    settled = {seed.id for seed in then.party.seeds if seed.state != "open"}
    reopened = [seed.id for seed in now.seeds if seed.state == "resolved" and seed.id not in settled]
    for member in now.members:
        if then.find(member.seat):
            members[member.seat] = replace(then.party.member(member.seat), story=member.story)
        elif member.draft:
            members[member.seat] = member
        elif member.seat in newcomers:
            members[member.seat] = replace(member, sidelined=True, paid_seeds=(*member.paid_seeds, *reopened))
    return tuple(members.values())


def _rewound_seeds(then: Party, now: Party) -> list[Seed]:
    """Each has its present words. One that was settled since is open again, as its reward has been taken back."""
    seeds = {seed.id: seed for seed in then.seeds}
    for seed in now.seeds:
        seeds[seed.id] = replace(seed, state=seeds[seed.id].state if seed.id in seeds else "open")
    return list(seeds.values())
