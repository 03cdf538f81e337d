"""Choosing or designing an eidolon for each bond."""

from msgspec.structs import replace

from engine.anima.data.catalogue import WEAKNESS_LIST, with_power
from engine.anima.messages.party import Reward
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet, Skill
from engine.anima.model.state import Conflict
from engine.anima.rules import builds, designs, setup
from engine.anima.rules.party import offered, records, sheets
from engine.anima.rules.play import Play
from engine.api import NAMES, Refusal, Rewarded, Viewer, _, numbered, require, slug

# Being bound takes another adversary.
EIDOLON_WEAKNESSES = {key: listing for key, listing in WEAKNESS_LIST.items() if key != "bound"}


def draft_eidolon(play: Play, command: c.DraftEidolon) -> None:
    sheet = sheets.unfinished(play.state, command.seat).sheet
    sheets.store(play, _with_bond(play.state, sheet, command))


def bond_eidolon(play: Play, command: c.BondEidolon, viewer: Viewer) -> None:
    summoner = sheets.finished(play.state, command.seat)
    sheets.check_between_conflicts(play.state)
    if command.replaces and not viewer.gm:
        require(play.state.party.member(summoner.id).may_exchange, _("Ask the GM to exchange an eidolon."))
        records.update(play, summoner.id, may_exchange=False)
    sheet = _with_bond(play.state, sheets.sheet_of(play.state, summoner.id), command)
    setup.check_room_for([each for each in play.state.fighters if not each.out_of_sight], sheet.eidolons[-1])
    sheets.store(play, sheet)
    play.log(Rewarded(sheet.name, Reward.bond(sheet.eidolons[-1].name)))


def _with_bond(conflict: Conflict, sheet: Sheet, command: c.EidolonChoice) -> Sheet:
    kept = [each for each in sheet.eidolons if each.id != command.replaces]
    if command.replaces:
        require(len(kept) < len(sheet.eidolons), _("{who} has no such eidolon.", who=sheet.name))
    else:
        require(len(kept) < sheets.bonds(conflict, sheet), _("{who} has no Open Bond left to fill.", who=sheet.name))
    ready = choices(conflict, sheet.id)
    require(not command.ready or command.ready in ready, _("There is no such ready-made eidolon."))
    eidolon = ready[command.ready] if command.ready else designed(conflict, command)
    if why := builds.why_not_bond(conflict.house_rules, sheet, eidolon):
        raise Refusal(why)
    is_spare = command.ready in _spares(conflict, sheet.id)
    return replace(sheet, eidolons=(*kept, eidolon if is_spare else named_apart(conflict, sheet, eidolon)))


def choices(conflict: Conflict, seat: str) -> dict[str, Sheet]:
    """Those on offer, and any that this character has put by."""
    return offered.eidolons(conflict) | _spares(conflict, seat)


def _spares(conflict: Conflict, seat: str) -> dict[str, Sheet]:
    return {each.sheet.id: each.sheet for each in conflict.party.member(seat).spare_eidolons}


def named_apart(conflict: Conflict, summoner: Sheet, eidolon: Sheet) -> Sheet:
    """Two summoners may choose the same kind, and the log must tell them apart."""
    drafted = (each for draft in conflict.party.drafts.values() for each in draft.sheet.eidolons)
    put_by = (each.sheet for member in conflict.party.members for each in member.spare_eidolons)
    names = {each.name for each in (*drafted, *put_by, *summoner.eidolons)}
    names |= {fighter.name for fighter in conflict.fighters if fighter.of_the_party}
    ids = [*(each.id for each in summoner.eidolons), *_spares(conflict, summoner.id)]
    return replace(
        eidolon,
        id=numbered(eidolon.id, ids) if eidolon.id in ids else eidolon.id,
        name=NAMES.free(eidolon.name, names) if eidolon.name in names else eidolon.name,
    )


def designed(conflict: Conflict, command: c.EidolonChoice | c.OfferEidolon) -> Sheet:
    name, skill = command.name.strip(), command.skill.strip()
    require(name and skill, _("Name the eidolon and its skill."))
    weaknesses = [each for listing in EIDOLON_WEAKNESSES.values() for each in listing.variants.values()]
    require(command.weakness in weaknesses, _("Choose one of the weaknesses listed."))
    design = Sheet(
        slug(name)[:30] or "eidolon",
        name,
        (Skill(skill, 0),),
        emblem="magic-swirl",
        blurb=command.entrance.strip(),
        kind=command.kind,
        weaknesses=(command.weakness,),
        level=command.level,
    )
    for power in command.powers:
        design = with_power(design, offered.power(conflict, power))
    design = designs.at_level(conflict.house_rules, design)
    for _field, problem in designs.eidolon_problems(conflict.house_rules, design):
        raise Refusal(problem)
    return design
