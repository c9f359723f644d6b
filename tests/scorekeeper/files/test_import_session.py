from msgspec import structs

from scorekeeper.files.import_session import ImportSession
from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets import editing
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.files.sheets.roles import RowOrColumn

DOUBTFUL = "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n"


def session(*texts):
    tabs = [read_cells(text.encode(), "").tabs[""] for text in texts]
    named = {f"{day}.1.2026": structs.replace(tab, name=f"{day}.1.2026") for day, tab in enumerate(tabs, 1)}
    return ImportSession.of(read_sheet(Spreadsheet("sheet", named), Choices()))


def leaving_out(one, line):
    return one.edited(editing.with_role(one.sheet, one.layout, one.layout.tables, line, "ignore"))


def test_a_question_outlives_another_change_and_its_answers_keep_that_change():
    _reading, question = leaving_out(session(DOUBTFUL), RowOrColumn(4, False)).read()
    assert {answer.words: answer.totals for answer in question.answers} == {
        "One hand": {"Anna": 8, "Bernd": 8, "Clara": -8},
        "Running totals": {"Anna": 6, "Bernd": 6, "Clara": -6},
    }


def test_a_question_goes_once_its_answers_agree_or_its_tab_is_left_out():
    assert leaving_out(session(DOUBTFUL), RowOrColumn(2, True)).read()[1] is None
    assert session(DOUBTFUL).with_tab("1.1.2026", counts=False).read()[1] is None


def test_one_answer_settles_the_same_doubt_in_every_tab():
    many = session(*(DOUBTFUL.replace("6", str(high)) for high in range(5, 19)))
    question = many.read()[1]
    [running] = [answer for answer in question.answers if answer.words == "Running totals"]
    reading, question = many.answered(question, running).read()
    assert ([night.score.totals["Anna"] for night in reading.nights], question) == (list(range(5, 19)), None)
