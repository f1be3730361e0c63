import msgspec
import pytest

from onematch import InputError, build
from onematch.games import GAMES, Match, Programme, new_game, play_match
from onematch.games.catalogue import game_type, start, unplayable
from onematch.games.match import places_by, points_for, tie_that_matters
from tests.games.tables import DECK, claim, win

ROWS = [
    ("tower", "booklet scorepad jedisjeux", [9, 20, 4], [9, 25, 4]),
    ("well", "booklet scorepad", [0, 1, 2], [10, 0, -20]),
    ("well", "jedisjeux", [0, 3, 7], [10, -3, -12]),
    ("well", "jedisjeux", [0, 3], [10, -3]),
    ("potato", "booklet scorepad", [0, 2, 3], [0, -10, -15]),
    ("potato", "jedisjeux", [0, 4, 6], [0, -4, -6]),
    ("catch", "booklet jedisjeux", [9, 20, 4], [9, 20, 4]),
    ("catch", "scorepad", [9, 20, 4], [10, 20, 0]),
    ("gift", "booklet", [9, 20, 4], [10, 0, 20]),
    ("gift", "scorepad", [9, 20, 4], [-9, -20, -4]),
    ("gift", "jedisjeux", [10, 11, 12, 18], [-10, -12, -15, -19]),
    ("stacking", "booklet scorepad jedisjeux", [0, 9, 12], [0, -9, -12]),
    ("photo", "booklet scorepad jedisjeux", [11, 7], [11, 7]),
    ("inquiry", "booklet scorepad jedisjeux", [5, -1, 9], [5, -1, 9]),
    ("memory", "booklet scorepad jedisjeux", [15, 5], [15, 5]),
    ("poker", "booklet scorepad jedisjeux", [4, 0, 4, 3], [13, 0, 13, 3]),
    ("collection", "booklet scorepad jedisjeux", [30, 27], [35, 27]),
    ("horizon", "booklet scorepad jedisjeux", [18, 25], [18, 25]),
    ("triplet", "booklet scorepad jedisjeux", [24, 27], [24, 27]),
    ("tower", "wins", [9, 20, 4], [0, 1, 0]),
    ("poker", "wins", [4, 0, 4], [1, 0, 1]),
]


def places(game, tally):
    return places_by([-n if game_type(game).fewest_wins else n for n in tally])


@pytest.mark.parametrize(("game", "tables", "tally", "points"), ROWS)
def test_every_row_of_the_points_tables(game, tables, tally, points):
    for table in tables.split():
        assert points_for(game, tally, places(game, tally), table) == points


@pytest.mark.parametrize(
    ("game", "scoring", "tally", "place"),
    [
        ("tower", "booklet", [9, 9, 4], 0),
        ("tower", "booklet", [9, 4, 4], 1),
        ("tower", "booklet", [9, 5, 5, 4], None),
        ("catch", "scorepad", [9, 5, 5, 4], 1),
        ("poker", "booklet", [4, 4, 0], None),
    ],
)
def test_a_tie_is_played_off_only_where_it_changes_something(game, scoring, tally, place):
    assert tie_that_matters(game, tally, places(game, tally), scoring) == place


def play(match, deck, players, winners):
    fixture = match.next_fixture(deck, players)
    game = start(deck, fixture.setup)
    for seat in winners:
        win(game, seat)
    match.record(fixture, game)
    return fixture


def test_two_tied_players_fight_a_duel():
    match, deck = Match(Programme(scoring="booklet")), build(8, cards=7).deck
    play(match, deck, [10, 11, 12], [0, 2, 0, 2])
    duel = play(match, deck, [10, 11, 12], [1])
    assert (duel.setup.game, duel.players) == ("duel", [10, 12])
    assert (match.totals(), match.winners()) == ({10: 2, 11: 0, 12: 7}, [12])
    assert match.next_fixture(deck, [10, 11, 12]) is None


def test_three_tied_players_are_ranked_by_one_round_of_hot_potato():
    match, deck = Match(Programme()), build(8, cards=6).deck
    play(match, deck, range(3), [0, 1, 2])
    fixture = match.next_fixture(deck, range(3))
    game = start(deck, fixture.setup)
    for seat in (2, 0):
        claim(game, seat, game.stacks[seat].top, game.stacks[1].top)
    match.record(fixture, game)
    assert match.results[0].places == [[2], [0], [1]]


def test_with_points_the_tower_comes_first_and_the_loser_chooses_and_starts_the_poker():
    match = Match(Programme(("well", "poker", "tower"), scoring="booklet"))
    assert play(match, DECK, range(2), [0] * 55).setup.game == "tower"
    assert match.chooser == 1
    with pytest.raises(InputError, match="well, poker, tower"):
        match.choose("gift")
    match.choose("poker")
    assert start(DECK, match.next_fixture(DECK, range(2)).setup).turn == 1


def test_a_drawn_match_is_decided_by_a_duel():
    match, deck = Match(Programme(order="repeat", length=2)), build(8, cards=3).deck
    for winner in (0, 1, 1):
        play(match, deck, range(2), [winner])
    assert (match.totals(), match.winners()) == ({0: 1, 1: 1}, [1])


def series(**programme):
    match = Match(Programme(**programme), seed=3)
    list(play_match(match, build(4).deck, ["sharp", "child"]))
    return match


def test_each_order():
    games = ("tower", "well", "potato", "catch", "gift")
    played = {
        order: tuple(r.game for r in series(games=games, order=order).results)
        for order in ("listed", "random", "repeat")
    }
    assert played["listed"] == games != played["random"]
    assert sorted(played["random"]) == sorted(games)
    assert played["repeat"] == ("tower",) * 5


def test_a_practice_game_scores_nothing():
    match = series(games=("tower", "well"), practice=True)
    assert [(r.game, r.practice, sum(r.points)) for r in match.results] == [
        ("tower", True, 0), ("tower", False, 1), ("well", True, 0), ("well", False, 1),
    ]  # fmt: skip


def test_all_thirteen_make_a_tournament_that_can_be_stored():
    match = Match(Programme(GAMES, "listed", scoring="jedisjeux"))
    list(play_match(match, DECK, ["casual"] * 3))
    assert tuple(result.game for result in match.results) == GAMES
    assert msgspec.json.decode(msgspec.json.encode(match), type=Match) == match


@pytest.mark.parametrize(
    ("arguments", "how", "allowed"),
    [
        (("chess",), {}, "tower, well"),
        (("horizon", 5), {}, "2 to 4"),
        (("potato",), {"options": {"pace": 2}}, "rounds"),
        (("inquiry", 3), {"options": {"pace": 9}}, "2 to 3"),
        (("stacking", 3), {"deck": build(4).deck}, "needs 21 cards"),
    ],
)
def test_a_refusal_lists_what_is_allowed(arguments, how, allowed):
    with pytest.raises(InputError, match=allowed):
        new_game(*arguments, **how)


@pytest.mark.parametrize("game", ["triplet", "poker"])
def test_a_game_that_needs_a_symbol_on_three_cards_cannot_be_chosen_without_one(game, run):
    pairs = build(12, degree=2).deck
    assert list(unplayable(pairs, ["tower", game])) == [game]
    assert not unplayable(build(12, cards=20).deck, [game])
    with pytest.raises(InputError, match="needs a symbol that is on three cards"):
        Programme(("tower", game)).check(pairs, 2)
    assert Match(Programme(("tower", game))).playable(pairs, 2) == ["tower"]
    run("build", "--per-card=12", "--degree=2", "-o", "pairs.txt")
    assert "on three cards" in run("simulate", game, "pairs.txt")[2]
    assert new_game(game, deck=pairs).id == game  # as one that was stored is dealt again
