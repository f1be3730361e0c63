import os
import shutil
import subprocess

import pytest

from onematch import InputError
from onematch.symbols.words import needs_underline, word_face, wrap


@pytest.mark.parametrize(
    "word", ["Ωμέγα", "Привет", "√2 ≤ π ∑ ∈ ℝ", "Łódź", '#panic("x") $a$ <b> \\ *']
)
def test_these_need_no_font(word):
    face = word_face(word)
    assert face.format == "svg"
    assert face.pixels()[..., 3].max() == 255


def installed(language):
    listing = shutil.which("fc-list") and subprocess.check_output(
        ["fc-list", f":lang={language}", "file"], text=True
    )
    if not listing and not os.environ.get("CI"):
        pytest.skip(f"no font for {language}")
    return sorted(listing.splitlines())[0].rstrip(": ")


def test_chinese_comes_from_a_system_font_or_a_named_one():
    font = installed("zh")
    assert word_face("漢字").width > 1.6 * word_face("漢").width
    assert word_face("漢字", font).width > 0


def test_arabic_is_not_set_as_by_a_typewriter():
    installed("ar")
    assert word_face("سسسس").width > 2 * word_face("اااا").width


def test_arabic_vowels_take_no_width_and_keep_clear_of_the_line_above():
    installed("ar")
    assert wrap("كَتَبَ الوَلَدُ") == ["كَتَبَ الوَلَدُ"]
    word = "الدَّرْسِيِّ"
    assert word_face(f"{word} {word}").height > 2.1 * word_face(word).height


def test_arabic_letters_are_joined():
    import cv2

    installed("ar")
    alpha = word_face("سلم").pixels()[..., 3]
    assert cv2.connectedComponents((alpha > 128).astype("uint8"))[0] - 1 == 1


def test_hebrew_runs_from_right_to_left():
    installed("he")
    alpha = word_face("לחחח").pixels()[..., 3]
    tallest = alpha[2].nonzero()[0].mean()  # only the first letter rises above the others
    assert tallest > alpha.shape[1] / 2


def test_a_missing_glyph_names_the_word():
    with pytest.raises(InputError, match="odd"):
        word_face("odd\U0010fffd")


@pytest.mark.parametrize(
    ("word", "coloured"),
    [
        ("Happy birthday 🎂", True),
        ("🍎🍎", True),
        ("Team 🇫🇷", True),
        ("⭐\ufe0f star", True),  # with a selector that it does not need
        ("🏃\u200d♀ run", True),  # without one that it should have
        ("🐱\u200d👤 cat", True),  # joined as only one system draws them
        ("♥ ▶ © ⚡\ufe0e", False),
    ],
)
def test_emoji_in_a_word_need_no_font_and_plain_signs_keep_the_ink(word, coloured):
    pixels = word_face(word).pixels()
    solid = pixels[pixels[..., 3] == 255][:, :3]
    assert (solid.max(axis=1) - solid.min(axis=1) > 100).any() == coloured


@pytest.mark.parametrize("emoji", ["🍎", "😀", "🇫🇷", "👍🏽", "⚽\ufe0f", "👩\u200d🚒"])
def test_things_to_count_wrap_into_rows_and_none_is_cut_in_two(emoji):
    assert wrap(emoji * 6) == [emoji * 3] * 2


def test_a_long_phrase_wraps():
    assert wrap("the quick brown fox") == ["the quick", "brown fox"]
    assert wrap("7 × 8") == ["7 × 8"]
    assert wrap("😀\ufe0e 🍎") == ["😀\ufe0e 🍎"]


@pytest.mark.parametrize(
    "marked",
    [
        "3 × |(10 - 3)",
        "(x + 1)|(x - 1)",
        "12 500 000",
        "2 1/4 |litres",
        "Anniversaire !",
        "« Bonjour »",
        "le |T-shirt",
        "Port-au-|Prince",
        "コン|ピュー|ター",
    ],
)
def test_no_line_break_parts_a_number_a_short_bracket_or_a_sign_from_its_word(marked):
    assert wrap(marked.replace("|", "")) == [line.strip() for line in marked.split("|")]


def test_signs_that_a_turn_makes_into_one_another_can_be_told_apart():
    assert all(map(needs_underline, "←→↑↓▲▼⊂⊃∧∨{}NZ×"))
    assert not any(map(needs_underline, ["+", "7 × 8", "a → b"]))
    for sign in "×→↓":  # the line is clear of its sign, and near enough to belong to it
        assert 0.03 < (word_face(sign).pixels()[..., 3].max(axis=1) == 0).mean() < 0.25


def test_what_could_be_upside_down_is_underlined_unless_all_is_upright():
    assert all(map(needs_underline, ["6", "9", "b", "q", "n", "86", "19", "M", "<"]))
    assert not any(map(needs_underline, ["8", "69", "10", "dog", "Sun", "7"]))
    assert all(map(needs_underline, ["6 × 8", "9 x 9", "6+1", "9 - 8", "1/6"]))
    assert not any(map(needs_underline, ["8 × 8", "6 × 9", "10 × 6", "6 × 7"]))
    assert word_face("6").height > 1.1 * word_face("6", upright=True).height


@pytest.mark.parametrize("text", ["gegjagygqg ÜÄÖÜÄÖÜÄÖ", "gegjagygqg ễẫỗểẩổễẫỗ"])
def test_accents_keep_clear_of_the_line_above(text):
    inked = (word_face(text).pixels()[..., 3] > 0).any(axis=1)
    assert len(wrap(text)) == 2
    assert not inked[int(0.35 * len(inked)) : int(0.5 * len(inked))].all()
