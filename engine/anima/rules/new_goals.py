"""Goals that are made during a conflict: by the GM, or at a player's proposal."""

from msgspec.structs import replace

from engine.anima.messages.goals import GoalRefused
from engine.anima.messages.refusals import Refused
from engine.anima.model import events, gm_events
from engine.anima.model.changes import AddGoal
from engine.anima.model.commands import AboutProposal, AcceptGoal, AgreeToGoal, DropProposal, ProposeGoal
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, MAX_GOALS, OWNER, Goal, GoalEffect
from engine.anima.model.state import Conflict, Fighter, GoalInPlay, Proposal
from engine.anima.rules.play import Play
from engine.api import Late, NotYours, Viewer, Words, numbered, require

MAX_NAME_LENGTH = 80


def effects_of(conflict: Conflict, terms: AddGoal | ProposeGoal) -> tuple[GoalEffect, ...]:
    if terms.effect == "story":
        return ()
    if terms.effect in ("darken", "brighten", "end"):
        return (GoalEffect(terms.effect),)
    if terms.effect == "overarch":
        return (GoalEffect("overarch", condition=terms.condition),)
    is_unnamed = terms.whom in ("party", "foes", OWNER, ALLIES, ENEMIES, EVERYONE)
    whom = terms.whom if is_unnamed else conflict.fighter(terms.whom).id
    if terms.effect == "defense":
        return (GoalEffect("defense", whom, terms.amount),)
    return (GoalEffect(terms.effect, whom, condition=terms.condition),)


def clash(goal: Goal | GoalInPlay) -> tuple[str, Words] | None:
    """A field that does not go with the goal's others, and why."""
    changes_defense = any(effect.do == "defense" for effect in goal.effects)
    if goal.standing and (goal.each or goal.undo_difficulty or changes_defense):
        return "standing", GoalRefused.standing_clash
    if goal.foes_after and goal.side:
        return "foes_after", GoalRefused.race_needs_both
    return None


def check_room(conflict: Conflict) -> None:
    if conflict.phase == "over":
        raise Late(Refused.over)
    require(sum(not goal.undoes for goal in conflict.goals) < MAX_GOALS, GoalRefused.too_many(MAX_GOALS))


def check_gm_has_a_say(conflict: Conflict) -> None:
    require(not conflict.among_pcs, GoalRefused.by_agreement)


def add(play: Play, goal: GoalInPlay) -> None:
    goals = play.state.goals
    new_id = numbered("goal", [other.id for other in goals], first=play.next_id())
    play.set(goals=(*goals, replace(goal, id=new_id)))
    logged = events.GoalAgreed if play.state.among_pcs else gm_events.GoalAdded
    play.log(logged(goal.name, goal.difficulty))


def check_proposal(conflict: Conflict, command: ProposeGoal) -> None:
    proposer = conflict.fighter(command.who)
    check_room(conflict)
    require(proposer.player_character and proposer.standing, Refused.out_of_fight(proposer.name))
    require(all(each.seat != proposer.seat for each in conflict.proposals), GoalRefused.one_proposal(proposer.name))
    effects_of(conflict, command)


def propose(play: Play, command: ProposeGoal) -> None:
    proposer, name = play[command.who], command.name.strip()
    # Checked only now, since a form is checked before anything is typed in it.
    require(0 < len(name) <= MAX_NAME_LENGTH, GoalRefused.unnamed(MAX_NAME_LENGTH))
    effects, side = effects_of(play.state, command), None if command.unique else proposer.side
    goal = GoalInPlay("proposed", name, command.difficulty, command.story.strip(), side, effects=effects)
    play.set(proposals=(*play.state.proposals, Proposal(play.next_id(), proposer.seat, proposer.name, goal)))
    play.log(events.GoalProposed(proposer.name, name))


def proposal_meant(conflict: Conflict, command: AboutProposal) -> Proposal:
    for proposal in conflict.proposals:
        if proposal.id == command.proposal:
            return proposal
    raise Late(GoalRefused.proposal_gone)


def yet_to_agree(conflict: Conflict, proposal: Proposal) -> list[Fighter]:
    """In a fight among player characters. The defeated are still in it."""
    in_it = (fighter for fighter in conflict.fighters if fighter.player_character and fighter.place == "field")
    return [each for each in in_it if conflict.among_pcs and each.seat not in (proposal.seat, *proposal.agreed)]


def check_answer(conflict: Conflict, viewer: Viewer, command: AboutProposal) -> None:
    proposal = proposal_meant(conflict, command)
    own = [each.id for each in yet_to_agree(conflict, proposal) if each.seat in viewer.seats and not viewer.borrowed]
    is_for_the_gm = viewer.amends and not conflict.among_pcs
    if isinstance(command, AcceptGoal):
        may = is_for_the_gm
    elif isinstance(command, AgreeToGoal):
        may = command.who in own
    else:
        may = is_for_the_gm or bool(own) or proposal.seat in viewer.seats
    if not may:
        raise NotYours(GoalRefused.by_agreement if conflict.among_pcs else GoalRefused.gm_rates)
    if not isinstance(command, DropProposal):
        check_room(conflict)


def answer(play: Play, viewer: Viewer, command: AboutProposal) -> None:
    proposal = proposal_meant(play.state, command)
    if isinstance(command, AgreeToGoal):
        _agree(play, proposal, play[command.who].seat)
        return
    _put_away(play, proposal)
    if isinstance(command, AcceptGoal):
        side = None if command.unique else proposal.goal.side
        goal = replace(proposal.goal, side=side, difficulty=command.difficulty, undo_difficulty=command.undo_difficulty)
        add(play, goal)
    else:
        play.log(events.ProposalDropped(proposal.goal.name, by_proposer=proposal.seat in viewer.seats))


def _agree(play: Play, proposal: Proposal, seat: str) -> None:
    agreed = replace(proposal, agreed=(*proposal.agreed, seat))
    if yet_to_agree(play.state, agreed):
        play.set(proposals=tuple(agreed if other is proposal else other for other in play.state.proposals))
    else:
        _put_away(play, proposal)
        add(play, proposal.goal)


def _put_away(play: Play, proposal: Proposal) -> None:
    play.set(proposals=tuple(other for other in play.state.proposals if other is not proposal))
