# PyInstaller's recipe for all three systems. `python3 installer/start.py bundle` runs it.
import json
import shutil
import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

import PySide6
from PyInstaller.utils.hooks import collect_data_files

from installer import contents, icons, macos, notices
from scorekeeper import __version__

root = contents.ROOT
used_qt = contents.qt_modules()
analysis = Analysis(
    [str(root / "installer" / "launch.py")],
    pathex=[str(root)],
    hiddenimports=contents.modules(),
    datas=[
        *((str(root / file), str(Path(file).parent)) for file in contents.data_files()),
        *collect_data_files("pyuca", includes=["allkeys-9.0.0.txt"]),
    ],
    excludes=[*contents.UNUSED_MODULES, *(f"PySide6.{name}" for name in set(PySide6.__all__) - used_qt)],
    # Outside the executable, so that a user can replace them as the LGPL asks.
    module_collection_mode={"PySide6": "py", "shiboken6": "py"},
)
binaries = [item for item in analysis.binaries if contents.is_wanted(item[0], used_qt)]
datas = [item for item in analysis.datas if contents.is_wanted(item[0], used_qt)]

programs = {"scorekeeper": True}  # name: whether it has a console
options = {}
if sys.platform == "linux":
    from installer import linux

    binaries = linux.without_system_libraries(binaries)
elif sys.platform == "win32":
    from installer import windows

    programs = {"Scorekeeper": False, "scorekeeper-cli": True}
    icons.write_ico(Path(workpath, "icon.ico"))
    options = {"icon": str(Path(workpath, "icon.ico")), "version": str(windows.write_version_info(Path(workpath)))}
else:
    programs = {"scorekeeper": False}

# Namespace packages have no file, and PyInstaller makes base_library.zip from Python's own modules.
collected = [*analysis.scripts, *analysis.pure, *binaries, *datas]
parts = notices.collect(
    source for name, source, kind in collected if kind != "SYMLINK" and source != "-" and name != "base_library.zip"
)
Path(workpath, "licences.json").write_text(json.dumps(parts))
Path(workpath, contents.NOTICE).write_text(notices.as_text(parts), encoding="utf-8")
datas.append(("resources/licences.json", str(Path(workpath, "licences.json")), "DATA"))

archive = PYZ(analysis.pure)
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **options)
    for name, console in programs.items()
]
folder = COLLECT(*executables, binaries, datas, name="scorekeeper", upx=False)
shutil.copy(Path(workpath, contents.NOTICE), folder.name)

if sys.platform == "darwin":
    icons.write_icns(Path(workpath, "icon.icns"))
    BUNDLE(
        folder,
        name="Scorekeeper.app",
        icon=str(Path(workpath, "icon.icns")),
        bundle_identifier="doko-scorekeeper",
        version=__version__,
        info_plist={
            # Lets the Dock icon take files, without becoming their usual program.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Night, spreadsheet or backup",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": ["json", "csv", "tsv", "xls", "xlsx", "ods", "db"],
                }
            ],
            "CFBundleLocalizations": ["de", "en"],
            "LSApplicationCategoryType": "public.app-category.card-games",
            # An older macOS then says so, where the program would only fail to start.
            "LSMinimumSystemVersion": macos.oldest_system(metadata.distribution("PySide6_Essentials").read_text("WHEEL")),
            "NSHighResolutionCapable": True,
        },
    )
