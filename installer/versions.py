"""Run the tests at both ends of what pyproject.toml allows: `python3 -m installer.versions lowest|newest`.

lowest: the oldest Python, with every dependency at its lower bound.
newest: the newest Python that PySide6 supports, with the newest of every dependency.
Python comes from conda-forge, through micromamba. Other arguments go to pytest.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from installer.contents import ROOT
from installer.start import OLDEST_PYTHON

# The last one under PySide6's Requires-Python.
NEWEST_PYTHON = (3, 15)


def at_lower_bounds(requirements: list[str]) -> list[str]:
    return [re.sub(r">=([\w.]+)(,<[\w.]+)?", r"==\1", line) for line in requirements]


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m installer.versions",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser.add_argument("end", choices=("lowest", "newest"))
    parser.add_argument("--work", type=Path, default=cache / "scorekeeper-versions", help="default: %(default)s")
    options, for_pytest = parser.parse_known_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = options.end == "lowest"
    version = "{}.{}".format(*(OLDEST_PYTHON if lowest else NEWEST_PYTHON))
    wanted = at_lower_bounds(project["dependencies"]) if lowest else project["dependencies"]

    folder = options.work.resolve() / f"{options.end}-{version}"
    python = folder / ("python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        if not shutil.which("micromamba"):
            sys.exit("Python comes from conda-forge. Install micromamba and start again.")
        create = ("micromamba", "create", "--quiet", "--yes", "--override-channels", "--channel=conda-forge")
        subprocess.run([*create, "-p", folder, f"python={version}", "pip"], check=True)
    install = ("-m", "pip", "install", "--quiet", "--upgrade", "--root-user-action=ignore")
    subprocess.run([python, *install, *wanted, *project["optional-dependencies"]["dev"]], check=True)
    print(f"Python {version} with", ", ".join(wanted), flush=True)
    return subprocess.call([python, "-m", "pytest", "-q", "-n", "auto", *for_pytest], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError:
        sys.exit("The environment could not be set up.")
