"""The pages' templates, in `resources/phone`. Whatever they are given is escaped."""

import base64
import hashlib
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from resources import FOLDER
from scorekeeper import i18n, limits, text
from scorekeeper.app.table_wording import Wording
from scorekeeper.errors import Refused
from scorekeeper.games.sheet import duties_of, form_of
from scorekeeper.names import alphabetical
from scorekeeper.tables import table_texts
from scorekeeper.tournament import model, report, sheets

FILES = FOLDER / "phone"


def _is_light(tint: str) -> bool:
    red, green, blue = bytes.fromhex(tint[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 145


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FILES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = [i18n._, i18n.plural, i18n.pgettext, i18n.language, duties_of, form_of, table_texts, text.short_names]
    helpers += [report.points_format, report.ranking_title, report.round_in_words]
    helpers += [model.table_name, sheets.is_penalty]
    environment.globals |= {helper.__name__: helper for helper in helpers} | {"limits": limits, "Wording": Wording}
    environment.filters |= {one.__name__: one for one in (text.number, text.signed, text.listed, text.euros)}
    environment.filters |= {"ltr": text.left_to_right, "by_name": lambda names: sorted(names, key=alphabetical)}
    environment.tests |= {"light": _is_light, "refusal": lambda fault: isinstance(fault, Refused)}
    return environment


def render(name: str, **context: object) -> str:
    return _environment().get_template(name).render(context)


def refusal_page(cause: str) -> tuple[str, str]:
    """Without a code no file can be fetched, so the page has its style in it. The policy allows just that."""
    style, policy = _own_style()
    return render("refusal.html", cause=cause, style=style), policy


@cache
def _own_style() -> tuple[str, str]:
    style = (FILES / "css/base.css").read_text("utf-8")
    return style, f"style-src 'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"
