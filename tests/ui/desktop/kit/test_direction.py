"""A name written from right to left stands where any other name would."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QTextLayout
from PySide6.QtWidgets import QMenu

from scorekeeper.files.report import as_data
from tests.support import hand, scored
from ui.desktop.kit.basics import add_item, button, label
from ui.desktop.kit.painting import Painter
from ui.desktop.paper.ink import BODY

PARTS = ["דוד", "سارة", "−12", "won"]
SENTENCE = "{}, {} {} {}".format(*PARTS)


def from_the_left(shown):
    layout = QTextLayout(shown)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return sorted(PARTS, key=lambda part: line.cursorToX(shown.index(part) + 1)[0])


def test_labels_buttons_and_menus_keep_the_order(qapp):
    assert from_the_left(SENTENCE) != PARTS
    later, menu = label(), QMenu()
    later.setText(SENTENCE)
    for made in (label(SENTENCE), later, button(SENTENCE, print), add_item(menu, SENTENCE, print)):
        assert from_the_left(made.text()) == PARTS


@pytest.mark.parametrize(
    "draw",
    [
        lambda painter, words: painter.text(QRectF(0, 0, 600, 60), words, 30, QColor("black")),
        lambda painter, words: BODY.draw(painter, 0, 30, words),
    ],
    ids=["screen", "paper"],
)
def test_what_follows_a_painted_name_does_not_move_it(qapp, draw):
    def left_edge(words):
        image = QImage(600, 60, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with Painter(image) as painter:
            draw(painter, words)
        return image.copy(0, 0, 25, 60)

    assert left_edge(SENTENCE) == left_edge(PARTS[0]) != left_edge("")


def test_data_has_no_marks():
    night = scored(hand("דוד", "سارة"), players=["דוד", "سارة", "Anna", "Bernd"])
    assert "דוד" in as_data(night)["rows"][0]["explanation"]
    assert "u200e" not in ascii(as_data(night))
