import json
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import web

from scorekeeper.app.phones.served import PhoneChange
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games.entries import Manual
from tests.support import NIGHTS, first, hand, run, sample
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.phone.calling import LOOPBACK, call, next_event, opened, post, server_for, state, until
from ui.phone import guard

HAND, OTHER, END = hand("Anna", "Bernd"), hand("Anna", "Clara"), {"type": "end"}


def entries(archive, night):
    return archive.night(night.id).night.entries


@pytest.mark.parametrize("name", ["topf-five", "bambuti", "domino-draw"])
def test_a_posted_night_is_what_score_prints(archive, serve, name):
    path = NIGHTS / f"{name}.json"
    links = serve(archive.begin_night(first(sample(name), 0)).id).links()
    for at, entry in enumerate(json.loads(path.read_text("utf-8"))["entries"]):
        reply = post(links.tables[1], entry, str(at))
        assert reply.status == 200, reply.data
    assert reply.data == state(links.watch) == state(links.tables[1])
    assert reply.data == json.loads(run("score", path, "--json").stdout) | {"revision": reply.data["revision"]}


def test_of_many_phones_at_once_one_books_and_the_others_see_it(archive, night, table):
    revision, together = state(table)["revision"], threading.Barrier(6)

    def send(key):
        together.wait()
        return post(table, HAND, key, revision)

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(send, "abcdef"))
    assert sorted(reply.status for reply in replies) == [200, *[409] * 5]
    assert [len(reply.data["rows"]) for reply in replies] == [1] * 6
    assert len(entries(archive, night)) == 1


def test_a_key_gives_the_same_answer_after_other_entries_and_a_restart(archive, night, serve):
    with server_for(archive, night.id) as server:
        links = server.links()
        revision = state(links.watch)["revision"]
        answer = post(links.tables[1], HAND, "✓ any text", revision)
        post(links.tables[1], OTHER, "next")
    assert serve(night.id, port=None).links() == links
    again = post(links.tables[1], HAND, "✓ any text", revision)
    assert (again.status, again.body, len(entries(archive, night))) == (200, answer.body, 2)


def test_a_refused_key_can_be_used_again(table):
    assert post(table, hand("Anna", "Nobody"), "k").status == 400
    assert post(table, HAND, "k").status == 200


def test_without_a_valid_code_there_is_nothing(server, table):
    root = table.rpartition("/")[0]
    assert re.fullmatch(r"[\w-]{22}", table.rpartition("/")[2])
    for url in (
        root + "/",
        root + "/state",
        table[:-1],
        table + "x/state",
        table + "/",
        table + "/more",
        root + "/%C3%A4",
    ):
        assert (call(url).status, call(url + "/entries", {}).status) == (404, 404), url
        assert b"Anna" not in call(url, Accept="text/html").body


def test_a_valid_code_with_a_wrong_request_is_not_called_invalid(table):
    for reply in (call(table + "/entries"), call(table + "/state/"), call(table + "/state", {})):
        assert (reply.status, "no such request" in reply.data["error"]) == (404, True)


def test_a_program_gets_json_whatever_it_accepts_and_may_send_a_byte_order_mark(table):
    body = json.dumps({"revision": state(table)["revision"], "key": "k", "entry": HAND})
    assert "not JSON" in call(table + "/entries", b"{", Accept="text/html, */*").data["error"]
    assert call(table + "/entries", body.encode("utf-8-sig")).status == 200


def test_the_watch_code_cannot_write(archive, night, server):
    assert post(server.links().watch, HAND, "k").status == 403
    assert entries(archive, night) == ()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"revision": 1', 400, "not JSON"),
        (b'"\xff"', 400, "not JSON"),
        (b'{"key": "\\ud800"}', 400, "not JSON"),
        (b"[" * 60_000, 400, "not JSON"),
        (b'{"key": "a", "key": "b"}', 400, "“key” is there twice"),
        ([], 400, "an object"),
        ({"key": "k", "entry": HAND}, 400, "“revision” is missing"),
        ({"revision": True, "key": "k", "entry": HAND}, 400, "“revision” must be a whole number"),
        ({"revision": 1, "key": 7, "entry": HAND}, 400, "“key” must be a text"),
        ({"revision": 1, "key": "k", "entry": "hand"}, 400, "“entry” must be an object"),
        (b" " * (guard.BODY_BYTES + 1), 413, "64 KB"),
        (iter([b" " * 40_000] * 2), 413, "64 KB"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, int | str) else "",
)
def test_a_malformed_request_is_refused_with_its_cause(archive, night, table, body, status, cause):
    reply = call(table + "/entries", body)
    assert (reply.status, cause in reply.data["error"]) == (status, True), reply
    assert entries(archive, night) == ()


def test_an_announced_giant_is_refused_before_it_is_sent(table):
    assert call(table + "/entries", b"", Content_Length=str(10**10)).status == 413


def test_a_body_that_never_ends_is_given_up(table, monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.05)
    assert call(table + "/entries", b"{", Content_Length="50").status == 408


def test_an_impossible_entry_is_refused_in_the_phones_language(table):
    body = {"revision": state(table)["revision"], "key": "k", "entry": hand("Anna", "Zoe")}
    german = call(table + "/entries", body, Accept_Language="fr, de-AT;q=0.8, en;q=0.5").data["error"]
    english = call(table + "/entries", body).data["error"]
    assert "„Zoe“" in german
    assert "“Zoe”" in english


def test_requests_and_connections_have_limits(table, monkeypatch):
    monkeypatch.setattr(guard, "CONNECTIONS", 1)
    with opened(table + "/events"):
        assert call(table + "/state").status == 503
    monkeypatch.undo()
    allowance = guard.Allowance()
    assert abs(sum(allowance.take("a", 0) for _request in range(3000)) - guard.BURST) <= 1
    assert allowance.take("b", 0)
    assert allowance.take("a", 0.1)
    monkeypatch.setattr(guard, "BURST", 0)
    assert call(table + "/state").status == 429


def test_every_answer_has_the_headers(table):
    for url in (table, table + "/state", table + "x"):
        headers = call(url).headers
        assert headers["Referrer-Policy"] == "no-referrer"
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_a_renewed_code_cuts_the_old_one_off(server, table):
    watch = server.links().watch
    with opened(table + "/events") as stream:
        next_event(stream)
        assert [phone.table for phone in server.phones] == [1]
        server.renew(1)
        assert next_event(stream) is None
    assert [call(url + "/state").status for url in (table, server.links().tables[1], watch)] == [404, 200, 200]
    server.renew()
    assert call(watch + "/state").status == 404
    until(lambda: not server.phones)


def test_a_finished_night_is_watched_until_the_server_stops(archive, night, serve):
    with server_for(archive, night.id) as server:
        table = server.links().tables[1]
        assert post(table, END, "end").status == post(table, END, "end").status == 200
        assert (post(table, HAND, "late").status, state(table)["finished"]) == (400, True)
    serve(night.id, port=None)
    assert call(table + "/state").status == 404


def test_a_deleted_night_is_not_served(archive, night, table):
    archive.delete_nights([night.id])
    assert call(table + "/state").status == 404
    archive.delete_nights([night.id], deleted=False)
    assert post(table, HAND, "k").status == 200


def test_window_and_phones_hear_of_each_other(archive, night, serve):
    heard = []
    url = serve(night.id, listener=heard.append).links().tables[1]
    with opened(url + "/events") as stream:
        before = next_event(stream)["revision"]
        grown = night.counted().with_entry(Manual(points={"Anna": 1}))
        stored = archive.apply(night, grown, lambda: "")
        assert next_event(stream)["revision"] == stored.revision != before
    assert post(url, HAND, "k", before).status == 409
    post(url, HAND, "k")
    [arrival] = [one for one in heard if isinstance(one, PhoneChange)]
    assert (arrival.table, arrival.night_id, arrival.words["de"][:8]) == (1, night.id, "Spiel 1:")


def test_the_marks_of_phones_follow_corrections_and_undo(archive, night, table):
    post(table, HAND, "a")
    archive.apply(
        stored := archive.night(night.id), stored.counted().with_entry(Manual(points={"Anna": 1})), lambda: ""
    )
    post(table, OTHER, "b")
    desk = Table(archive, archive.night(night.id))
    assert desk.stored.by_phone == {0, 2}
    desk.apply(change := desk.deletion(1), change.proposal.recomputed)
    assert desk.stored.by_phone == archive.night(night.id).by_phone == {0, 1}
    marks = []
    for step in (desk.undo, desk.undo, desk.redo):
        step()
        marks.append(desk.stored.by_phone)
    assert marks == [{0, 2}, {0}, {0, 2}]


def test_a_tables_code_follows_the_rounds_and_touches_no_other(archive, serve):
    desk = desk_of(archive, names(8))
    links = serve(desk.id).links()
    assert (list(links.tables), post(links.tables[2], END, "early", 0).status) == ([1, 2], 400)
    for number in (1, 2):
        desk.rounds.draw()
        desk.rounds.begin()
        one, two = desk.rounds.seating(number)
        assert post(links.tables[2], hand(*one[:2]), f"{number}").status == 400
        assert post(links.tables[2], hand(*two[:2]), f"{number}").status == 200
        archive.look_outside()
        assert [len(desk.table(number, table).rows) for table in (1, 2)] == [0, 1]
        assert state(links.watch)["totals"] == desk.standings.totals
        enter_sheets(desk)
    desk.room.hide_standings()
    hidden = state(links.watch)
    assert (hidden["totals"], hidden["ranks"], hidden["rounds"][0][0]["totals"]) == ({}, {}, {})


def test_a_port_in_use_is_refused_if_asked_for_and_left_if_only_stored(archive, night, serve):
    with server_for(archive, night.id) as server:
        port = server.port
    with socket.create_server((LOOPBACK, port)):
        with pytest.raises(Refused, match=f"Port {port} is in use"):
            serve(night.id, port=port)
        moved = serve(night.id, port=None)
    assert (moved.moved, moved.port != port) == (True, True)


def test_a_listening_socket_that_was_closed_is_opened_again(night, serve, monkeypatch):
    sites, site = [], web.SockSite
    monkeypatch.setattr(web, "SockSite", lambda *given, **more: sites.append(site(*given, **more)) or sites[-1])
    url = serve(night.id).links().tables[1]
    listener = sites[0]._server
    listener.get_loop().call_soon_threadsafe(listener.close)
    until(lambda: len(sites) == 2)
    assert post(url, HAND, "k").status == 200


def test_printed_codes_are_warned_of_once_the_address_is_another(archive, night, serve):
    with server_for(archive, night.id) as server:
        server.note_printed("192.168.178.20")
    server = serve(night.id, port=None)
    assert "printed for the address 192.168.178.20" in server.misprint()
    server.note_printed(LOOPBACK)
    assert server.misprint() == ""
