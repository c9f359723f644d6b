"""Reading workbooks back, with their stored values or as LibreOffice calculates them."""

import shutil
import subprocess

import openpyxl
import pytest


def stored_values(path):
    return openpyxl.load_workbook(path, data_only=True)


def records(sheet):
    """A listing's rows, without its totals."""
    header, *rows = sheet[sheet.auto_filter.ref]
    return [{title.value: cell.value for title, cell in zip(header, row, strict=True)} for row in rows]


def recalculated(folder):
    """Every workbook in `folder`, by its name. One call for all, since the start takes longest."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice Calc")
    bare, done = folder / "bare", folder / "done"
    bare.mkdir()
    for path in folder.glob("*.xlsx"):
        # openpyxl drops the stored values, so none can pass for a calculated one.
        openpyxl.load_workbook(path).save(bare / path.name)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", done, *bare.iterdir()]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return {path.stem: stored_values(done / path.name) for path in bare.iterdir()}


def figures(book):
    return {
        f"{sheet.title}!{cell.coordinate}": round(cell.value, 6) if isinstance(cell.value, float) else cell.value
        for sheet in book
        for row in sheet.rows
        for cell in row
        if isinstance(cell.value, int | float) or cell.data_type == "e"
    }
