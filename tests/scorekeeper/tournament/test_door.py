import pytest

from scorekeeper.tournament.door import door_list, surname_first


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Anna Albers", "Albers, Anna"),
        ("Ute von Ahn", "Ahn, Ute von"),
        ("Hans Meyer (Bad Zwischenahn)", "Meyer, Hans (Bad Zwischenahn)"),
        ("Hans Meyer jun.", "Meyer, Hans jun."),
        *((name, name) for name in ("Meyer, Hans", "Bernd 2", "Hans (2)", "Anna & Bernd", "Anna B.", "Clara")),
    ],
)
def test_the_surname_comes_first(name, written):
    assert surname_first(name) == written


def test_the_list_goes_by_what_is_written():
    assert list(door_list(["Anna Zeller", "Zora Äbt"], by_surname=True)) == ["Zora Äbt", "Anna Zeller"]
