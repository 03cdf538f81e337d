"""Fights among player characters, which need each player's consent."""

from msgspec.structs import replace

from engine.anima.model import events
from engine.anima.model.party import Challenge
from engine.anima.model.party_commands import AnswerChallenge, DropChallenge, MakeChallenge, StartChallenge
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.party import carrying, records
from engine.anima.rules.play import Play
from engine.api import Late, NotYours, Viewer, _, listed, require


def able(conflict: Conflict) -> list[Fighter]:
    """The player characters who could take part in one."""
    fit = (each for each in carrying.party_at_rest(conflict) if each.player_character and not each.defeated)
    return [each for each in fit if conflict.party.member(each.id).attendance == "active"]


def make(play: Play, command: MakeChallenge, viewer: Viewer) -> None:
    _check_own(viewer, command.seat)
    require(not play.state.party.challenge, _("Another challenge is waiting for its answers."))
    require(command.against, _("Pick at least one character to fight against."))
    challenge = Challenge((command.seat, *command.allies), command.against, (command.seat,), command.text.strip())
    require(len(set(challenge.seats)) == len(challenge.seats), _("Each character can be on only one side."))
    _check_able(play.state, challenge)
    records.update_party(play, challenge=challenge)
    play.log(events.ChallengeMade(play[command.seat].name, _names(play.state, command.against), challenge.text))


def answer(play: Play, command: AnswerChallenge, viewer: Viewer) -> None:
    """One who has agreed may still decline, until the fight starts."""
    _check_own(viewer, command.seat)
    challenge, seat = _waiting(play.state), command.seat
    if seat not in (challenge.unanswered if command.agree else challenge.seats):
        raise Late(_("That challenge is not waiting for {who}.", who=records.names(play.state)[seat]))
    play.log(events.ChallengeAnswered(play[seat].name, command.agree))
    if command.agree:
        records.update_party(play, challenge=replace(challenge, agreed=(*challenge.agreed, seat)))
        return
    challengers = tuple(each for each in challenge.challengers if each != seat)
    challenged = tuple(each for each in challenge.challenged if each != seat)
    if challengers and challenged:
        records.update_party(play, challenge=replace(challenge, challengers=challengers, challenged=challenged))
    else:
        drop(play, DropChallenge())


def drop(play: Play, _command: DropChallenge) -> None:
    _waiting(play.state)
    records.update_party(play, challenge=None)
    play.log(events.ChallengeDropped())


def check_agreed(play: Play, _command: StartChallenge) -> None:
    """`fight_among_pcs` then begins it."""
    challenge = _waiting(play.state)
    _check_able(play.state, challenge)
    unanswered = listed(_names(play.state, challenge.unanswered))
    require(not challenge.unanswered, _("It needs the consent of whoever plays {who}.", who=unanswered))


def _waiting(conflict: Conflict) -> Challenge:
    if conflict.party.challenge is None:
        raise Late(_("No challenge is waiting."))
    return conflict.party.challenge


def _check_own(viewer: Viewer, seat: str) -> None:
    if seat not in viewer.seats or viewer.borrowed:
        raise NotYours(_("Only a character’s own player can agree to a fight among player characters."))


def _check_able(conflict: Conflict, challenge: Challenge) -> None:
    fit = {character.id for character in able(conflict)}
    require(fit.issuperset(challenge.seats), _("Only player characters who are present and undefeated can fight."))


def _names(conflict: Conflict, seats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(conflict.fighter(seat).name for seat in seats)
