"""What can be asked of a table, whatever its game. A `Change` is the GM's to make."""

from engine.core.contract import Game
from engine.core.data import Command
from engine.core.game.orders import Order
from engine.core.game.party import PartyCommand
from engine.core.house.data import HouseChange
from webapp.tables.commands import chat, dice, fight, history, journal, people, post, proposals, scenes
from webapp.tables.games import open_game
from webapp.tables.table import Table

TABLE_COMMANDS: tuple[type[Command], ...] = (
    people.SetName, people.AnswerReturn, people.Sit, people.Stand, people.SetAway, people.SetBot, people.Assign,
    people.RemoveMember, people.Lock, people.RenameTable, people.SetAddress,
    chat.Say, chat.KeepRoll, chat.ForgetRoll,
    journal.SavePage, journal.MovePage, journal.MoveFolder, journal.SharePage, journal.LetEdit, journal.DeletePage,
    journal.RestorePage, journal.ShowNow, journal.SetPortrait, journal.CropPortrait, journal.Draw, journal.Erase,
    scenes.SaveScene, scenes.CopyScene, scenes.MoveScene, scenes.ArrangeSceneFolder, scenes.DeleteScene,
    scenes.ShowScene, scenes.NextGame,
    fight.Bring, fight.WaiveLimits, fight.Recruit, fight.SetNumber, fight.SetPace, fight.SetTimer, fight.Settle,
    history.Retract, history.Undo, history.Restore, history.MarkPoint, history.ForgetPoint,
    history.StrikeFromChronicle, history.Export,
    dice.RevealSeed, dice.SetPhysicalDice, dice.Faces, dice.AdjustRoll, dice.WithdrawAdjustment, dice.RollAgain,
    dice.CancelRoll,
    proposals.Consent, post.SetByPost,
)  # fmt: skip

# Nobody may send these, but they may roll dice, and so are played again to check or repeat a roll.
FROM_TIMERS: tuple[type[Command], ...] = (fight.TimeUp, post.MissDeadline)


def commands_of(game: Game) -> tuple[type[Command], ...]:
    """All that a person may send to a table of this game."""
    return (*TABLE_COMMANDS, *game.rules.commands, *game.gm.changes, *game.campaign.commands)


# These are for the table's own game, whichever is up.
OF_THE_OWN_GAME = (PartyCommand, HouseChange, Order)


def commands_at(table: Table, own: Game) -> tuple[type[Command], ...]:
    """Two games may have commands of the same name. The first is meant."""
    if not table.has_guest_up:
        return commands_of(own)
    guest = open_game(own)
    of_the_own = (kind for kind in commands_of(own) if issubclass(kind, OF_THE_OWN_GAME))
    return (*TABLE_COMMANDS, *of_the_own, *guest.rules.commands, *guest.gm.changes)
