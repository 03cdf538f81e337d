"""Characters' names and ids, which tell nothing of hidden adversaries."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.anima.model.state import Action, Conflict, Fighter, Play
from engine.core.rules.naming import BARE_IDS, Label, Labels, Relabelling


def is_hidden(conflict: Conflict, fighter: Fighter) -> bool:
    """An eidolon is numbered along with its summoner, whether or not it has been called."""
    character = conflict.fighter(fighter.summoner) if fighter.summoner else fighter
    return character.offstage or character.place == "gone"


def labels(conflict: Conflict) -> Labels:
    in_view = (Label(f.id, f.name) for f in conflict.fighters if not is_hidden(conflict, f))
    return Labels(in_view, (Label(f.id, f.name) for f in conflict.fighters if is_hidden(conflict, f)), BARE_IDS)


def relabel(play: Play, changes: Relabelling) -> None:
    """An eidolon's id follows its summoner's. A nemesis is whoever holds the id, so that no sheet changes."""
    conflict = play.state
    ids = {who: new.id for who, new in changes.items() if not conflict.fighter(who).summoner}
    ids |= {f.id: ids[f.summoner] + f.id.removeprefix(f.summoner) for f in conflict.fighters if f.summoner in ids}
    names = {who: new.name for who, new in changes.items()}
    wanted = {f: Label(ids.get(f.id, f.id), names.get(f.id, f.name)) for f in conflict.fighters}
    changes = {fighter.id: new for fighter, new in wanted.items() if new != (fighter.id, fighter.name)}
    if not changes:
        return
    play.log(labels(conflict).told(changes))
    goals = tuple(
        replace(goal, effects=tuple(replace(e, whom=ids.get(e.whom, e.whom)) for e in goal.effects))
        for goal in conflict.goals
    )
    play.set(
        fighters=tuple(_relabelled(fighter, changes, ids) for fighter in conflict.fighters),
        goals=goals,
        turn=conflict.turn and replace(conflict.turn, who=ids.get(conflict.turn.who, conflict.turn.who)),
        action=conflict.action and _with_ids(conflict.action, ids),
        last_action=conflict.last_action and _with_ids(conflict.last_action, ids),
    )


def forget_removed(play: Play) -> None:
    """A removed character stays in the state only while an action that may name it is under way."""
    while not play.state.action and (gone := next((f for f in play.state.fighters if f.place == "gone"), None)):
        place = play.state.fighters.index(gone)
        relabel(play, labels(play.state).leaving(gone.id))
        _forget(play, play.state.fighters[place])


def _forget(play: Play, gone: Fighter) -> None:
    conflict, last = play.state, play.state.last_action
    ids = {gone.id, *(eidolon.id for eidolon in conflict.eidolons(gone))}
    fighters = (replace(f, focus="") if f.focus in ids else f for f in conflict.fighters if f.id not in ids)
    goals = (replace(g, effects=tuple(e for e in g.effects if e.whom not in ids)) for g in conflict.goals)
    play.set(fighters=tuple(fighters), goals=tuple(goals), last_action=last and last.without(ids))


def _relabelled(fighter: Fighter, changes: Relabelling, ids: Mapping[str, str]) -> Fighter:
    new, sheet = changes.get(fighter.id, Label(fighter.id, fighter.name)), fighter.sheet
    return replace(
        fighter,
        id=new.id,
        sheet=replace(sheet, id=sheet.id if fighter.summoner else new.id, name=new.name),
        summoner=ids.get(fighter.summoner, fighter.summoner),
        focus=ids.get(fighter.focus, fighter.focus),
    )


def _with_ids(action: Action, ids: Mapping[str, str]) -> Action:
    def followed(held: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ids.get(who, who) for who in held)

    return replace(
        action,
        who=ids.get(action.who, action.who),
        targets=followed(action.targets),
        declined=followed(action.declined),
        felled=followed(action.felled),
        blows=tuple(replace(blow, target=ids.get(blow.target, blow.target)) for blow in action.blows),
    )
