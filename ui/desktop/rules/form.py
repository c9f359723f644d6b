"""The fields of some settings, kept in step with their values."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Setting
from ui.desktop.rules.fields import LikelyNumber, Number, Options, SettingField
from ui.desktop.rules.table_field import TableField


class Form:
    """A setting can have several fields. `change` gets what the player wants, and answers by calling `show`."""

    def __init__(self, game: AnyGame, change: Callable[[Setting, Any], None], large: bool = False) -> None:
        self._game, self._change, self._large = game, change, large
        self._all: list[SettingField] = []
        # Each setting's first field.
        self.fields: dict[str, SettingField] = {}
        self._last = ""

    def field(self, setting: Setting) -> SettingField:
        report = partial(self._report, setting)
        made: SettingField
        if setting.kind == "number":
            known = [one for preset in self._game.presets.values() if (one := getattr(preset, setting.key)) is not None]
            usual = next(filter(None, known), max(setting.usual, setting.low))
            made = LikelyNumber(setting, report, usual, known) if self._large else Number(setting, report, usual)
        elif setting.kind == "table":
            made = TableField(setting, report)
        else:
            made = Options(setting, report, self._large)
        self._all.append(made)
        self.fields.setdefault(setting.key, made)
        return made

    def _report(self, setting: Setting, value: Any) -> None:
        self._last = setting.key
        self._change(setting, value)

    def show(self, values: Mapping[str, Any], hidden: Collection[str]) -> None:
        """`hidden` has settings, and single options as "setting/option"."""
        for field in self._all:
            field.show_values(values)
            if isinstance(field, Options):
                field.offer([one for one in field.chips if f"{field.setting.key}/{one}" not in hidden])
            if field.isHidden() != (field.setting.key in hidden):
                field.setHidden(field.setting.key in hidden)

    def forget_refusals(self) -> None:
        self._last = ""
        for field in self._all:
            if isinstance(field, TableField):
                field.drop_refused_rows()

    def check(self, check: Callable[[], object]) -> None:
        """Raise what a table or `check` refuses. It is shown under that table, or the field changed last."""
        for field in self._all:
            field.show_refusal("")
        for field in self._all:
            if isinstance(field, TableField) and field.refused:
                field.show_refusal(str(field.refused))
                raise field.refused
        try:
            check()
        except Refused as refusal:
            for field in self._all:
                if field.setting.key == self._last:
                    field.show_refusal(str(refusal))
            raise
