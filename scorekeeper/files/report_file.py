"""A report as a web page or as the text for a chat. The target's ending decides which."""

from pathlib import Path

from scorekeeper.files.disk import replacing
from scorekeeper.report.model import Report
from scorekeeper.report.text import chat_text

PAGE_ENDINGS = (".html", ".htm")
TEXT_ENDING = ".txt"


def write_report(report: Report, path: Path, *, money: bool = False) -> None:
    if path.suffix.lower() == TEXT_ENDING:
        text = chat_text(report, money=money) + "\n"
    else:
        from scorekeeper.report.web import web_page

        text = web_page(report, money=money)
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8")
