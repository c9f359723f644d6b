import ast
import gettext
import io
import re
from string import Formatter

import pytest

from installer import catalogue
from scorekeeper.i18n import system_language
from tests.support import NIGHTS, ROOT, run

SHOWING = {"label", "button", "Chip", "Text", "Dialog", "Refused", "Incomplete", "say", "setText", "addAction"}


def test_nothing_is_left_untranslated():
    assert catalogue.untranslated() == {}


def test_the_catalogue_holds_nothing_unused():
    used = catalogue.source_texts()
    assert [one.id for one in catalogue.translations() if one.id and (one.context, one.id) not in used] == []


def test_the_compiled_catalogue_is_current():
    def texts(data):
        return {key: text for key, text in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if key}

    assert texts((catalogue.LOCALE / "de.mo").read_bytes()) == texts(catalogue.compiled())


def test_german_keeps_every_placeholder():
    def fields(text):
        return {field for _text, field, _format, _conversion in Formatter().parse(text) if field is not None}

    for message in catalogue.translations():
        if message.pluralizable:
            assert fields(message.string[0]) <= fields(message.id[1]) == fields(message.string[1])
        elif message.id:
            assert fields(message.id) == fields(message.string)


def test_no_words_reach_a_player_past_the_catalogue():
    bare = []
    for path in [*(ROOT / "ui").rglob("*.py"), *(ROOT / "scorekeeper").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in SHOWING:
                texts = [one.value for one in node.args[:1] if isinstance(one, ast.Constant)]
                bare += [(path.name, text) for text in texts if sum(letter.isalpha() for letter in str(text)) > 1]
            # Babel does not look inside f-strings.
            if isinstance(node, ast.FormattedValue) and re.search(
                r"\b(_|ngettext|plural|pgettext)\(", ast.unparse(node.value)
            ):
                bare.append((path.name, ast.unparse(node.value)))
    assert bare == []


@pytest.mark.parametrize(
    ("value", "code"),
    [("de_AT.UTF-8", "de"), ("de:en", "de"), ("fr:de", "de"), ("fr:en:de", "en"), ("fr_FR", "en"), ("C", "en")],
)
def test_the_system_decides_the_language(monkeypatch, value, code):
    monkeypatch.setenv("LANGUAGE", value)
    assert system_language() == code


def test_the_command_line_speaks_german():
    assert "Anna und Clara gewinnen je 6" in run("score", NIGHTS / "topf-four.json", "--lang", "de").stdout
