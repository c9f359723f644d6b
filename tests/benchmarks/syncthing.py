"""Two laptops whose shared folders real Syncthing carries: python -m tests.benchmarks.syncthing

Both instances listen and call on the loopback address only. Discovery, relays, NAT traversal and all reporting are off.
"""

import os
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from scorekeeper.app import laptops
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.errors import Refused
from tests.scorekeeper.laptops.club import shown
from tests.scorekeeper.laptops.random_edits import Edits, NothingToDo

ROUNDS, EDITS_A_ROUND, WAIT_SECONDS = 30, 5, 90
CONFIG = """<configuration version="36">
<folder id="club" path="{folder}" type="sendreceive" rescanIntervalS="2" fsWatcherEnabled="true" fsWatcherDelayS="1">
  <device id="{own}"/><device id="{other}"/>
</folder>
<device id="{own}" name="own"><address>tcp://127.0.0.1:{port}</address></device>
<device id="{other}" name="other"><address>tcp://127.0.0.1:{other_port}</address></device>
<gui enabled="false"><address>127.0.0.1:0</address></gui>
<options>
  <listenAddress>tcp://127.0.0.1:{port}</listenAddress>
  <globalAnnounceEnabled>false</globalAnnounceEnabled><localAnnounceEnabled>false</localAnnounceEnabled>
  <relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled><stunKeepaliveStartS>0</stunKeepaliveStartS>
  <urAccepted>-1</urAccepted><crashReportingEnabled>false</crashReportingEnabled>
  <autoUpgradeIntervalH>0</autoUpgradeIntervalH><startBrowser>false</startBrowser>
  <reconnectionIntervalS>5</reconnectionIntervalS>
</options>
</configuration>"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def start_syncthing(homes, stack):
    generate = ["syncthing", "generate", "--no-default-folder", "--skip-port-probing", "--home"]
    said = [
        subprocess.check_output([*generate, home / "syncthing"], text=True, stderr=subprocess.STDOUT) for home in homes
    ]
    ids, ports = [re.search(r"Device ID: (\S+)", text)[1] for text in said], [free_port(), free_port()]
    for at, home in enumerate(homes):
        (home / "shared" / ".stfolder").mkdir(parents=True)
        places = {"folder": home / "shared", "port": ports[at], "other_port": ports[1 - at]}
        (home / "syncthing" / "config.xml").write_text(CONFIG.format(own=ids[at], other=ids[1 - at], **places))
        command = ["syncthing", "serve", "--no-browser", "--no-restart", "--no-upgrade", "--home", home / "syncthing"]
        log = stack.enter_context((home / "syncthing.log").open("w"))
        process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
        stack.callback(process.terminate)


def main(scratch):
    homes, random, done, remarks = [scratch / "a", scratch / "b"], Random(1), Counter(), set()
    with ExitStack() as stack:
        start_syncthing(homes, stack)
        archives = [stack.enter_context(open_guarded(home / "scorekeeper.db")) for home in homes]
        # As in the window: one growing file for each run of the program.
        sharing = [laptops.Sharing(one.path, home / "shared") for one, home in zip(archives, homes, strict=True)]
        for archive, own in zip(archives, sharing, strict=True):
            laptops.share_through(archive, own.path)

        def exchange():
            for archive, own in zip(archives, sharing, strict=True):
                result = own.exchange(laptops.state_of(archive), join=True)
                done.update(received=result.received, sent=result.sent)
                remarks.update(result.remarks)
                archive.look_outside()

        edits = Edits(random, scratch)
        for _round in range(ROUNDS):
            for edits.on in archives * EDITS_A_ROUND:
                with suppress(Refused, NothingToDo):
                    getattr(edits, random.choice(Edits.ADDING + Edits.CHANGING + Edits.STEPS))()
            exchange()
            time.sleep(1)
        began = time.monotonic()
        while len({tuple(laptops.state_of(one)) for one in archives}) > 1 and time.monotonic() - began < WAIT_SECONDS:
            time.sleep(0.5)
            exchange()
        waited, level = time.monotonic() - began, shown(archives[0]) == shown(archives[1])
        conflicts = [path.name for path in scratch.rglob("*sync-conflict*")]
        print(f"{archives[0].store.log.count()} changes, {dict(done)}, {archives[0].question_count()} questions")
        print(f"level {waited:.0f} s after the last edit: {level}")
        print(f"conflict files: {len(conflicts)}; remarks: {sorted(remarks)}")
    print(
        *(
            line
            for line in (homes[0] / "syncthing.log").read_text().splitlines()
            if "listener" in line or "stablished" in line
        ),
        sep="\n",
    )
    return not level or bool(conflicts)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        sys.exit(main(Path(folder)))
