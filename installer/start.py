"""Set up .venv on the first run, then start Scorekeeper. Needs nothing but Python.

python3 installer/start.py [ARGUMENTS]        the window, or any command of `scorekeeper`
python3 installer/start.py test [ARGUMENTS]   the tests; the arguments go to pytest
python3 installer/start.py bundle             the desktop bundle and this system's installer, in dist/
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)

EXTRAS = {"test": "dev", "bundle": "bundle"}
WITHOUT_QT = ("score", "draw", "serve", "import", "standings", "export", "--help", "--version")
# Program to Debian package.
TOOLS = {
    "test": {"pdftotext": "poppler-utils"},
    "bundle": {"objdump": "binutils", "Xvfb": "xvfb", "xdotool": "xdotool"},
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    # Standard output stays clean for commands such as `score --json`.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(word) for word in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def install_as_root(command: "list[str]") -> bool:
    """Run a package manager where we may: as root, or through sudo at a terminal. Otherwise name the command."""
    root = sys.platform != "win32" and os.geteuid() == 0
    if root or (sys.stdin.isatty() and shutil.which("sudo")):
        prefix = [] if root else ["sudo"]
        say("Installing system packages: " + shlex.join([*prefix, *command]))
        if command[0] == "apt-get":
            succeeds(*prefix, "apt-get", "update", "-qq")
        yes = "--noconfirm" if command[0] == "pacman" else "-y"
        if succeeds(*prefix, *command[:2], yes, *command[2:]):
            return True
    say("System packages are missing. This command installs them:\n    sudo " + shlex.join(command))
    return False


def has_font() -> bool:
    folders = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in folders)


def provide_system_packages(job: str) -> bool:
    from ui.desktop.system import qt_libraries

    on_screen = job == "bundle" or (job not in ("test", "print") and "DISPLAY" in os.environ)
    absent = qt_libraries.missing(qt_libraries.DRAWING + (qt_libraries.X11 if on_screen else ()))
    command = qt_libraries.install_command(absent)
    if command is None:
        if absent:
            say("Install these libraries with your package manager: " + ", ".join(one.file for one in absent))
        return not absent
    others = []
    if command[0] == "apt-get":
        others = [package for tool, package in TOOLS.get(job, {}).items() if not shutil.which(tool)]
        others += [] if has_font() else ["fonts-dejavu-core"]
    return not (absent or others) or install_as_root(command + others)


def create_environment() -> None:
    say(f"Setting up {ENVIRONMENT}. This happens once and takes a minute or two.")
    venv.create(ENVIRONMENT, clear=True, symlinks=sys.platform != "win32")
    if succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        return
    # Debian and Ubuntu keep ensurepip in a package of its own. Any other pip can stand in for it.
    if find_spec("pip") and succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "-q", "pip"):
        return
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    if shutil.which("apt-get") and not install_as_root(["apt-get", "install", package]):
        sys.exit(2)
    if not succeeds(PYTHON, "-m", "ensurepip"):
        say("This Python has neither ensurepip nor pip. Install one of them and start again.")
        sys.exit(2)


def spell_path_in_ascii() -> None:
    """The install writes the checkout's path as UTF-8, and Python before 3.13 reads it in Windows' old code page."""
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for file in ENVIRONMENT.glob(f"{packages}/*doko_scorekeeper.pth"):
            file.write_text(os.path.relpath(ROOT, file.parent.resolve()) + "\n")


def provide_environment(extra: "str | None") -> None:
    # An editable install holds the checkout's path, so a moved checkout is installed anew.
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if stamp.is_file() and stamp.read_text() == wanted and succeeds(PYTHON, "-Ic", "import msgspec", quiet=True):
        return
    if not succeeds(PYTHON, "-Im", "pip", "--version", quiet=True):
        create_environment()
    say("Installing Python packages ...")
    target = f"{ROOT}[{extra}]" if extra else ROOT
    if not succeeds(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--editable", target):
        say("The packages could not be installed. Check the internet connection and start again.")
        sys.exit(2)
    spell_path_in_ascii()
    # An editable install compiles nothing, and Python may be told not to do it on the way.
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "scorekeeper", ROOT / "ui", quiet=True)
    for path in {stamp, ENVIRONMENT / "installed-app"}:
        path.write_text(wanted)


def command_for(arguments: "list[str]") -> "list[str]":
    if arguments[:1] == ["test"]:
        return [str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]]
    if arguments[:1] == ["bundle"]:
        return [str(PYTHON), "-m", "installer.bundle", *arguments[1:]]
    # -P: a folder named `ui` or `resources` where the user stands must not shadow ours.
    return [str(PYTHON), "-P", "-m", "ui.cli", *arguments]


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        say("Scorekeeper needs Python {}.{} or newer; this is {}.".format(*OLDEST_PYTHON, sys.version.split()[0]))
        return 2
    job = next((word for word in arguments if word in (*EXTRAS, *WITHOUT_QT, "print", "demo")), "")
    if job in EXTRAS and job != arguments[0]:
        job = ""
    if sys.platform == "linux" and job not in WITHOUT_QT and not provide_system_packages(job):
        return 2
    try:
        provide_environment(EXTRAS.get(job))
    except OSError as error:
        say(f"{ENVIRONMENT} cannot be set up: {error.strerror}. Copy the project to a folder you may write to.")
        return 2
    if job in EXTRAS:
        os.chdir(ROOT)
    command = command_for(arguments)
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
