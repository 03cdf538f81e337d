"""The setting, and story seeds."""

from msgspec.structs import asdict, replace

from engine.anima.messages.party import SeedName
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.party import Party, Seed, SeedKind
from engine.anima.model.state import Conflict
from engine.anima.rules.party import advancement, records, sheets
from engine.anima.rules.play import Play
from engine.api import Late, Words, _, require

MAX_SEEDS = 500


def write_setting(play: Play, command: c.WriteSetting) -> None:
    typed = {field: text.strip() for field, text in asdict(command).items() if text is not None}
    records.update_party(play, setting=replace(play.state.party.setting, **typed))
    play.log(events.SettingWritten())


def open_seed(party: Party, kind: SeedKind, owner: str = "") -> Seed | None:
    """An undo can open an older one again, so this is the latest."""
    return next(
        (seed for seed in reversed(party.seeds) if (seed.kind, seed.owner, seed.state) == (kind, owner, "open")), None
    )


def name_of(conflict: Conflict, seed: Seed) -> Words:
    if seed.kind == "character":
        return SeedName.character(records.names(conflict)[seed.owner])
    return SeedName.setting if seed.kind == "setting" else SeedName.group


def write(play: Play, command: c.WriteSeed) -> None:
    party, text = play.state.party, command.text.strip()
    owner = command.seat if command.kind == "character" else ""
    require(text, _("Write the seed first."))
    if seed := open_seed(party, command.kind, owner):
        if seed.text == text:
            return
        _store(play, replace(seed, text=text))
    else:
        require(len(party.seeds) < MAX_SEEDS, _("A campaign holds at most {limit} seeds.", limit=MAX_SEEDS))
        seed = Seed(max((each.id for each in party.seeds), default=0) + 1, command.kind, text, owner)
        records.update_party(play, seeds=(*party.seeds, seed))
    play.log(events.SeedWritten(name_of(play.state, seed), text))


def settle(play: Play, command: c.SettleSeed) -> None:
    seed = next((seed for seed in play.state.party.seeds if seed.id == command.seed), None)
    if seed is None or seed.state != "open":
        raise Late(_("That seed is no longer open."))
    outcome = command.outcome.strip()
    _store(play, replace(seed, state="dropped" if command.dropped else "resolved", outcome=outcome))
    play.log(events.SeedSettled(name_of(play.state, seed), outcome, command.dropped))
    if command.dropped:
        return
    for character in [sheets.finished(play.state, seed.owner)] if seed.owner else records.current(play.state):
        is_paid = seed.id in play.state.party.member(character.id).paid_seeds
        if advancement.method(play.state, character.id) == "seeds" and not is_paid:
            advancement.gain_picks(play, character, play.state.options.seed_picks)


def _store(play: Play, new: Seed) -> None:
    records.update_party(play, seeds=tuple(new if seed.id == new.id else seed for seed in play.state.party.seeds))
