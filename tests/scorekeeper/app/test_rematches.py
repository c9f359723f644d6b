from scorekeeper.app.rematches import begin_rematch
from scorekeeper.app.table import Table
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import score
from tests.support import FOUR, scored


def played(archive, stored, **points):
    night = score(stored.night).with_entry(Manual(points=points)).with_entry(End())
    return archive.store.nights.save(stored, night, lambda: "Play")


def row_of_games(archive, *results, game="domino", players=FOUR[:2], **rules):
    """The finished games, and a rematch that has just begun."""
    games = [archive.begin_night(scored(game=game, players=players, **rules))]
    for points in results:
        games[-1] = played(archive, games[-1], **points)
        games.append(begin_rematch(archive, games[-1]))
    return games


def test_the_tally_runs_from_the_second_game_and_a_draw_is_nobodys_win(archive):
    games = row_of_games(archive, {"Bernd": 9}, {"Anna": 3, "Bernd": 3}, {"Bernd": 1})
    tables = [Table(archive, stored) for stored in games]
    assert [table.tally() for table in tables[:3]] == [
        "",
        "Wins after 2 games: Bernd 1 · Anna 0",
        "Wins after 3 games: Bernd 2 · Anna 0",
    ]
    assert [face.footer for face in tables[0].board().faces] == ["100 to go", "91 to go"]
    assert [face.footer for face in tables[3].board().faces] == ["100 to go", "100 to go · 2 wins"]
    assert tables[3].board().subline.startswith("Game 4 · Round 1")


def test_a_rematch_is_read_with_the_game_before_it(archive):
    games = row_of_games(archive, {"Anna": 9}, {"Bernd": 3})
    assert [archive.night(one.id).rematch_of for one in games] == [None, games[0].id, games[1].id]
    assert archive.night(games[2].id) == games[2]


def test_a_deleted_game_drops_out_and_a_new_night_starts_afresh(archive):
    games = row_of_games(archive, {"Anna": 9}, {"Bernd": 3})
    archive.delete_nights([games[1].id])
    assert Table(archive, games[2]).now.series.won == {"Anna": 1}
    assert Table(archive, row_of_games(archive)[0]).now.series.games == 0


def test_the_lowest_total_wins_a_penalty_game(archive):
    games = row_of_games(archive, {"Anna": 9}, preset="mexican_train")
    assert Table(archive, games[1]).now.series.won == {"Bernd": 1}


def test_bambuti_has_the_tally_too(archive):
    first, second = (Table(archive, stored).board() for stored in row_of_games(archive, {"Anna": 9}, game="bambuti"))
    assert [face.place for face in (*first.faces, *second.faces)] == ["", "", "1 win", ""]


def test_a_rematch_seats_those_who_were_there_at_the_end_if_they_are_enough(archive):
    leave, join = {"type": "leave", "player": "Anna"}, {"type": "join", "player": "Emil", "after": "Bernd"}
    domino = archive.begin_night(scored(leave, join, {"type": "end"}, game="domino"))
    assert begin_rematch(archive, domino).night.players == ("Bernd", "Emil", "Clara", "Dora")
    three_left = archive.begin_night(scored(leave, {"type": "end"}))
    assert begin_rematch(archive, three_left).night.players == tuple(FOUR)
