"""A tournament's prizes and lots as fields, each by itself, so that two laptops can add to them at the same time."""

from collections.abc import Collection, Sequence
from itertools import count, groupby

from scorekeeper.games.decoding import convert
from scorekeeper.history.changes import Fields, digest
from scorekeeper.history.fields import as_members, plain, replacing, under
from scorekeeper.tournament.model import Award

AWARD, LOT = "award/", "lot/"
# Set only where the awards are in another order than follows from their places.
AWARD_ORDER = "award_order"


def read_awards(fields: Fields) -> list[Fields]:
    awards, order = under(fields, AWARD), fields.get(AWARD_ORDER) or ()
    keys = list(dict.fromkeys([*(key for key in order if key in awards), *sorted(awards)]))
    return [awards[key] for key in (keys if set(order) >= awards.keys() else _by_place(keys, awards))]


def _by_place(keys: Sequence[str], awards: Fields) -> list[str]:
    return sorted(keys, key=lambda key: convert(awards[key], Award).place_in_list)


def award_fields(old: Fields, awards: Sequence[Award]) -> Fields:
    """An award is named by how it began, so two laptops add the same one, and keeps that name when it is changed."""
    there, wanted = under(old, AWARD), plain(awards)
    equal: dict[str, list[str]] = {}
    for key in sorted(there, reverse=True):
        equal.setdefault(digest(there[key]), []).append(key)
    kept = [found.pop() if (found := equal.get(digest(award))) else None for award in wanted]
    left, new = sorted(there.keys() - kept), Fields()
    for name, award in zip(kept, wanted, strict=True):
        if name is None and left:
            left.remove(name := max(left, key=lambda key: _in_common(there[key], award)))
        names = (digest(award, number)[:12] for number in count())
        new[name or next(one for one in names if one not in there and one not in new)] = award
    order = None if list(new) == _by_place(sorted(new), new) else list(new)
    return {} if wanted == read_awards(old) else replacing(old, AWARD, new) | {AWARD_ORDER: order}


def _in_common(one: Fields, other: Fields) -> int:
    return sum(one.get(name) == other.get(name) for name in ("what", "from", "cents", "place", "among", "round"))


def read_lots(fields: Fields, players: Collection[str]) -> tuple[list[str], list[list[str]]]:
    """The file's one list, and the lots at the desk that it is made of."""
    places = {name: place for name, place in under(fields, LOT).items() if name in players}
    lot = sorted(places, key=lambda name: (*(places[name][key] for key in ("turn", "lot", "at")), name))
    drawn = (name for name in lot if places[name]["drawn"])
    return lot, [list(names) for _lot, names in groupby(drawn, lambda name: places[name]["lot"])]


def lot_fields(old: Fields, lot: Sequence[str], lots: Sequence[Sequence[str]]) -> Fields:
    """A field for each player, so that only lots with someone in common contradict each other."""
    number = {name: at for at, names in enumerate(lots) for name in names}
    runs = {digest(names)[:12]: names for _number, run in groupby(lot, number.get) for names in [list(run)]}
    turns = as_members({place["lot"]: place["turn"] for place in under(old, LOT).values()}, list(runs))
    places = {
        name: {"turn": turns[key], "lot": key, "at": at, "drawn": name in number}
        for key, names in runs.items()
        for at, name in enumerate(names)
    }
    return replacing(old, LOT, places)
