"""Opening, importing and saving, as the window offers them."""

from pathlib import Path

from scorekeeper.app.importing import Standing, import_nights
from scorekeeper.errors import Refused
from scorekeeper.files.importing import SHEET_SUFFIXES, Source
from scorekeeper.files.night_file import write_night
from scorekeeper.files.sheets.findings import Choices
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, ngettext
from scorekeeper.records import StoredNight
from ui.desktop.importing.dialog import ImportDialog
from ui.desktop.kit.background import Progress, run_long
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import tell
from ui.desktop.kit.file_dialogs import choose_to_open, choose_to_save, open_filter

_FOLDER = "import_folder"


def import_files(context: Context, paths: list[Path] | None = None) -> None:
    """One night file opens at once. Anything else is previewed first."""
    files = _ask_for_files(context) if paths is None else paths

    def load(progress: Progress) -> list[Source]:
        sources = []
        for done, path in enumerate(files):
            progress(done, len(files) if done else 0)
            sources.append(Source(path))
        progress(len(files), len(files))
        return sources

    try:
        sources = run_long(context.window, _("Reading …"), load)
        if not sources:
            return
        if len(sources) == 1 and sources[0].night:
            standings = import_nights(context.archive, [sources[0].read(Choices()).nights])
        else:
            dialog = ImportDialog(context, sources)
            if not dialog.run():
                return
            standings = dialog.standings
    except Refused as refusal:
        tell(context.window, _("Nothing was imported"), str(refusal))
        return
    _announce(context, [standing for own in standings for standing in own], opens=bool(sources[0].night))


def _announce(context: Context, standings: list[Standing], opens: bool) -> None:
    count = sum(standing.status != "known" for standing in standings)
    if opens and len(standings) == 1 and standings[0].night_id:
        context.open_night(standings[0].night_id)
    text = ngettext("{count} night imported.", "{count} nights imported.", count).format(count=count)
    context.say(text if count else _("This night was already stored."))


def save_night_file(context: Context, stored: StoredNight) -> None:
    night, season = stored.night, context.archive.season(stored.season_id).name
    words = [GAMES[night.game].title, night.date.isoformat() if night.date else "", night.title[:40]]
    name, kinds = " ".join(words), {".json": _("Night files")}
    path = choose_to_save(context.window, context.archive, _FOLDER, _("Save night file"), name, kinds)
    if path and context.attempt(lambda: write_night(night, path, stored.uid, season)):
        context.say(_("Saved as {name}").format(name=path.name))


def _ask_for_files(context: Context) -> list[Path]:
    kinds = open_filter(_("Night files and spreadsheets"), (".json", *SHEET_SUFFIXES))
    return choose_to_open(context.window, context.archive, _FOLDER, _("Open or import"), kinds)
