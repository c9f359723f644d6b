from pathlib import Path

from babel.messages.pofile import read_po

CATALOGUE = Path(__file__).parents[4] / "resources/locale/de.po"


def test_a_numbered_seat_or_slot_is_never_called_platz_like_a_rank():
    with CATALOGUE.open("rb") as file:
        texts = [str(message.string) for message in read_po(file)]
    numbered = [text for text in texts if "{slot}" in text or "{seat}" in text]
    assert numbered
    assert [text for text in numbered if "Platz {s" in text] == []


def test_trotzdem_is_only_ever_the_start_of_a_button():
    with CATALOGUE.open("rb") as file:
        assert [message.id for message in read_po(file) if "trotzdem" in str(message.string)] == []
