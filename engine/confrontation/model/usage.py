"""What a figure's abilities have left on it, and what they need to remember."""

from typing import Literal

from engine.api import Data, Words
from engine.confrontation.model.basics import Ability

# When something ends. A "standing" choice stays until its player changes it.
Until = Literal["action", "combat", "round", "battle", "standing"]


class Chosen(Data, frozen=True):
    """How many times one of an ability's choices has been made. 0 says that it is switched off."""

    ability: str
    name: str
    times: int
    until: Until


class Usage(Data, frozen=True, omit_defaults=True):
    """Each ability is given by its id."""

    chosen: tuple[Chosen, ...] = ()
    # Used up for this round, and for the battle.
    spent: tuple[str, ...] = ()
    spent_for_good: tuple[str, ...] = ()
    # It holds one of its side's counters for each of these.
    counters: tuple[str, ...] = ()
    # The points that its Mutagenic die gave.
    mutation: int = 0

    def has_spent(self, ability_id: str) -> bool:
        return ability_id in self.spent or ability_id in self.spent_for_good


class Condition(Data, frozen=True):
    id: str
    rating: int = 0
    until: Until = "round"


class Record(Data, frozen=True, omit_defaults=True):
    """What has happened to a figure. Other figures are given by their ids."""

    # In this round. `charged` is forgotten once it has attacked that figure.
    charged: str = ""
    combats: int = 0
    has_rolled_damage: bool = False
    leaps: int = 0
    # The centimetres of a move that it may break off and then finish.
    travelled: float = 0
    # The centimetres of a move that stopped on sighting an enemy or at an unknown obstacle, and may go on.
    broken_off: float = 0
    # In this battle.
    deaths: int = 0
    # Whose damage killed it, until that figure's abilities have had their say.
    killed_by: str = ""
    summoner: str = ""
    # For a crewman, the name of the profile of his war machine. For a barricade, the figure that set it.
    serves: str = ""
    set_by: str = ""
    # It is being placed as a Reinforcement.
    returning: bool = False
    # Under fog, the enemy does not see it, or did not when it left the table.
    unseen: bool = False


class Boon(Data, frozen=True):
    """Something that a figure gains for the rest of the battle."""

    label: Words
    abilities: tuple[Ability, ...] = ()
    conditions: tuple[str, ...] = ()


class Pick(Data, frozen=True):
    """A figure's player is to pick one of these."""

    figure: str
    ability: Words
    boons: tuple[Boon, ...]
