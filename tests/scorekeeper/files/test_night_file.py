import json
import uuid

import pytest

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.files.night_file import decode_night, read_night, write_night
from tests.support import FOUR, NIGHTS, hand, run, sample

GOOD = {"format": 1, "game": "doppelkopf", "players": FOUR, "entries": [hand("Anna", "Clara")]}


@pytest.mark.parametrize("name", sorted(path.stem for path in NIGHTS.glob("*.json")))
def test_saved_and_imported_into_an_empty_database_a_night_is_the_same(store, tmp_path, name):
    night = sample(name).night
    write_night(night, tmp_path / "saved.json", str(uuid.uuid4()), "Winter")
    run("import", tmp_path / "saved.json", "--db", store.path)
    assert "already stored" in run("import", NIGHTS / f"{name}.json", "--db", store.path).stdout
    assert [stored.night for stored in store.nights.of_season(None)] == [night]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_windows_line_ends_do_not_matter(encoding):
    text = (NIGHTS / "topf-four.json").read_text(encoding="utf-8")
    assert decode_night(text.replace("\n", "\r\n").encode(encoding)) == sample("topf-four").night


def changed(**fields):
    return json.dumps(GOOD | fields).encode()


REFUSALS = {
    "newer version": changed(format=3, future=True),
    "“skat” is unknown": changed(game="skat"),
    "“remarks” is unknown": changed(remarks=""),
    "“date” must be a date": changed(date="9.1.2026"),
    "“Anna” is there twice": changed(players=["Anna", *FOUR]),
    "longer than 60": changed(players=["A" * 61, *FOUR]),
    "“nope” is unknown": changed(rules={"preset": "nope"}),
    "entry 2: “Zora” is not a player": changed(entries=[hand("Anna", "Dora"), hand("Anna", "Zora")]),
    "entry 1: “points” can be at most": changed(entries=[{"type": "manual", "points": {"Anna": 10**7}}]),
    "at most 5000 entries": changed(entries=[{"type": "end"}] * (limits.ENTRIES + 1)),
    "“entries” is there twice": changed()[:-1] + b', "entries": []}',
    "breaks off in line 2": b'{"format": 1,\n"game": ',
    "not a night file": b"[" * 100_000,
    "not UTF-8": '{"title": "Bärbel"}'.encode("cp1252"),
    "is empty": b" \n",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, cause):
    file = tmp_path / "night.json"
    file.write_bytes(REFUSALS[cause])
    with pytest.raises(Refused, match=cause) as refusal:
        read_night(file)
    assert str(refusal.value).startswith(str(file))


def test_a_file_beyond_the_limit_is_refused(tmp_path):
    with (tmp_path / "night.json").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Refused, match="larger than 20 MB"):
        read_night(tmp_path / "night.json")
