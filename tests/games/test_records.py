import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onematch import InputError, full_deck
from onematch.games import GAMES, new_game, play_game, record
from onematch.games.catalogue import game_type
from tests.rigs.packages import add_first_to_three, declare_game

HERE = Path(__file__).parent
SAMPLE = HERE.parent / "fixtures/record-v1.json"
A_TOWER = "from onematch.games.rules.tower import Tower\nclass Game(Tower):"


@pytest.mark.parametrize("name", [*GAMES, "warm-up", "duel"])
def test_the_playthrough_is_unchanged(name):
    """After a change of rules, run with REWRITE_PLAYTHROUGHS=1 and read the diff."""
    players = max(2, game_type(name).min_players)
    game = play_game(new_game(name, players, deck=full_deck(5), seed=1), ["casual"] * players)
    told = "\n".join(record.tell(record.loads(record.dumps(game), name))) + "\n"
    path = HERE / "playthroughs" / f"{name}.txt"
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text(told)
    assert told == path.read_text()


@pytest.mark.parametrize("path", [SAMPLE, SAMPLE.with_name("record-gift-rules-1.json")])
def test_the_first_version_of_a_record_or_of_its_rules_still_replays(path):
    assert list(record.tell(record.loads(path.read_bytes(), "sample")))[-1].startswith(
        "Final scores"
    )


def test_a_newer_record_is_refused():
    with pytest.raises(InputError, match="newer"):
        record.loads(b'{"version": 2}', "game.json")


@given(
    st.integers(0, 10**6), st.sampled_from([b"", b"9", b"-1", b"99999999999", b'"', b"[", b"null"])
)
def test_a_damaged_record_is_either_told_or_refused(where, junk):
    data = SAMPLE.read_bytes()
    where %= len(data)
    with contextlib.suppress(InputError):
        assert list(record.tell(record.loads(data[:where] + junk + data[where + 1 :], "game.json")))


def test_the_how_tos_game_is_found_through_its_entry_point(tmp_path):
    add_first_to_three(tmp_path)
    command = [
        sys.executable,
        "-m",
        "onematch",
        "simulate",
        "first-to-three",
        "--bots=champion,child",
    ]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert re.search(r"champion +(100|9\d) ", output)


def test_a_game_keeps_an_attribute_of_its_own_that_is_called_rules(tmp_path):
    own = f"{A_TOWER} id = 'own'; rules = [4, 2]; scores = lambda game: game.rules"
    (tmp_path / "own.py").write_text(own)
    declare_game(tmp_path, "own", "own:Game")
    script = "from onematch.games import new_game; print(new_game('own').scores())"
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"[4, 2]"
    )


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("import gone", "No module named 'gone'"),
        ("def (", "line 1"),
        ("Game = 3", "'id'"),
        ("class Game: id = 'broken'", "'min_players'"),
        (f"{A_TOWER} id = 'broken'; options = {{'goal': 3}}", "'default'"),
        (f"{A_TOWER} id = 'broken'; deal = lambda game: 1 / 0", "by zero"),
    ],
)
def test_a_game_that_cannot_be_loaded_is_named_and_left_out(tmp_path, code, why):
    (tmp_path / "broken.py").write_text(code)
    declare_game(tmp_path, "broken", "broken:Game")
    command = [sys.executable, "-m", "onematch", "simulate", "broken"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    warning, refusal = done.stderr.splitlines()
    assert warning.startswith("the game broken:Game is left out") and why in warning
    assert refusal.startswith("error: there is no game “broken”. Use tower, well")
