"""Characters' names and ids, which tell nothing of hidden adversaries."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules.party import records
from engine.anima.rules.play import Play
from engine.api import BARE_IDS, Label, Labels, Relabelling, without_pieces


def is_hidden(conflict: Conflict, fighter: Fighter) -> bool:
    """An eidolon is numbered along with its summoner, whether or not it has been called."""
    character = conflict.fighter(fighter.summoner) if fighter.summoner else fighter
    return character.out_of_sight or character.place == "gone"


def labels(conflict: Conflict) -> Labels:
    in_view = [Label(seat, draft.sheet.name) for seat, draft in conflict.party.drafts.items()]
    hidden: list[Label] = []
    for fighter in conflict.fighters:
        group = hidden if is_hidden(conflict, fighter) else in_view
        group.append(Label(fighter.id, fighter.name))
    return Labels(in_view, hidden, BARE_IDS)


def relabel(play: Play, wanted: Relabelling) -> None:
    """A nemesis is whoever holds the id, so that no sheet changes."""
    conflict = play.state
    changes = _with_eidolons(conflict, wanted)
    if not changes:
        return
    ids = {old: new.id for old, new in changes.items()}
    play.log(labels(conflict).told(changes))
    play.set(
        fighters=tuple(_relabelled(fighter, changes, ids) for fighter in conflict.fighters),
        goals=tuple(goal.with_ids(ids) for goal in conflict.goals),
        proposals=tuple(replace(each, goal=each.goal.with_ids(ids)) for each in conflict.proposals),
        starting_conditions=tuple(
            replace(each, whom=ids.get(each.whom, each.whom)) for each in conflict.starting_conditions
        ),
        plans=without_pieces(conflict.plans, ids),
        turn=conflict.turn and replace(conflict.turn, who=ids.get(conflict.turn.who, conflict.turn.who)),
        action=conflict.action and _action_with_ids(conflict.action, ids),
        last_action=conflict.last_action and _action_with_ids(conflict.last_action, ids),
    )


def _with_eidolons(conflict: Conflict, wanted: Relabelling) -> Relabelling:
    """An eidolon's id follows its summoner's, whatever id was wanted for it."""
    changes = {}
    for fighter in conflict.fighters:
        old = Label(fighter.id, fighter.name)
        new = wanted.get(fighter.id, old)
        if fighter.summoner in wanted:
            new = Label(wanted[fighter.summoner].id + fighter.id.removeprefix(fighter.summoner), new.name)
        elif fighter.summoner:
            new = Label(fighter.id, new.name)
        if new != old:
            changes[fighter.id] = new
    return changes


def forget_removed(play: Play) -> None:
    """A removed character stays in the state only while an action that may name it is under way."""
    while not play.state.action and (gone := _first_removed(play.state)):
        place = play.state.fighters.index(gone)
        relabel(play, labels(play.state).leaving(gone.id))
        _forget(play, play.state.fighters[place])


def _first_removed(conflict: Conflict) -> Fighter | None:
    return next((fighter for fighter in conflict.fighters if fighter.place == "gone"), None)


def _forget(play: Play, gone: Fighter) -> None:
    conflict, last = play.state, play.state.last_action
    ids = {gone.id, *(eidolon.id for eidolon in conflict.eidolons(gone))}
    remaining = [fighter for fighter in conflict.fighters if fighter.id not in ids]
    if gone.player_character:
        records.forget(play, gone.id)
    play.set(
        fighters=tuple(_untied(fighter, ids) for fighter in remaining),
        goals=tuple(goal.without(ids) for goal in conflict.goals),
        proposals=tuple(replace(each, goal=each.goal.without(ids)) for each in conflict.proposals),
        starting_conditions=tuple(each for each in conflict.starting_conditions if each.whom not in ids),
        last_action=last and last.without(ids),
        plans=without_pieces(conflict.plans, ids),
    )


def _untied(fighter: Fighter, gone: set[str]) -> Fighter:
    def kept(who: str) -> str:
        return "" if who in gone else who

    sheet = replace(fighter.sheet, bound_to=kept(fighter.sheet.bound_to))
    return replace(fighter, sheet=sheet, focus=kept(fighter.focus), spawner=kept(fighter.spawner))


def _relabelled(fighter: Fighter, changes: Relabelling, ids: Mapping[str, str]) -> Fighter:
    new, sheet = changes.get(fighter.id, Label(fighter.id, fighter.name)), fighter.sheet
    sheet = replace(sheet, bound_to=ids.get(sheet.bound_to, sheet.bound_to))
    return replace(
        fighter,
        id=new.id,
        sheet=replace(sheet, id=sheet.id if fighter.summoner else new.id, name=new.name),
        summoner=ids.get(fighter.summoner, fighter.summoner),
        focus=ids.get(fighter.focus, fighter.focus),
        spawner=ids.get(fighter.spawner, fighter.spawner),
    )


def _action_with_ids(action: Action, ids: Mapping[str, str]) -> Action:
    def followed(held: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ids.get(who, who) for who in held)

    return replace(
        action,
        who=ids.get(action.who, action.who),
        whose=ids.get(action.whose, action.whose),
        helpers=tuple(replace(part, who=ids.get(part.who, part.who)) for part in action.helpers),
        targets=followed(action.targets),
        declined=followed(action.declined),
        felled=followed(action.felled),
        blows=tuple(replace(blow, target=ids.get(blow.target, blow.target)) for blow in action.blows),
    )
