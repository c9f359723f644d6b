import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support import ROOT, hand, run, sample, scored
from tests.ui.phone.calling import LOOPBACK, post, state

_WITH_MODULES = "import atexit, sys, ui.cli; atexit.register(lambda: print(*sys.modules)); ui.cli.main()"


@contextmanager
def serving(archive, *arguments):
    command = [sys.executable, "-c", _WITH_MODULES, "serve", "--db", archive.path, "--host", LOOPBACK, *arguments]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def test_serve_outlives_a_kill_and_loads_no_qt(archive):
    archive.begin_night(scored())
    archive.begin_night(sample("topf-four"))
    with serving(archive, "--port", "0", "--json") as process:
        links = json.loads(process.stdout.readline())
        assert post(links["tables"]["1"], hand("Anna", "Bernd"), "k").status == 200
    with serving(archive) as process:
        assert process.stdout.readline() == f"Watch: {links['watch']}\n"
        assert post(links["tables"]["1"], hand("Anna", "Bernd"), "k").status == 200
        assert len(state(links["watch"])["rows"]) == 1
        if sys.platform == "win32":
            return  # Windows sends Ctrl+C only to a whole console.
        process.send_signal(signal.SIGINT)
        printed = process.stdout.read()
        assert process.wait() == 0
    assert ["█" in printed, "aiohttp" in printed, "PySide6" in printed] == [True, True, False]


def test_with_nothing_unfinished_there_is_nothing_to_serve(archive):
    archive.begin_night(sample("topf-four"))
    for path in (archive.path, archive.path.with_name("none.db")):
        result = run("serve", "--db", path, "--host", LOOPBACK)
        assert (result.exit_code, "no unfinished night" in result.stderr) == (2, True)
    assert not path.exists()


def test_nothing_of_the_server_loads_until_it_is_asked_for():
    code = _WITH_MODULES.replace("ui.cli;", "ui.cli, ui.desktop.shell.window;")
    loaded = subprocess.run([sys.executable, "-c", code, "--help"], cwd=ROOT, capture_output=True, text=True).stdout
    assert "ui.commands.serve" in loaded
    assert not {"aiohttp", "jinja2", "ui.phone.server"} & set(loaded.split())


def test_serve_keeps_the_laptop_awake_until_it_ends(is_kept_awake, archive, monkeypatch, qtbot):
    archive.begin_night(scored())

    def interrupt(_seconds):
        qtbot.waitUntil(is_kept_awake)
        raise KeyboardInterrupt

    monkeypatch.setattr("ui.commands.serve.time", SimpleNamespace(sleep=interrupt))
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)
    assert run("serve", "--db", archive.path, "--host", LOOPBACK, "--port", "0").exit_code == 0
    qtbot.waitUntil(lambda: not is_kept_awake())
