"""Files beyond the limits, and mutated ones: a result or a refusal, never a traceback."""

import io
import json
import subprocess
import sys
import zipfile
from unittest.mock import Mock

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.files.memory_cap import cap_job
from scorekeeper.files.night_file import decode_night, encode_night
from scorekeeper.files.report import as_data
from scorekeeper.games.night import score
from tests.scorekeeper.files.sheets.made_up import SHEETS, read
from tests.support import NIGHTS, ROOT

TEXT_SHEETS = [path.read_bytes() for path in sorted(SHEETS.glob("*.csv"))]
WORKBOOKS = [path.read_bytes() for path in sorted(SHEETS.glob("five-*"))]
NIGHT_FILES = [path.read_bytes() for path in sorted(NIGHTS.glob("*.json"))]
PIECES = st.sampled_from(
    [
        *b'; , \n " - x 0 9 . { [ ] \x00 \xff 1e9 Summe Start 31.2.26 1.2. Anna null 99999999999999999999'.split(b" "),
        b"",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "Anna", "re", "end", "\ud800", 0.5]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["Anna", "type"]), inner),
    max_leaves=4,
)


@st.composite
def mutated(draw, originals):
    data = draw(st.sampled_from(originals))
    for _step in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(data)))
        piece = draw(PIECES | st.binary(max_size=3))
        data = data[:start] + piece + data[start + draw(st.sampled_from([0, len(piece), len(piece), 30])) :]
    return data


@st.composite
def with_another_value(draw):
    night = json.loads(draw(st.sampled_from(NIGHT_FILES)))
    holder = draw(st.sampled_from([night, night.setdefault("rules", {}), *night["entries"]]))
    holder[draw(st.sampled_from([*holder, "note"]))] = draw(VALUES)
    return json.dumps(night).encode()


def check_sheet(data):
    try:
        reading = read(data)
    except Refused as refusal:
        assert refusal.cause
    else:
        assert reading.nights or reading.questions
        for found in reading.nights:
            assert decode_night(encode_night(found.score.night)) == found.score.night


@settings(max_examples=100)
@given(mutated(TEXT_SHEETS))
def test_mutated_text_sheets(data):
    check_sheet(data)


@settings(max_examples=20)
@given(mutated(WORKBOOKS))
def test_mutated_workbooks(data):
    check_sheet(data)


@settings(max_examples=100)
@given(mutated(NIGHT_FILES) | with_another_value())
def test_mutated_night_files(data):
    try:
        scored = score(decode_night(data))
    except Refused as refusal:
        assert refusal.cause
    else:
        assert len(as_data(scored)["rows"]) == len(scored.night.entries)


def far_corners():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(data)
    return data.getvalue()


def unpacking_to(size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x01", "neither"),
        (WORKBOOKS[0][:500], "damaged"),
        (WORKBOOKS[1][:900], "damaged"),
        (b"1;" * 300, "too large"),
        (b"1;2\n" * 50_001, "too large"),
        (b'Anna;Bernd\n1;-1;"Solo\n2;-2\n3;-3\n', "row 2 is never closed"),
        (b"A B C D E\n1 1 -1 -1 0\n2 2 -2 -2\n", "row 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


def test_what_a_file_unpacks_to_is_capped():
    with pytest.raises(Refused, match="unpacks to more than 100 MB"):
        read(unpacking_to(limits.UNPACKED_BYTES + 1))


def test_long_names_and_long_nights_are_refused():
    assert "longer than 60" in read(f"Anna;{'B' * 61}\n1;-1\n3;-3", rows="hands").questions[0].text
    assert "at most 5000" in read("Anna;Bernd\n" + "1;-1\n" * limits.ENTRIES, rows="hands").questions[0].text


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_two_cells_in_far_corners_are_refused_under_a_memory_cap(tmp_path):
    file = tmp_path / "sparse.xlsx"
    file.write_bytes(far_corners())
    code = "import resource as r; r.setrlimit(r.RLIMIT_AS, (400 << 20,) * 2); from ui.cli import main; main()"
    command = [sys.executable, "-c", code, "import", file, "--db", tmp_path / "new.db"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "stray cells" in result.stderr


def test_on_windows_the_reader_joins_a_job_with_a_cap_on_memory():
    kernel = Mock(**{"CreateJobObjectW.return_value": 7, "GetCurrentProcess.return_value": 1})
    cap_job(kernel, 512 << 20)
    job, kind, limit, size = kernel.SetInformationJobObject.call_args.args
    flags, cap = int.from_bytes(limit[16:20], "little"), int.from_bytes(limit[112:120], "little")
    assert (job.value, kind, size, flags, cap) == (7, 9, 144, 0x100, 512 << 20)
    assert [handle.value for handle in kernel.AssignProcessToJobObject.call_args.args] == [7, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Name;09.01.2026;06.02.2026;Summe;Platz\nAnna;40;-26;14;1\nBernd;-3;1,5;2;3\nDora;-20;-2;-22;4",
        "Pl.;Name;1. Runde;2. Runde;Gesamt\n1.;Anna;20;11;31\n2.;Bernd;3;4;7\nName;Dora;-14;-10;-24",
    ],
)
def test_half_broken_tables_give_a_result_or_a_question(text):
    check_sheet(text.encode())
