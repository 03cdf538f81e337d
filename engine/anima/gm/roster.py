"""The GM changes who is in the conflict."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.anima.data import samples
from engine.anima.data.tables import TEMPLATE_KINDS
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES
from engine.anima.model import changes, gm_events
from engine.anima.model.content import Sheet, Side
from engine.anima.model.state import FOES_SEAT, Fighter
from engine.anima.rules import arrivals, designs, eidolons, moments, naming, passions, status
from engine.anima.rules.party import places
from engine.anima.rules.play import Play
from engine.api import (
    GM_ONLY,
    NAMES,
    AddPiece,
    Audience,
    Labels,
    PieceChanges,
    Refusal,
    Relabelling,
    _,
    event,
    require,
)

_GOES_WITH_SUMMONER = _("An eidolon comes and goes with its summoner.")


class Roster(PieceChanges[Play]):
    """An adversary is hidden by being benched, so this has no `hide`."""

    def name(self, play: Play, piece: str) -> str:
        return play[piece].name

    def audience(self, play: Play, piece: str) -> Audience | None:
        return play[piece].insiders if play[piece].out_of_sight else None

    def labels(self, play: Play) -> Labels:
        return naming.labels(play.state)

    def relabel(self, play: Play, changes: Relabelling) -> None:
        naming.relabel(play, changes)

    def set_name(self, play: Play, piece: str, name: str) -> None:
        play.update(piece, sheet=replace(play[piece].sheet, name=name))

    def sample(self, play: Play, change: AddPiece) -> Sheet | None:
        if change.kind in TEMPLATE_KINDS:
            return designs.adversary(play.state.house_rules, TEMPLATE_KINDS[change.kind])
        return samples.CAST.get(change.kind)

    def add(self, play: Play, content: Sheet, side: str, hidden: bool) -> None:
        require(side in SIDES, _("There is no such side."))
        require(side == "foes" or not hidden, _("Only an adversary can be hidden."))
        _bring_in(play, content, "foes" if side == "foes" else "party", hidden)

    def copy(self, play: Play, piece: str) -> None:
        original = play[piece]
        require(not original.summoner, _("An eidolon is copied with its summoner."))
        bonded = tuple(eidolon.sheet for eidolon in play.state.eidolons(original))
        sheet = replace(original.sheet, eidolons=bonded, hidden=original.hidden)
        _bring_in(play, sheet, original.side, benched=original.place != "field")

    def remove(self, play: Play, piece: str) -> None:
        fighter = play[piece]
        require(not fighter.summoner, _GOES_WITH_SUMMONER)
        if fighter.place == "field":
            _withdraw(play, fighter)
        for each in (fighter, *play.state.eidolons(fighter)):
            play.update(each.id, place="gone")

    def set_numbers_hidden(self, play: Play, piece: str, hidden: bool) -> None:
        fighter = play[piece]
        require(not fighter.of_the_party, _("Only an adversary’s numbers can be hidden."))
        for each in (fighter, *play.state.eidolons(fighter)):
            play.update(each.id, hidden=hidden)

    def numbers_event(self, name: str, hidden: bool) -> gm_events.NumbersHidden:
        return gm_events.NumbersHidden(name, hidden)


def bench(play: Play, change: changes.Bench) -> None:
    fighter = play[change.who]
    require(fighter.place != "gone", Refused.no_character)
    require(not fighter.summoner, _GOES_WITH_SUMMONER)
    if change.benched:
        require(fighter.place != "bench", _("{who} is already on the bench.", who=fighter.name))
        _withdraw(play, fighter)
    else:
        require(fighter.place == "bench", _("{who} is already in the conflict.", who=fighter.name))
        if fighter.player_character:
            places.on_brought_in(play, fighter)
    # The players need not be told who is lying in wait for a conflict that has not begun.
    quietly = change.benched and fighter.side == "foes" and play.state.phase == "setup"
    if quietly:
        fighter = _renumber(play, fighter, Labels.hiding)
    elif fighter.out_of_sight:
        fighter = _renumber(play, fighter, Labels.revealing)
    play.update(fighter.id, place="bench" if change.benched else "field")
    play.log(event(gm_events.Benched(fighter.name, change.benched)).kept_for(GM_ONLY if quietly else None))
    _enter(play, fighter.id)


def _renumber(play: Play, character: Fighter, moving: Callable[[Labels, str], Relabelling]) -> Fighter:
    """Gives a character and its eidolons their new numbers, and returns the character."""
    bonded = play.state.eidolons(character)
    stems = [NAMES.split(eidolon.name)[0] for eidolon in bonded]
    # Its own Wyrm and Wyrm 2 must not trade names.
    unique = [eidolon for eidolon, stem in zip(bonded, stems, strict=True) if stems.count(stem) == 1]
    places = [play.state.fighters.index(each) for each in (character, *unique)]
    for place in places:
        naming.relabel(play, moving(naming.labels(play.state), play.state.fighters[place].id))
    return play.state.fighters[places[0]]


def hand_over(play: Play, change: changes.HandOver) -> None:
    fighter, seats = play[change.who], {seat.id: seat.name for seat in status.seats(play.state)}
    require(not fighter.of_the_party and not fighter.summoner, _("A player’s character changes hands with its seat."))
    require(change.seat in seats, _("There is no such seat."))
    for each in (fighter, *play.state.eidolons(fighter)):
        play.update(each.id, seat=change.seat)
    receiver = "" if change.seat == FOES_SEAT else seats[change.seat]
    play.log_about(fighter.id, gm_events.HandedOver(fighter.name, receiver))


def _bring_in(play: Play, sheet: Sheet, side: Side, benched: bool) -> None:
    new_id = arrivals.place(play, sheet, side, benched)
    play.log_about(new_id, gm_events.Added(play[new_id].name))
    _enter(play, new_id)


def _enter(play: Play, who: str) -> None:
    if play.state.phase == "play" and play[who].standing:
        moments.on_entering(play, who)


def _withdraw(play: Play, fighter: Fighter) -> None:
    standing = play.state.standing(fighter.side)
    staying = [other for other in standing if fighter.id not in (other.id, other.summoner)]
    if standing and not staying and play.state.phase != "over":
        raise Refusal(
            _(
                "That would leave nobody standing on {who}’s side. Bring in another first, or end the conflict.",
                who=fighter.name,
            )
        )
    eidolons.withdraw_all(play, fighter.id)
    passions.on_benched(play, fighter.id)
