import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from installer import contents, icons, linux, windows
from scorekeeper import __version__


def test_the_bundle_gets_every_module_and_resource():
    assert {"ui.commands.sync", "scorekeeper.history.merging", "scorekeeper.report.web"} <= set(contents.modules())
    assert {file.relative_to(contents.ROOT).as_posix() for file in contents.ROOT.glob("resources/web/*.*")} < set(
        contents.data_files()
    )
    assert {"resources/locale/de.mo", "resources/icon.svg"} <= set(contents.data_files())


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt/lib/QtPdf.framework/Versions/A/QtPdf", False),
        ("PySide6\\Qt6Widgets.dll", True),
        ("PySide6\\Qt6Qml.dll", False),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/translations/qtbase_de.qm", True),
        ("PySide6/Qt/translations/qtbase_fr.qm", False),
        ("babel/locale-data/en_001.dat", True),
        ("babel/locale-data/fr.dat", False),
        ("doko_scorekeeper-1.0.0.dist-info/direct_url.json", False),
        ("libssl-3-x64.dll", False),
        ("babel/global.dat", True),
        ("resources/locale/de.mo", True),
    ],
)
def test_unused_qt_parts_are_left_out(file, wanted):
    assert contents.is_wanted(file, contents.qt_modules()) == wanted


def test_a_file_missing_from_the_wheel_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "some.whl", "w") as wheel:
        for file in set(contents.files()) - {"resources/icon.png"}:
            wheel.writestr(file, "")
    assert contents.missing_from(tmp_path / "some.whl") == ["resources/icon.png"]


@pytest.mark.parametrize(("name", "write"), [("icon.ico", icons.write_ico), ("icon.icns", icons.write_icns)])
def test_the_platform_icons_can_be_read(qapp, tmp_path, name, write):
    write(tmp_path / name)
    image = QImage(str(tmp_path / name))
    assert image.width() == image.height() >= 16


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
def test_the_windows_installer_compiles_without_a_warning(qapp, tmp_path):
    (tmp_path / "scorekeeper" / "_internal").mkdir(parents=True)
    for name in ("Scorekeeper.exe", "_internal/python.dll"):
        (tmp_path / "scorekeeper" / name).write_text("stand-in")
    [setup] = windows.pack(tmp_path, tmp_path)
    assert setup.read_bytes().startswith(b"MZ")
    assert __version__.encode("utf-16-le") in setup.read_bytes()


@pytest.mark.skipif(sys.platform != "linux" or not all(map(shutil.which, ["dpkg-deb", "objdump"])), reason="needs dpkg")
def test_the_deb_has_a_menu_entry_a_font_and_no_removal_script(tmp_path):
    (tmp_path / "bundle").mkdir()
    shutil.copy(Path("/bin/true"), tmp_path / "bundle" / "scorekeeper")
    (tmp_path / "bundle" / contents.NOTICE).write_text("Licences")
    package = linux.deb(tmp_path / "bundle", tmp_path, tmp_path)
    subprocess.run(["dpkg-deb", "--raw-extract", package, tmp_path / "root"], check=True)
    [control] = (tmp_path / "root" / "DEBIAN").iterdir()
    assert "Depends: libc6 (>= 2." in control.read_text()
    assert "fonts-dejavu-core" in control.read_text()
    assert (tmp_path / "root/usr/share/doc/doko-scorekeeper/copyright").read_text() == "Licences"
    assert "Exec=scorekeeper" in (tmp_path / "root/usr/share/applications/scorekeeper.desktop").read_text()
    assert subprocess.run([tmp_path / "root/usr/bin/scorekeeper"], check=False).returncode == 0
