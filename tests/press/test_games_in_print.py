"""What the leaflet, the score pad and the board say of the games."""

from pathlib import Path

import pypdf
import pytest

from tests.rigs.paper import text_of


def leaflet_of(run, *flags):
    assert run("make", "--extras=rules", *flags)[0] == 0
    texts = [" ".join(page.extract_text().split()) for page in pypdf.PdfReader("deck.pdf").pages]
    return next(text for text in texts if "How to play" in text)


@pytest.mark.parametrize(
    ("flag", "rule"),
    [("--matches=2", "two cards have exactly two"), ("--among=3", "three cards have exactly one")],
)
def test_the_leaflet_gives_the_decks_own_rule_and_only_the_games_that_it_plays(run, flag, rule):
    text = leaflet_of(run, flag, "--per-card=7")
    assert rule in text and "two cards have exactly one" not in text
    assert "Win the most cards" in text and "Receive the fewest" in text and "Get rid" not in text
    assert text.count("one more card beside the pile") == 2 * (flag == "--among=3")
    text = leaflet_of(run, flag, "--per-card=7", "--games=well")
    assert "Win the most cards" in text and "Get rid" not in text and "Matches" not in text


@pytest.mark.parametrize(
    ("games", "named"),
    [
        ("memory,triplet", []),
        ("tower,catch", ["Tower", "score pad", "Catch"]),
        ("well,potato", ["Jedisjeux", "Well", "Potato"]),
        ("gift,memory", ["score pad", "Jedisjeux", "Gift"]),
    ],
)
def test_the_leaflet_tells_of_matches_with_its_own_games_alone(run, games, named):
    text = leaflet_of(run, f"--games={games}")
    matches = text[text.index("A match is a series") : text.rindex("The Towering Inferno, ")]
    names = ["Tower", "score pad", "Jedisjeux", "Catch", "Well", "Potato", "Gift"]
    assert [name for name in names if name in matches] == named


def test_the_leaflet_of_a_two_sided_deck_says_to_turn_one_card_over(run):
    Path("sums.csv").write_text("".join(f"{n} + {n},{2 * n}\n" for n in range(1, 8)))
    assert "one face down" in leaflet_of(run, "sums.csv", "--pairs", "--two-sided", "--games=well")
    assert "one face down" not in leaflet_of(run, "sums.csv", "--pairs", "--games=well")


@pytest.mark.parametrize("extra", ["rules", "scorepad"])
@pytest.mark.parametrize(
    ("flags", "games"),
    [
        (["--cards=17"], ["The Poisoned Gift", "Stacking", "Liar's Poker", "Horizon"]),
        (["--per-card=4"], ["The Poisoned Gift", "Liar's Poker"]),
        (["--per-card=3"], ["The Poisoned Gift"]),
        (["--per-card=7", "--matches=2"], ["The Poisoned Gift"]),
    ],
)
def test_only_games_that_the_deck_can_play_are_printed(run, extra, flags, games):
    assert run("make", f"--extras={extra}", *flags)[0] == 0
    lines = text_of("deck.pdf")
    titles = ["The Poisoned Gift", "Stacking", "Liar's Poker", "Horizon"]
    assert [title for title in titles if title in lines.splitlines()] == games


@pytest.mark.parametrize(
    ("extras", "cards", "boards"), [("all", 16, 0), ("all", 17, 1), ("board", 16, 1)]
)
def test_horizons_board_is_printed_if_it_is_named_or_of_use(run, extras, cards, boards):
    code, _, said = run("make", f"--extras={extras}", f"--cards={cards}", "--per-card=5")
    assert (code, "Horizon needs 17 cards" in said) == (0, extras == "board")
    pages = pypdf.PdfReader("deck.pdf").pages
    assert sum("Start here" in page.extract_text() for page in pages) == boards


def test_all_may_be_said_wherever_the_help_says_it(run):
    assert run("make", "--per-card=3", "--extras=rules", "--games=well", "-o", "a.onematch")[0] == 0
    assert "Receive the fewest" not in leaflet_of(run, "a.onematch")
    assert "Receive the fewest" in leaflet_of(run, "a.onematch", "--games=all")
    assert run("make", "a.onematch", "--extras=all,board")[0] == 0
    text = text_of("deck.pdf")
    assert "Start here" in text and "Tray" in text


def test_a_box_too_large_for_the_paper_is_left_out_unless_it_is_named(run):
    code, _, said = run("make", "--per-card=3", "--size=180", "--extras=all")
    assert (code, "The box was left out" in said) == (0, True)
    text = text_of("deck.pdf")
    assert "Score pad" in text and "Tray" not in text
    code, _, said = run("make", "--per-card=3", "--size=180", "--extras=box")
    assert (code, "Leave it out" in said) == (2, True)


def test_a_named_game_that_the_leaflet_leaves_out_is_reported(run):
    code, _, said = run("make", "--per-card=4", "--extras=rules", "--games=well,horizon")
    assert (code, said.count("Left out")) == (0, 1)
    assert "leaflet: Horizon needs 17 cards for 2 players, and this deck has 13." in said
    assert "Left out" not in run("make", "--per-card=4", "--extras=rules")[2]


def test_a_leaflet_of_one_game_credits_it_by_name_and_says_how_to_deal_and_to_duel(run):
    text = leaflet_of(run, "--per-card=3", "--games=gift")
    assert "The Poisoned Gift are from the boxed game" in text
    assert "Everyone starts with one card" in text and "duel: each turns a card" in text


def test_the_leaflet_leaves_out_triplet_where_no_symbol_is_on_three_cards(run):
    flags = ("--games=tower,triplet", "--per-card=3")
    assert "Lay nine cards" not in leaflet_of(run, *flags, "--cards=4")
    assert "Lay nine cards" in leaflet_of(run, *flags, "--cards=5")
