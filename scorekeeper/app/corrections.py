"""Changes of what is written, to be looked at before they are applied."""

from msgspec import Struct

from scorekeeper.games import correction
from scorekeeper.games.base import Rules
from scorekeeper.games.correction import Proposal
from scorekeeper.games.entries import Entry, check_name
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import Label, StoredNight


class Correction(Struct, frozen=True):
    """`renames` are the players who take another's place."""

    name: Label
    based_on: StoredNight
    old: Score
    proposal: Proposal
    remark: str = ""
    renames: dict[str, str] = {}


def edit_label(old: Score, index: int, inserting: bool) -> Label:
    row = old.rows[index]
    return lambda: (_("Insert before {row}") if inserting else _("Correct {row}")).format(
        row=old.game.words.row_name(row)
    )


def deletion_label(old: Score, index: int) -> Label:
    return lambda: _("Delete {row}").format(row=old.game.words.row_name(old.rows[index]))


def edit(stored: StoredNight, old: Score, index: int, entry: Entry, inserting: bool) -> Correction:
    change = correction.insert_entry if inserting else correction.replace_entry
    return Correction(edit_label(old, index, inserting), stored, old, change(old, index, entry))


def deletion(stored: StoredNight, old: Score, index: int) -> Correction:
    return Correction(deletion_label(old, index), stored, old, correction.delete_entry(old, index))


def other_rules(stored: StoredNight, old: Score, rules: Rules) -> Correction:
    remark = _("The rules hold for the whole night, so the hands already played are counted again.")
    return Correction(lambda: _("Change the rules"), stored, old, correction.change_rules(old, rules), remark)


def replacement(stored: StoredNight, old: Score, name: str, right: str) -> Correction:
    def label() -> str:
        return _("Replace {name} with {other}").format(name=name, other=right)

    check_name(right)
    return Correction(label, stored, old, correction.replace_player(old, name, right), renames={name: right})


def removal(stored: StoredNight, old: Score, name: str) -> Correction:
    proposal = correction.remove_player(old, name)
    return Correction(lambda: _("Remove {name} from this night").format(name=name), stored, old, proposal)
