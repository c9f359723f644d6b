"""Build the desktop bundle, try it, and pack it for this system: `python3 installer/start.py bundle`."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from installer import linux, macos, windows
from installer.contents import ROOT, modules

SYSTEM = {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def run_module(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="start.py bundle", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where the results go (default: dist/)")
    parser.add_argument("--only-build", action="store_true", help="neither do the main job with it nor pack it")
    parser.add_argument("--cache", type=Path, help="keep PyInstaller's analysis here, for the next build")
    options = parser.parse_args()
    out = options.out.resolve()
    with tempfile.TemporaryDirectory() as work:
        recipe = ROOT / "installer" / "scorekeeper.spec"
        folders = ("--distpath", out, "--workpath", options.cache or work)
        run_module("PyInstaller", "--noconfirm", "--log-level=WARN", *folders, recipe)
        # PyInstaller also succeeds in building bundles that cannot start.
        subprocess.run([out / SYSTEM.PROGRAM, "--import-modules", *modules()], check=True, timeout=300)
        if options.only_build:
            return
        run_module("installer.smoke", out / SYSTEM.PROGRAM)
        for package in SYSTEM.pack(out, Path(work)):
            print(f"Built {package} ({package.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped at: {' '.join(map(str, error.cmd[:4]))}")
