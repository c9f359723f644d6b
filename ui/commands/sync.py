import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from ui.commands.options import db_option, language_option, speak_as_chosen
from ui.commands.questions import as_text

if TYPE_CHECKING:
    from scorekeeper.app.archive import Archive


@click.command("sync")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--join", is_flag=True, help="Also take changes that have nothing in common with this database's.")
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one JSON line.")
@db_option
@language_option
def command(folder: Path | None, join: bool, as_json: bool, db: Path | None) -> None:
    """Bring back what the second copy has, then exchange changes with FOLDER, or with the shared folder that is set."""
    from scorekeeper.app import laptops, questions, safety
    from scorekeeper.app.open_with_recovery import locate

    archive, repairs = safety.open_repaired(db or locate(None))
    with archive:
        speak_as_chosen(archive)
        for repair in repairs:
            click.echo(repair, err=True)
        told = set(questions.open_keys(archive))
        back = _bring_back(archive, join)
        folder = folder or (laptops.shared_folder(archive) if archive.is_sharing() else None)
        try:
            done = laptops.exchange(archive, folder, join) if folder else laptops.Exchange()
        except laptops.Unrelated as refusal:
            raise Refused(refusal.cause + " " + _("If it is yours, add --join."), file=folder) from None
        for remark in filter(None, (*done.remarks, archive.safety_remark())):
            click.echo(remark, err=True)
        for question in questions.open_questions(archive):
            if not (question.is_notice and question.key in told):
                click.echo(as_text(question), err=as_json)
        counts = {"received": back + done.received, "sent": done.sent, "questions": archive.question_count()}
    click.echo(json.dumps(counts) if as_json else _summary(counts))


def _bring_back(archive: "Archive", join: bool) -> int:
    from scorekeeper.app import safety
    from scorekeeper.app.open_with_recovery import lacking

    lost = lacking(archive)
    if lost.unrelated and not join:
        text = _(
            "The second copy has changes of another database that was in this place. If they are yours, add --join."
        )
        click.echo(text, err=True)
    for remark in lost.remarks:
        click.echo(_("Second copy: {trouble}").format(trouble=remark), err=True)
    return safety.bring_back(archive, lost.own + (lost.unrelated if join else []))[0]


def _summary(counts: dict[str, int]) -> str:
    lines = [_("Changes received: {received}. Sent: {sent}.").format(**counts)]
    if counts["questions"]:
        text = plural(
            "{count} question is open. Answer it in the window.",
            "{count} questions are open. Answer them in the window.",
            counts["questions"],
        )
        lines.append(text)
    return " ".join(lines)
