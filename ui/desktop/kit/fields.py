"""Fields that several of the season's dialogs use."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.i18n import _
from ui.desktop.kit.basics import label


class SeasonField(QComboBox):
    """One of the seasons, or the name of a new one."""

    def __init__(self, archive: Archive, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completion would turn a new "2025" into the known "2025/26".
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setAccessibleName(_("Season"))
        self.addItems([season.name for season in archive.seasons()])
        self.setEditText(name)
        if field := self.lineEdit():
            field.setMaxLength(limits.NAME_LETTERS)
            field.setPlaceholderText(placeholder)

    def name(self) -> str:
        return self.currentText().strip()


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    made = QFormLayout()
    made.setSpacing(8)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, field in rows:
        field.setAccessibleName(caption)
        text = label(caption, "muted", wrap=False)
        text.setMinimumHeight(32)
        made.addRow(text, field)
    return made
