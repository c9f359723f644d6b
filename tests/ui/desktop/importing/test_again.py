from tests.scorekeeper.laptops.club import nights, take
from tests.ui.desktop.driving import answer, click

SHEET = "Datum,Anna,Bernd,Clara,Dora\n" + "".join(
    f"{day}.1.2026,{day},{day},-{day},-{day}\n{day}.1.2026,3,-1,-1,-1\n" for day in (2, 9, 16)
)


def test_one_answer_can_settle_all_nights_that_changed_in_the_sheet(context, previewed, tmp_path):
    (tmp_path / "first.csv").write_text(SHEET.replace("Anna", "Ana"))
    take(context.archive, tmp_path / "first.csv")
    context.archive.rename_player("Ana", "Anna")
    dialog, seen = previewed(SHEET.replace("Anna", "Ana").replace("3,-1,-1,-1", "6,-2,-2,-2")), []
    assert dialog.outcome.notes == ["Different from what is stored: 2026-01-02, 2026-01-09 and 2026-01-16"]

    def take_all(question):
        seen.append(question.for_all.text())
        question.for_all.setChecked(True)
        click(question.choose["file"])

    answer(take_all)
    click(dialog.confirm)
    assert seen == ["The same for 2 more nights"]
    assert [one.night.entries[1].points["Anna"] for one in nights(context.archive)] == [6, 6, 6]
