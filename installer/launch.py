"""The bundle's entry point."""

import os
import sys

from ui.cli import main

# Workbooks are read in a child process, which a frozen program has to recognise.
if sys.platform != "linux":
    import multiprocessing

    multiprocessing.freeze_support()

if sys.platform == "linux":
    # The loader has read its path by now. A PDF viewer or spreadsheet opened from here must not get our libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ.pop("QT_PLUGIN_PATH", None)

if sys.argv[1:2] == ["--import-modules"]:
    # For the build: a module that loads late must not be found broken by a player.
    for module in sys.argv[2:]:
        __import__(module)
    from scorekeeper.licences import parts

    if "GNU LESSER GENERAL PUBLIC LICENSE" not in parts()[0].text:
        sys.exit("The bundle lacks Qt's licence.")
else:
    main()
