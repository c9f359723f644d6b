"""Moving nights and tournaments to another group."""

from collections.abc import Sequence

from scorekeeper.app.archive import Archive
from scorekeeper.app.groups import Group, Groups
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.i18n import _
from scorekeeper.records import StoredTournament
from scorekeeper.store import moving
from scorekeeper.text import euros, listed


def consequences(archive: Archive, night_ids: Sequence[int]) -> list[str]:
    """What to know before moving these."""
    lines = [_("What is moved leaves this group's seasons and Kasse, and counts by the other group's rates.")]
    paid = [one.booking for one in archive.store.kasse.filed() if one.booking.night_id in night_ids]
    if cents := sum(one.cents for one in paid if one.kind == "payment"):
        text = _("Payments of {amount} were booked for it. They stay in this Kasse, as credit for those who paid.")
        lines.append(text.format(amount=euros(cents)))
    if cents := sum(one.cents for one in paid if one.kind in ("transfer", "payout")):
        text = _("Players have received {amount} for it. That stays booked here, so they will owe it back.")
        lines.append(text.format(amount=euros(cents)))
    if any(isinstance(one, StoredTournament) and one.register.paid for one in map(archive.night, night_ids)):
        lines.append(_("Startgeld and prizes go with the tournament, and so does the list of who has paid."))
    return lines


def destination(archive: Archive, night_ids: Sequence[int], groups: Groups, group: Group) -> str:
    with open_guarded(groups.path_of(group)) as other:
        names = moving.seasons_for(archive.store, other.store, night_ids)
    return _("Season in “{group}”: {seasons}").format(group=group.title, seasons=listed(names))


def move_to_group(archive: Archive, night_ids: Sequence[int], groups: Groups, group: Group) -> None:
    """All or none, as one step of the archive's undo."""
    with open_guarded(groups.path_of(group)) as other, archive.changing() as store:
        archive.watch(store.nights.revisions(night_ids))
        moving.move(store, other.store, night_ids, lambda: _("Move to “{group}”").format(group=group.title))
