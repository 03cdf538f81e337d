"""The conditions and emblems that can be picked."""

from engine.api import _, stock_name

# By icon.
CONDITIONS = {
    "night-sleep": stock_name(_("Asleep")),
    "drop": stock_name(_("Bleeding")),
    "prayer": stock_name(_("Blessed")),
    "sight-disabled": stock_name(_("Blinded")),
    "small-fire": stock_name(_("Burning")),
    "charm": stock_name(_("Charmed")),
    "death-skull": stock_name(_("Dead")),
    "hearing-disabled": stock_name(_("Deafened")),
    "meditation": stock_name(_("Focused")),
    "terror": stock_name(_("Frightened")),
    "grab": stock_name(_("Grappled")),
    "run": stock_name(_("Hasted")),
    "invisible": stock_name(_("Invisible")),
    "archery-target": stock_name(_("Marked")),
    "frozen-body": stock_name(_("Paralysed")),
    "poison-bottle": stock_name(_("Poisoned")),
    "falling": stock_name(_("Prone")),
    "crossed-chains": stock_name(_("Restrained")),
    "snail": stock_name(_("Slowed")),
    "knocked-out-stars": stock_name(_("Stunned")),
}

# The names that the pages' buttons give to new things.
DEFAULT_NAMES = tuple(
    map(stock_name, (_("HP"), _("Playing cards"), _("Picture cards"), _("Tarot"), _("Player"), _("Token")))
)

EMBLEMS = {
    "person": _("Person"),
    "visored-helm": _("Helmet"),
    "swordwoman": _("Swordswoman"),
    "bowman": _("Archer"),
    "wizard-face": _("Wizard"),
    "witch-face": _("Witch"),
    "sun-priest": _("Priest"),
    "monk-face": _("Monk"),
    "hooded-figure": _("Hooded figure"),
    "pirate-captain": _("Pirate"),
    "mounted-knight": _("Rider"),
    "guards": _("Guards"),
    "cultist": _("Cultist"),
    "queen-crown": _("Crown"),
    "goblin-head": _("Goblin"),
    "troll": _("Troll"),
    "imp": _("Imp"),
    "dragon-head": _("Dragon"),
    "crowned-skull": _("Skull"),
    "shambling-zombie": _("Zombie"),
    "spectre": _("Ghost"),
    "rock-golem": _("Golem"),
    "wolf-head": _("Wolf"),
    "boar": _("Boar"),
    "bat": _("Bat"),
    "raven": _("Raven"),
    "spider-alt": _("Spider"),
    "sand-snake": _("Snake"),
    "giant-squid": _("Squid"),
    "spaceship": _("Spaceship"),
    "cannon": _("Cannon"),
    "knapsack": _("Pack"),
    "round-potion": _("Potion"),
    "lantern-flame": _("Lantern"),
    "magic-portal": _("Portal"),
}
