"""Ids and numbers that tell nothing of the tokens that players have not met.

A token's id starts with "u" until a player first sees it. It then gets the next id that starts with "t", and the
lowest number that is free among its namesakes whom they have met.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from engine.api import GM_ONLY, NAMES, Renumbered, event
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import sight
from engine.open.rules.play import Play, tidy

_MET, _UNMET = "t", "u"


def is_met(token: Token) -> bool:
    return token.id[0] == _MET


def added(play: Play, tokens: Iterable[Token]) -> list[str]:
    """Puts new tokens on the board, and gives their ids."""
    taken = {token.name for token in play.state.tokens if play.by_gm or is_met(token)}
    new = []
    for serial, token in enumerate(tokens, play.state.unmet + 1):
        wanted = tidy(token.name)
        name = NAMES.free(wanted, taken) if wanted in taken else wanted
        taken.add(name)
        new.append(replace(token, id=f"{_UNMET}{serial}", name=name, numbered=token.numbered or name != wanted))
    play.set(tokens=(*play.state.tokens, *new), unmet=play.state.unmet + len(new))
    return meet(play, [token.id for token in new], are_new=True)


def meet(play: Play, ids: Iterable[str] = (), *, are_new: bool = False) -> list[str]:
    """Labels the tokens that a player now sees for the first time. It gives these `ids` as they are afterwards."""
    board, ids = play.state, list(ids)
    public = frozenset() if board.private else sight.in_public_view(board)
    first_seen = [t for t in board.tokens if t.id[0] != _MET and (t.id in public or t.owner != GM_SEAT)]
    if not first_seen:
        return ids
    new_ids = {token.id: f"{_MET}{serial}" for serial, token in enumerate(first_seen, board.met + 1)}
    labelled = _renumbered(board.tokens, first_seen)
    _put_with_ids(play, labelled.values(), new_ids)
    play.set(met=board.met + len(new_ids))
    # The GM has not seen a new token's first label.
    known = [token for token in board.tokens if not (are_new and token.id in ids)]
    names = tuple((token.name, labelled[token.id].name) for token in known if labelled[token.id].name != token.name)
    if names:
        moved = {token.id: new_ids[token.id] for token in known if token.id in new_ids}
        play.log(event(Renumbered(moved, names)).kept_for(GM_ONLY))
    return [new_ids.get(each, each) for each in ids]


def unmeet(play: Play, ids: Sequence[str]) -> list[str]:
    """With no player seated, a token that the GM hides gives back its id and its number. Gives the ids afterwards."""
    board = play.state
    hidden = [t for t in map(board.by_id.__getitem__, ids) if t.hidden and t.owner == GM_SEAT and is_met(t)]
    if board.players or not hidden:
        return list(ids)
    new_ids = {token.id: f"{_UNMET}{serial}" for serial, token in enumerate(hidden, board.unmet + 1)}
    met = board.met
    while f"{_MET}{met}" in new_ids:
        met -= 1
    _put_with_ids(play, board.tokens, new_ids)
    play.set(met=met, unmet=board.unmet + len(new_ids))
    return [new_ids.get(each, each) for each in ids]


def _put_with_ids(play: Play, tokens: Iterable[Token], new_ids: Mapping[str, str]) -> None:
    order = play.state.order
    entries = tuple(replace(entry, key=new_ids.get(entry.key, entry.key)) for entry in order.entries)
    play.set(
        tokens=tuple(replace(t, id=new_ids[t.id]) if t.id in new_ids else t for t in tokens),
        order=replace(order, entries=entries, current=new_ids.get(order.current, order.current)),
    )


def _renumbered(tokens: tuple[Token, ...], first_seen: list[Token]) -> dict[str, Token]:
    labelled = {token.id: token for token in tokens}
    taken = {token.name for token in tokens if is_met(token)}
    unmet = {token.id: token.name for token in tokens if not is_met(token)}
    for token in first_seen:
        old = unmet.pop(token.id)
        name = NAMES.free(NAMES.split(old)[0], taken) if labelled[token.id].numbered or old in taken else old
        taken.add(name)
        labelled[token.id] = replace(labelled[token.id], name=name)
        # One that they have not met gives way, and takes the number that has come free.
        for other in [other for other, held in unmet.items() if held == name]:
            unmet[other] = NAMES.free(old, {*taken, *unmet.values()})
            labelled[other] = replace(labelled[other], name=unmet[other], numbered=True)
    return labelled
