"""A hall of 100 tables and 400 phones against `scorekeeper serve`, on the loopback address. Linux only.

python -m tests.benchmarks.phones [ROUNDS]
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
import msgspec

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.phones.phone_standings import PhoneStandings
from scorekeeper.games import GAMES
from scorekeeper.i18n import speaking
from tests.support import ROOT, hand
from tests.tournaments import names
from tests.ui.phone.calling import LOOPBACK

TABLES, HANDS, ROUNDS = 100, 20, 5
TIMED, TIMED_AT_THE_DESK = 200, 40
LIMIT_MS, LIMIT_PAGE_KB, LIMIT_GROWTH_MB = 200, 100, 10
# Long enough for nearly every hand to reach the phones before the benchmark itself counts it.
QUIET_SECONDS = 0.15
RESULTS = ("re", "re_90", "kontra", "kontra_60")


def hall(archive, rounds=ROUNDS):
    """Drawn, with the first round begun."""
    desk = Desk.create(archive, "doppelkopf", GAMES["doppelkopf"].presets["ddv"], seed=1, rounds=rounds, minutes=90)
    desk.people.sign_up(names(4 * TABLES))
    desk.rounds.draw()
    desk.rounds.begin()
    return desk


class Phone:
    """Does what the page does: it follows its stream and, at a table, has its draft drawn anew after a change."""

    def __init__(self, session, url, name, table=0):
        self.session, self.url, self.name, self.table = session, url, name, table
        self.revision, self.at, self.first_bytes = 0, 0.0, 0
        self.moved, self.parts = asyncio.Event(), {}

    async def follow(self):
        stamp = None
        async with self.session.get(f"{self.url}/events", params={"name": self.name}) as stream:
            async for line in stream.content:
                if line.startswith(b"data:"):
                    event = msgspec.json.decode(line[5:])
                    self.first_bytes = self.first_bytes or len(line)
                    if self.table and event["stamp"] != stamp:
                        stamp = (await self.post("taps", {"sealed": "", "taps": []}))["stamp"]
                    self.revision, self.at = event["revision"], time.perf_counter()
                    self.parts |= event["parts"]
                    self.moved.set()

    async def post(self, path, body):
        async with self.session.post(f"{self.url}/{path}", json=body) as reply:
            assert reply.status == 200, await reply.text()
            return await reply.json()

    async def shows(self, revision=0, **parts):
        async with asyncio.timeout(120):
            while self.revision < revision or not parts.items() <= self.parts.items():
                self.moved.clear()
                await self.moved.wait()


class Crowd:
    """At each table one phone enters, and three have the watch code and have picked their names."""

    def __init__(self, session, watch, tables, seating):
        self.writers = [Phone(session, tables[at], four[0], at) for at, four in enumerate(seating, 1)]
        self.watchers = [Phone(session, watch, name) for four in seating for name in four[1:]]
        self.lot, self.sent = Random(1), 0

    async def enter(self, table, four):
        writer, self.sent = self.writers[table - 1], self.sent + 1
        entry = hand(*self.lot.sample(four, 2), result=self.lot.choice(RESULTS))
        body = {"revision": writer.revision, "key": str(self.sent), "entry": entry}
        revision = (await writer.post("entries", body))["revision"]
        await writer.shows(revision)

    async def last_to_show(self, desk, table):
        """When the last phone was told. Its table's four have the hand, and all have their place and the standings."""
        await asyncio.sleep(QUIET_SECONDS)
        desk.archive.look_outside()
        four, everyone = desk.rounds.seating(desk.round)[table - 1], [*self.writers, *self.watchers]
        with speaking("de"):
            counted = PhoneStandings(desk)
            places = {phone: counted.place(phone.name) for phone in everyone}
        writer, revision = self.writers[table - 1], desk.night(desk.round, table).revision
        await writer.shows(revision)
        for phone in everyone:
            own = revision if phone in self.watchers and phone.name in four else 0
            await phone.shows(own, place=places[phone], standings=writer.parts["standings"])
        return max(phone.at for phone in everyone)


@asynccontextmanager
async def crowd(watch, tables, seating):
    settings = {"connector": aiohttp.TCPConnector(limit=0), "timeout": aiohttp.ClientTimeout(), "read_bufsize": 2**20}
    async with aiohttp.ClientSession(headers={"Accept-Language": "de"}, **settings) as session:
        people = Crowd(session, watch, tables, seating)
        following = [asyncio.create_task(phone.follow()) for phone in (*people.writers, *people.watchers)]
        try:
            for phone in (*people.writers, *people.watchers):
                await phone.shows(1)
            yield people
        finally:
            for task in following:
                task.cancel()


async def page_kb(phone):
    """The page, its files, its first event and its first draft."""

    async def get(url):
        async with phone.session.get(url) as reply:
            return await reply.read()

    page = await get(phone.url)
    files = [await get(f"{phone.url}/{name}") for name in re.findall(r'(?:href|src)="/[^/]+/([^"]+)"', page.decode())]
    draft = json.dumps(await phone.post("taps", {"sealed": "", "taps": []}))
    return (len(page) + sum(map(len, files)) + phone.first_bytes + len(draft)) / 1000


def resident_mb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def counted_mb(desk):
    """What holding the counted tournament takes, in any program."""
    tracemalloc.start()
    with Archive(desk.archive.path) as archive:
        _held = Desk(archive, desk.id)
        size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / 2**20


async def play_round(desk, people, timed):
    """The last `timed` hands come one by one. Before them, all tables send as fast as they can."""
    seating, times = desk.rounds.seating(desk.round), []
    for table, writer in enumerate(people.writers, 1):
        await writer.shows(desk.stored.tables[-1][table - 1].revision)

    async def rush(table):
        for _hand in range(HANDS - timed // TABLES):
            await people.enter(table, seating[table - 1])

    await asyncio.gather(*map(rush, range(1, TABLES + 1)))
    await asyncio.sleep(1)
    for at in range(timed):
        table, start = at % TABLES + 1, time.perf_counter()
        await people.enter(table, seating[table - 1])
        times.append((await people.last_to_show(desk, table) - start) * 1000)
    desk.archive.look_outside()
    return times


async def from_the_desk(desk, people):
    times = []
    for table in range(1, TIMED_AT_THE_DESK + 1):
        desk.results.enter(desk.round, table, [30, 10, -15, -25])
        start = time.perf_counter()
        times.append((await people.last_to_show(desk, table) - start) * 1000)
    return times


def say(what, times):
    late = statistics.quantiles(times, n=20)[-1]
    print(f"{what}: median {statistics.median(times):.0f} ms, 95th percentile {late:.0f} ms (limit {LIMIT_MS})")
    return late < LIMIT_MS


async def measure(desk, links, pid):
    tables, rounds = {int(number): url for number, url in links["tables"].items()}, desk.settings.rounds
    async with crowd(links["watch"], tables, desk.rounds.seating(1)) as people:
        page, memory = await page_kb(people.writers[0]), []
        for number in range(1, rounds + 1):
            if number > 1:
                desk.rounds.begin()
            times = await play_round(desk, people, TIMED if number == rounds else 0)
            memory.append((resident_mb(pid), counted_mb(desk)))
            print(f"{people.sent} entries: {memory[-1][0]:.0f} MB, of which the counted hands {memory[-1][1]:.0f} MB")
        stored = sum(len(table.rows) for row in desk.standings.scores for table in row)
        quick = [say("a phone's request to the last phone", times)]
        quick += [say("the desk's commit to the last phone", await from_the_desk(desk, people))]
    growth = (memory[-1][0] - memory[-1][1]) - (memory[0][0] - memory[0][1])
    print(f"sent {people.sent}, stored {stored}")
    print(f"growth beside the counted hands: {growth:.1f} MB (limit {LIMIT_GROWTH_MB})")
    print(f"first page: {page:.0f} KB (limit {LIMIT_PAGE_KB})")
    return all(quick) and stored == people.sent and growth < LIMIT_GROWTH_MB and page < LIMIT_PAGE_KB


def main(rounds=ROUNDS):
    with tempfile.TemporaryDirectory() as folder, Archive(Path(folder, "cup.db")) as archive:
        os.environ["XDG_DATA_HOME"] = folder
        desk = hall(archive, int(rounds))
        command = ["serve", "--db", archive.path, "--host", LOOPBACK, "--port", "0", "--json"]
        with subprocess.Popen([sys.executable, "-m", "ui.cli", *command], cwd=ROOT, stdout=subprocess.PIPE) as server:
            try:
                return asyncio.run(measure(desk, json.loads(server.stdout.readline()), server.pid))
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
