"""The manual's picture of the phones: `python -m tests.ui.phone.screenshots`."""

import base64
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.app.archive import Archive
from tests.support import ROOT, first, sample
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.phone.browsing import Phone, chromium
from tests.ui.phone.calling import server_for

_CHOSEN = {
    "topf-four": (9, [("player", "Anna"), ("player", "Dora"), ("band", "re_90")]),
    "bambuti": (12, [("colour", "c"), ("value", "5")]),
    "domino-draw": (5, [("player", "Bernd"), ("pad", "7"), ("pad", "→"), ("tile", "6-4")]),
}


def pictures(archive, browser):
    for name, (count, choices) in _CHOSEN.items():
        with server_for(archive, archive.begin_night(first(sample(name), count)).id) as server:
            phone = Phone(browser, server.links().tables[1], locale="de-DE", device_scale_factor=2)
            for choice in choices:
                phone.choose(*choice)
            phone.page.wait_for_timeout(300)
            yield phone.page.screenshot()
    desk = desk_of(archive, names(36), minutes=100)
    desk.rounds.draw()
    desk.rounds.begin()
    enter_sheets(desk, out=2)
    with server_for(archive, desk.id) as server:
        phone = Phone(browser, server.links().watch, locale="de-DE", color_scheme="dark", device_scale_factor=2)
        phone.at("#name").select_option(desk.standings.ranking[3].name)
        phone.says("Platz 4")
        yield phone.page.screenshot()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Archive(Path(folder, "night.db")) as archive, chromium() as browser:
        os.environ["XDG_DATA_HOME"] = folder
        image = '<img width="360" style="border-radius: 16px" src="data:image/png;base64,{}">'
        images = [image.format(base64.b64encode(one).decode()) for one in pictures(archive, browser)]
        page = browser.new_page(viewport={"width": 1540, "height": 680})
        page.set_content('<body style="display: flex; gap: 20px; margin: 20px; background: #d0c9bb">' + "".join(images))
        page.screenshot(path=ROOT / "docs" / "screenshots" / "phones.png")
