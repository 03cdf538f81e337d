"""The Swagger Pool."""

from engine.tactics.rules.play import Play

CAP = 10
FOR_RISKY = 1


def gain(play: Play, clan_id: str, amount: int) -> None:
    """An amount below 0 is paid."""
    pool = play.state.clan(clan_id).swagger + amount
    play.update_clan(clan_id, swagger=max(0, min(CAP, pool)))
