"""The phones' codes, and a receipt for each thing a phone has booked. None of it is undone.

Both belong to a night or a whole tournament, and to a table's number in it. The watch code has number 0.
"""

import zlib
from collections.abc import Mapping

from scorekeeper.store.database import Database


class Phones:
    def __init__(self, database: Database) -> None:
        self._database = database

    def codes(self, night_id: int) -> dict[int, str]:
        sql = "SELECT number, code FROM codes WHERE night_id = ? ORDER BY number"
        return dict(self._database.rows(sql, [night_id]))

    def set_codes(self, night_id: int, codes: Mapping[int, str]) -> None:
        with self._database.writing():
            rows = [(night_id, number, code) for number, code in codes.items()]
            self._database.conn.executemany("INSERT OR REPLACE INTO codes VALUES (?, ?, ?)", rows)

    def answer(self, night_id: int, number: int, key: bytes) -> bytes | None:
        sql = "SELECT answer FROM receipts WHERE night_id = ? AND number = ? AND key = ?"
        rows = self._database.rows(sql, [night_id, number, key])
        return zlib.decompress(rows[0][0]) if rows else None

    def keep_answer(self, night_id: int, number: int, key: bytes, answer: bytes) -> None:
        with self._database.writing():
            sql = "INSERT INTO receipts (night_id, number, key, answer) VALUES (?, ?, ?, ?)"
            self._database.utils.execute(sql, [night_id, number, key, zlib.compress(answer)])

    def forget(self, night_id: int) -> None:
        with self._database.writing():
            for table in ("codes", "receipts"):
                self._database.utils.table(table).delete_where("night_id = ?", [night_id])
