import math
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import onematch
from onematch import InputError, Style
from onematch.layout import kernels
from onematch.layout.outline import outline
from onematch.layout.packer import crowded, pack
from onematch.layout.style import Placement
from onematch.press.marks import POINTS
from onematch.symbols.words import word_face
from tests.rigs.paper import measure


@pytest.fixture(scope="module")
def emoji():
    return onematch.make()


def assert_packed_like_a_designer(design):
    cards = list(measure(design))
    assert fmean(card["ink"] for card in cards) >= 0.48
    for quantity, least in {
        "ink": 0.38,
        "gap": 2,
        "margin": 3,
        "ratio": 1.6,
        "smallest": 9,
    }.items():
        assert min(card[quantity] for card in cards) >= least, quantity


def test_the_benchmark_pictures_are_packed_like_a_designer_would(shared):
    assert_packed_like_a_designer(onematch.make(shared / "pictures/emoji-57"))


def test_so_are_the_built_in_emoji(emoji):
    assert_packed_like_a_designer(emoji)


def test_each_symbol_is_large_and_small_and_all_over_the_card(emoji):
    places = defaultdict(list)
    for spot in (spot for card in emoji.cards for spot in card):
        places[spot.symbol].append(spot.at)
    for seen in places.values():
        assert max(at.size for at in seen) > 1.4 * min(at.size for at in seen)
        assert len({at.angle // 90 for at in seen}) > 1
    # Two showings of one symbol are no nearer each other than those of any two symbols.
    same = fmean(
        math.dist(a[:2], b[:2]) for seen in places.values() for a in seen for b in seen if a != b
    )
    other = fmean(
        math.dist(a[:2], b[:2]) for s in range(56) for a in places[s] for b in places[s + 1]
    )
    assert same == pytest.approx(other, rel=0.06)


@pytest.mark.parametrize("shape", ["round", "square", "hexagon", "playing-card"])
def test_every_shape_keeps_the_gap_and_margin_asked_for(shapes, shape):
    design = onematch.make(shapes, style=Style(shape, 70, gap=4, margin=6, min_symbol=14))
    for card in measure(design, 4):
        assert card["gap"] >= 4
        assert card["margin"] >= 6
        assert card["ink"] > 0.25
    assert min(spot.at.size for card in design.cards for spot in card) >= 14


@pytest.mark.parametrize("shape", ["round", "hexagon"])
def test_a_small_card_keeps_them_too(shapes, shape):
    design = onematch.make(shapes, style=Style(shape, 45, gap=2, margin=3, min_symbol=5))
    for card in measure(design):
        assert card["gap"] >= 2
        assert card["margin"] >= 3


PHRASES = ["a piece of cake", "in hot water", "early bird", "ice cream", "white lie", "red tape"]
SENTENCES = [f"{who} let the cat out of the bag and spilt the beans" for who in "ABCDEFGH"]


def packed_words(words, style, seed, pictures=0):
    faces = [word_face(word) for word in words]
    outlines = [outline(face.pixels()[..., 3], em=face.em) for face in faces]
    outlines += [outline(np.full((9, 9), 255, np.uint8))] * pictures
    return outlines, pack(outlines, style, [seed])


@pytest.mark.parametrize("seed", range(3))
def test_phrases_lie_further_apart_than_the_lines_of_one(seed):
    style = Style(upright=True)
    outlines, places = packed_words(PHRASES, style, seed)
    for pair in combinations(zip(outlines, places, strict=True), 2):
        type_size = max(shape.em * place.size for shape, place in pair)
        apart = replace(style, gap=0.7 * type_size, margin=0)
        assert crowded(*zip(*pair, strict=True), apart) == []


def test_a_hand_may_put_phrases_as_close_as_the_gap_allows():
    outlines, _ = packed_words(["in hot water"] * 2, Style(), 0)
    assert crowded(outlines, [Placement(x, 0, 25, 0) for x in (-15, 15)], Style()) == []


@pytest.mark.parametrize("words", [SENTENCES, ["Öl", "Ei", "Uhr", "Geschwindigkeitsbegrenzung"]])
@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_what_is_long_is_in_type_that_can_be_read(words, difficulty):
    outlines, places = packed_words(words, Style(difficulty=difficulty), 0)
    points = [shape.em * at.size * POINTS for shape, at in zip(outlines, places, strict=True)]
    assert min(points) > 8


@pytest.mark.parametrize("words", [SENTENCES[:4], ["hippopotamuses"] * 4])
def test_long_words_leave_pictures_the_smallest_size_asked_for(words):
    _, places = packed_words(words, Style(min_symbol=18), 0, pictures=4)
    assert min(place.size for place in places) >= 18


def test_the_same_seed_gives_the_same_cards(shapes, design):
    assert onematch.make(shapes).cards == design.cards != onematch.make(shapes, seed=1).cards


def test_difficulty_widens_the_spread_of_sizes_and_angles(shapes):
    designs = [onematch.make(shapes, style=Style(difficulty=d)) for d in ("easy", "normal", "hard")]
    ratios = [fmean(card["ratio"] for card in measure(design, 6)) for design in designs]
    assert ratios == sorted(ratios)
    assert all(not 26 < spot.at.angle < 334 for card in designs[0].cards for spot in card)


def test_upright_turns_nothing(shapes):
    design = onematch.make(shapes, style=Style(upright=True))
    assert {spot.at.angle for card in design.cards for spot in card} == {0}


def test_a_ring_card_has_each_symbol_in_the_middle_once_and_the_rest_facing_slots(shapes):
    design = onematch.make(shapes, style=Style(ring=True))
    assert sorted(card[0].symbol for card in design.cards) == list(range(13))
    for middle, *ring in design.cards:
        assert middle.at[:2] == (0, 0)
        assert sorted(round(math.degrees(math.atan2(s.at.x, -s.at.y))) for s in ring) == [
            -120,
            0,
            120,
        ]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, 3, 40, 2000]), st.sampled_from([1, 40, 2000])),
        min_size=2,
        max_size=14,
    ),
    st.sampled_from(
        [Style(), Style("playing-card", 30, upright=True), Style(ring=True), Style(min_symbol=40)]
    ),
)
def test_packing_never_fails_whatever_the_proportions(sizes, style):
    outlines = [outline(np.full(size, 255, np.uint8)) for size in sizes]
    assert crowded(outlines, pack(outlines, style, [0]), style) == []


def test_overlaps_and_the_edge_are_flagged():
    outlines = [outline(np.full((9, 9), 255, np.uint8))] * 4
    a, b, c, d = pack(outlines, Style(), [0])
    assert crowded(
        outlines, [a, b._replace(x=a.x, y=a.y, size=2), c, d._replace(x=70)], Style()
    ) == [0, 1, 3]


@pytest.mark.parametrize(
    "bad", [{"size": 0}, {"size": math.nan}, {"gap": -1}, {"margin": 40}, {"shape": "star"}]
)
def test_an_impossible_style_is_refused(bad):
    with pytest.raises(InputError):
        Style(**bad)


def test_the_packer_runs_where_its_cache_cannot_be_written(tmp_path):
    shutil.copy(kernels.__file__, tmp_path)
    (tmp_path / "__pycache__").touch()  # a file in its way stops even root
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "__pycache__"))
    code = "import kernels, numpy; print(kernels.spread(numpy.eye(2), 1))"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=nowhere)
    assert output == b"[[1. 0.]]\n"


def _double(number):
    return 2 * number


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_cache_that_is_cut_short_or_stops_taking_files_only_costs_a_compilation(
    tmp_path, monkeypatch, ending
):
    def was_cached():
        kernel = kernels._compiled(_double)
        assert kernel(2) == 4
        return bool(kernel.stats.cache_hits)

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    assert [was_cached(), was_cached()] == [False, True]
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(b"")
    assert [was_cached(), was_cached()] == [False, True]
    file.unlink()
    file.mkdir()
    assert [was_cached(), was_cached()] == [False, False]
