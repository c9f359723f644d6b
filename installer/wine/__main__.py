"""Run the tests under Wine, build the Windows installer and try it. Other arguments go to pytest."""

import argparse
import os
import signal
import sys
import time
from pathlib import Path

from installer import windows
from installer.contents import ROOT
from installer.wine.machine import Machine, running
from installer.wine.setup_trial import try_installer

# A test that hangs says where, and ends.
WATCHDOG = ("-o", "faulthandler_timeout=600", "-o", "faulthandler_exit_on_timeout=true")


def build_installer(machine: Machine) -> Path:
    out = machine.work / "dist"
    icon = out / "icon.ico"
    draw = "import sys, pathlib, installer.icons as icons; icons.write_ico(pathlib.Path(sys.argv[1]))"
    python = machine.checkout / ".venv" / "Scripts" / "python.exe"
    built = machine.start("bundle", "--only-build", "--out", out, "--cache", machine.work / "build")
    if not (built and machine.run(python, "-c", draw, icon)):
        sys.exit("The bundle could not be built.")
    # Wine runs NSIS's usual 32-bit installers only on a Debian with i386 packages.
    setup = windows.compile_installer(out, icon, "-DTARGET=amd64-unicode")
    print(f"Built {setup} ({setup.stat().st_size / 1e6:.0f} MB)")
    return setup


def main() -> None:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(prog="python3 -m installer.wine", description=__doc__, allow_abbrev=False)
    parser.add_argument("--work", type=Path, default=cache / "scorekeeper-wine", help="default: %(default)s")
    parser.add_argument("--only", choices=("tests", "installer"))
    options, for_pytest = parser.parse_known_args()
    work = options.work.resolve()
    if work.is_relative_to(ROOT):
        parser.error("--work must be outside the checkout")
    began = time.monotonic()

    def step(title: str) -> None:
        print(f"\n== {title} (at {time.monotonic() - began:.0f} s)", flush=True)

    step(f"Wine, in {work}")
    passed = True
    with running(work) as machine:
        if options.only != "installer":
            step("Tests")
            passed = machine.start("test", "-q", *WATCHDOG, *for_pytest)
        if options.only != "tests":
            step("Bundle and installer")
            setup = build_installer(machine)
            step("Installing and using it")
            try_installer(machine, setup)
    step("All checks passed" if passed else "Tests failed")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    # Leaves no Wine running.
    signal.signal(signal.SIGTERM, lambda *_arguments: sys.exit(143))
    main()
