"""A question between laptops, as the commands print it."""

from typing import TYPE_CHECKING

from scorekeeper.i18n import _

if TYPE_CHECKING:
    from scorekeeper.app.questions import Question


def as_text(question: "Question") -> str:
    lines = [f"{question.about}: {question.text}"]
    if question.key[1] == "counts once":
        return " ".join([*lines, *question.answers[0].lines, _("If these are two, say so in the window.")])
    for answer in question.answers:
        lines.append(f"  {answer.title}" + (" (" + _("counts for now") + ")" if answer.holds else ""))
        lines += [f"    {line}" for line in (*answer.lines, answer.totals) if line]
    return "\n".join(lines)
