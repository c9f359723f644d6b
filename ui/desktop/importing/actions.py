"""Opening, importing and saving, as the window offers them."""

from collections.abc import Callable
from pathlib import Path

from scorekeeper.app.sources import open_source
from scorekeeper.errors import Refused
from scorekeeper.files.importing import SHEET_SUFFIXES, Source
from scorekeeper.files.night_file import write_night
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, plural
from scorekeeper.records import Stored
from ui.desktop.importing.conflict import import_asking
from ui.desktop.importing.dialog import ImportDialog
from ui.desktop.kit.background import Progress, run_long
from ui.desktop.kit.context import Context
from ui.desktop.kit.file_dialogs import choose_to_open, choose_to_save, open_filter

_FOLDER = "import_folder"


def import_files(context: Context, paths: list[Path] | None = None) -> None:
    """One night file opens at once. Anything else is previewed first."""
    files = _ask_for_files(context) if paths is None else paths

    def load(progress: Progress) -> list[Source]:
        sources = []
        for done, path in enumerate(files):
            progress(done, len(files) if done else 0)
            sources.append(open_source(path))
        progress(len(files), len(files))
        return sources

    try:
        sources = run_long(context.window, _("Reading …"), load)
        if not sources:
            return
        if at_once := len(sources) == 1 and sources[0].night:
            plan = import_asking(context.window, context.archive, [sources[0].read(Choices())], None)
        else:
            dialog = ImportDialog(context, sources)
            plan = dialog.imported if dialog.run() else None
    except Refused as refusal:
        context.show_refusal(refusal, _("Nothing was imported"))
        return
    if plan and at_once:
        [arrival] = plan.arrivals
        context.open_night(arrival.target.now.id)
        if arrival.skipped or arrival.fate == "continued":
            known = _("This night was already stored.")
            if arrival.fate == "outdated":
                known = _("The file has an earlier version of this night. The stored one stays.")
            context.say(known if arrival.skipped else _("The night was continued."))
            return
    if plan:
        text = plural("{count} night imported.", "{count} nights imported.", plan.count)
        context.say(text if plan.count or not plan.notes else plan.notes[0])


def save_night_file(context: Context, stored: Stored, write: Callable[[Path], None] | None = None) -> None:
    """A tournament brings its own way to `write`."""
    night, season = stored.head, context.archive.season(stored.season_id).name
    words = [GAMES[night.game].title, night.date.isoformat() if night.date else "", night.title[:40]]
    name, kinds = " ".join(words), {".json": _("Night files")}
    path = choose_to_save(context.window, context.archive, _FOLDER, _("Save night file"), name, kinds)
    if path and context.attempt(lambda: write(path) if write else write_night(night, path, stored.uid, season)):
        context.say(_("Saved as {name}").format(name=path.name))


def _ask_for_files(context: Context) -> list[Path]:
    kinds = open_filter(_("Night files, spreadsheets and databases"), (".json", ".db", *SHEET_SUFFIXES))
    return choose_to_open(context.window, context.archive, _FOLDER, _("Open or import"), kinds)
