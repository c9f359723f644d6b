"""What the window offers for groups."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu

from scorekeeper import limits
from scorekeeper.app import moving
from scorekeeper.app.groups import Group
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.basics import add_item, button, label, literal, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask, ask_name, lines_card


def add_group(context: Context) -> None:
    groups, dialog = context.groups, Dialog(context.window, _("New group"), 520)
    text = _(
        "A group has its own players, seasons and Kasse. So the family's Domino stays apart from the club's nights."
    )
    dialog.add(label(text, "muted"))
    name = _name_field(dialog, _("Name of the new group"))
    [first, *_later] = groups.listed()
    first_name = None if first.name else _name_field(dialog, _("Name of the group you have so far"), first.title)

    def add() -> None:
        context.group_wanted.emit(groups.add(name.text(), first_name.text() if first_name else None))

    def bring_back(group: Group) -> None:
        groups.bring_back(group)
        context.group_wanted.emit(group)

    for group in groups.removed():
        text = _("Bring back “{group}”").format(group=group.title)
        dialog.add(row(button(text, partial(dialog.accept_after, partial(bring_back, group)), "quiet"), None))
    dialog.ask(None, yes=_("Add group"), action=add, focus=name)


def _name_field(dialog: Dialog, caption: str, text: str = "") -> QLineEdit:
    field = QLineEdit(text, maxLength=limits.NAME_LETTERS)
    field.setAccessibleName(caption)
    dialog.add(label(caption, "strong"), field)
    return field


def fill_menu(context: Context, menu: QMenu) -> None:
    groups = context.groups
    own = groups.of(context.archive)
    menu.clear()
    add_item(menu, _("New group …"), partial(add_group, context))
    add_item(menu, literal(_("Rename “{group}” …").format(group=own.title)), partial(_rename, context, own))
    menu.addSeparator()
    for group in groups.listed()[1:]:
        add_item(menu, literal(_("Remove “{group}” …").format(group=group.title)), partial(_remove, context, group))
    for group in groups.removed():
        text = literal(_("Bring back “{group}”").format(group=group.title))
        add_item(menu, text, partial(_bring_back, context, group))


def _rename(context: Context, group: Group) -> None:
    if ask_name(context.window, _("Name of the group"), group.title, partial(context.groups.rename, group)):
        context.groups_changed.emit()


def _remove(context: Context, group: Group) -> None:
    groups, title = context.groups, _("Remove “{group}”?").format(group=group.title)
    text = _("The group leaves the start page. Nothing is deleted: “File › New group” brings it back.")
    if ask(context.window, title, text, _("Remove")) and context.attempt(partial(groups.remove, group)):
        context.groups_changed.emit()
        if groups.of(context.archive).removed:
            context.group_wanted.emit(groups.listed()[0])


def _bring_back(context: Context, group: Group) -> None:
    if context.attempt(partial(context.groups.bring_back, group)):
        context.groups_changed.emit()


def move_nights(context: Context, night_ids: Sequence[int]) -> None:
    archive, groups = context.archive, context.groups
    if not (others := groups.others(archive)):
        return
    dialog, choice = Dialog(context.window, _("Move to another group"), 560), QComboBox()
    choice.addItems([group.title for group in others])
    choice.setAccessibleName(_("Move to another group"))

    season = label(role="strong")

    def show_season() -> None:
        try:
            season.setText(moving.destination(archive, night_ids, groups, others[choice.currentIndex()]))
        except Refused as refusal:
            season.setText(str(refusal))

    choice.currentIndexChanged.connect(show_season)
    show_season()

    def move() -> None:
        served = archive.night(context.served) if context.served in night_ids else None
        if served and not served.counted().finished:
            raise Refused(_("Phones are following this night. Stop them first, or finish the night."))
        moving.move_to_group(archive, night_ids, groups, others[choice.currentIndex()])

    if dialog.ask(
        choice, season, lines_card(moving.consequences(archive, night_ids)), yes=_("Move"), action=move, focus=choice
    ):
        context.say(_("Moved to “{group}”. Undo brings it back.").format(group=others[choice.currentIndex()].title))
