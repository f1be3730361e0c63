import base64
import io
import zipfile
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image

import onematch
from onematch import InputError
from onematch.press.drawing import pdf
from onematch.press.marks import Art, Page
from tests.rigs.paper import rendered
from tests.rigs.pictures import SVG, face, photo, saved

DISC = '<circle cx="50" cy="50" r="20" fill="red"/>'


def test_an_svg_stays_vector_is_trimmed_and_loses_its_backdrop():
    made = face(SVG.format('<rect width="100" height="100" fill="#fff"/>' + DISC))
    assert (made.format, round(made.width)) == ("svg", 40)
    assert made.pixels()[5, 5, 3] == 0


def test_an_svg_runs_nothing_and_loads_nothing(tmp_path):
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "secret.png")
    photo_inside = base64.b64encode(saved(photo(1), "JPEG", comment="at home")).decode()
    made = face(
        SVG.format(
            f'<script>alert(1)</script><metadata>at home</metadata><g onload="alert(1)">{DISC}</g>'
            f'<image href="{tmp_path}/secret.png" width="100" height="100"/>'
            '<style>@import "https://example.com/a.css"; '
            "g { fill: u\\rl(https://example.com/b) }</style>"
            '<foreignObject><p>alert</p></foreignObject><use xlink:href="file:///secret.svg#a"/>'
            f'<image href="data:image/jpeg;base64,{photo_inside}" '
            'x="45" y="45" width="9" height="9"/>'
        )
    )
    assert round(made.width) == 40
    assert not any(word in made.data for word in (b"alert", b"secret", b"example", b"at home"))
    assert b"at home" not in base64.b64decode(made.data.split(b"base64,")[1].split(b'"')[0])


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    "text",
    [
        "<html></html>",
        SVG.format(""),
        SVG.format(DISC)[:-9],
        SVG.format(DISC).replace("0 0 100 100", "0 0 0 nan"),
        SVG.format("<g>" * 3000 + DISC + "</g>" * 3000),
        f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + SVG.format("<text>&e9;</text>"),
        '<!DOCTYPE svg [<!ENTITY x SYSTEM "secret.txt">]>' + SVG.format("<text>&x;</text>"),
    ],
    ids=range(7),
)
def test_a_bad_svg_is_named(text):
    with pytest.raises(InputError, match="pic"):
        face(text)


def on_screen_and_paper(text):
    made = face(text)
    width, height = made.extent(20)
    (page,) = rendered(pdf([Page(width, height, [Art(made, width / 2, height / 2, 20)])]))
    small = Image.fromarray(made.pixels())
    screen = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
    return [
        np.asarray(image.convert("RGB").resize((24, 24), Image.Resampling.BOX), int)
        for image in (screen, Image.fromarray(page))
    ]


def assert_alike(text, plain):
    wanted = on_screen_and_paper(plain)[0]
    for seen in on_screen_and_paper(text):
        assert abs(seen - wanted).mean() < 8  # two renderers smooth the edges of text differently


# Without it, the red square would fill the trimmed frame wherever it lay.
FOOT = '<path d="M40 75h20v10H40z" fill="blue"/>'
SQUARE = '<rect x="30" y="30" width="40" height="40" {}/>'
RED = SQUARE.format('fill="red"')
INSIDE = '<image x="30" y="30" width="40" height="40" href="data:{}"/>'
PNG = base64.b64encode(saved(Image.new("RGB", (9, 9), "red"))).decode()
JPEG = base64.b64encode(saved(Image.new("RGB", (9, 9), "red"), "JPEG")).decode()
FILLED = SVG.format('<rect width="100" height="100" fill="red"/>')
SPELLINGS = {
    "percentages": '<rect x="30%" y="30%" width="40%" height="40%" fill="red"/>',
    "symbol": f'<symbol id="s" viewBox="0 0 100 100">{RED}</symbol><use href="#s"/>',
    "inner frame": SVG.format(RED),
    "mask": '<mask id="m" maskUnits="userSpaceOnUse"><path d="M0 0h99v99H0z" fill="#fff"/></mask>'
    f'<g mask="url(#m)">{RED}</g>',
    "web font": "<style>@import url('https://example.com/?wght@400;700'); rect { fill: red }"
    "</style>" + SQUARE.format(""),
    "variables": "<style>:root { --a: var(--b); --b: rgb(255, 0, 0) } .dark { --b: #fff }</style>"
    + SQUARE.format('fill="var(--a)"'),
    "fallback": SQUARE.format('fill="var(--fill-0, #f00)"'),
    "draw.io": SQUARE.format('style="fill: light-dark(rgb(255, 0, 0), var(--dark, #121212))"'),
    "Photoshop": INSIDE.format(f"img/png;base64,{PNG}"),
    "no type": INSIDE.format(f";base64,{PNG}"),
    "vague type": INSIDE.format(f"application/octet-stream;base64,{JPEG}"),
    "charset": INSIDE.format(f"image/png;charset=utf-8;base64,{PNG}"),
    "svg inside": INSIDE.format(f"image/svg+xml,{quote(FILLED)}"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_drawing_is_the_same_however_its_file_spells_it(spelling):
    assert_alike(SVG.format(SPELLINGS[spelling] + FOOT), SVG.format(RED + FOOT))


@pytest.mark.parametrize(
    ("root", "plain"),
    [
        ('style="background-color: #fff"', RED + FOOT),
        ('transform="scale(1, -1)"', RED + '<path d="M40 15h20v10H40z" fill="blue"/>'),
    ],
    ids=["background", "flipped"],
)
def test_the_root_may_give_a_backdrop_or_a_turn(root, plain):
    assert_alike(SVG.format(RED + FOOT).replace("viewBox", f"{root} viewBox"), SVG.format(plain))


@pytest.mark.parametrize("words", ["Big cat", "<title>A</title>Big cat", 'Big <a href="/">cat</a>'])
def test_words_in_a_drawing_are_printed_whole_and_as_the_screen_shows_them(words):
    line = SVG.format('<text x="10" y="50" font-family="Unknown" font-size="20">{}</text>')
    assert_alike(line.format(words), line.format("Big cat"))


def test_a_drawing_that_gives_no_size_has_room_for_its_words():
    line = '<text x="1" y="30" font-family="Unknown" font-size="20">seven zebras</text>'
    unsized, sized = (
        face(SVG.format(line).replace('viewBox="0 0 100 100"', box))
        for box in ("", 'viewBox="0 0 200 50"')
    )
    assert unsized.width == pytest.approx(sized.width, abs=2)


def test_an_svg_inside_an_svg_is_made_harmless_too():
    inner = SVG.format(f"<script>alert(1)</script><metadata>at home</metadata>{DISC}")
    made = face(SVG.format(INSIDE.format(f"image/svg+xml,{quote(inner)}")))
    kept = base64.b64decode(made.data.split(b"base64,")[1].split(b'"')[0])
    assert b"circle" in kept
    assert not any(word in kept for word in (b"alert", b"at home"))


def test_variables_do_not_swell_a_file():
    many = "var(--b)" * 12
    text = SVG.format(f'<style>* {{ --a: {many}; --b: {many} }}</style><g id="{many * 99}"/>{DISC}')
    assert len(face(text).data) < 2 * len(text)


def save_deck_of(stored, path):
    """With this SVG, just as it is given, for its first symbol."""
    buffer = io.BytesIO()
    onematch.write(onematch.make(theme="animals", per_card=3), buffer, suffix=".onematch")
    with zipfile.ZipFile(buffer) as whole, zipfile.ZipFile(path, "w") as copy:
        first = next(name for name in whole.namelist() if name.endswith(".svg"))
        for name in whole.namelist():
            copy.writestr(name, stored if name == first else whole.read(name))


@pytest.mark.parametrize("root", ['transform="scale(0.5)"', 'opacity="0"'])
def test_a_drawing_that_an_earlier_release_cut_wrongly_still_opens_as_it_was(root, tmp_path):
    path = tmp_path / "a.onematch"
    save_deck_of(SVG.format(DISC).replace("viewBox", f"{root} viewBox"), path)
    data = onematch.load(path).symbols[0].faces[0].data
    assert root.encode() in data.split(b">")[0]


LINKED = '<image xlink:href="dog.jpg" width="100" height="100"/>'


@pytest.mark.parametrize(
    "command",
    ["make --fill --per-card=3 a.svg", "make --per-card=3 --back=a.svg", "cut -o out a.svg"],
)
def test_a_picture_that_a_drawing_only_links_to_is_not_dropped_in_silence(run, command):
    for inside, notes in ((LINKED, 1), (LINKED * 2, 1), (SPELLINGS["charset"], 0)):
        Path("a.svg").write_text(SVG.format(inside + FOOT))
        status, _, said = run(*command.split())
        assert (status, said.count("A picture in a.svg is left out")) == (0, notes)


def test_a_drawing_of_only_a_linked_picture_is_refused_with_the_cure():
    with pytest.raises(InputError, match=r"only linked.* Embed it"):
        face(SVG.format(LINKED))


def filtered(reach):
    """A disc under a filter that leaves it red, and reaches so many of its widths beyond it."""
    region = f'x="{-reach}" y="{-reach}" width="{1 + 2 * reach}" height="{1 + 2 * reach}"'
    blend = '<feComposite in2="SourceGraphic" operator="arithmetic" k2="1"/>'
    return SVG.format(f'<filter id="f" {region}>{blend}</filter><g filter="url(#f)">{DISC}</g>')


@pytest.mark.parametrize(("reach", "kept_as"), [(1, "svg"), (3, "png")])
def test_a_filter_that_reaches_far_beyond_its_drawing_still_prints_in_every_way(
    run, reach, kept_as
):
    made = face(filtered(reach))
    assert made.format == kept_as
    assert (made.pixels() == (255, 0, 0, 255)).all(axis=2).mean() == pytest.approx(0.78, abs=0.04)
    Path("a.svg").write_text(filtered(reach))
    for output in (["-o", "cards.zip"], ["--black-and-white"]):
        assert run("make", "--fill", "--per-card=3", "a.svg", *output)[0] == 0


def test_a_filter_that_cannot_be_drawn_at_all_is_refused_with_the_cure():
    with pytest.raises(InputError, match=r"^pic has an effect .* Save it as PNG"):
        face(filtered(9))


def test_such_a_filter_in_a_saved_deck_still_gives_a_pdf(run):
    save_deck_of(filtered(3).replace("0 0 100 100", "30 30 40 40"), "a.onematch")
    assert run("make", "a.onematch")[0] == 0
    sheet = next(rendered(Path("deck.pdf").read_bytes(), 2))
    assert ((sheet[..., 0] > 240) & (sheet[..., 1:3] < 20).all(axis=2)).sum() > 500
    status, _, said = run("make", "a.onematch", "-o", "cards.zip")
    assert (status, "Save it as PNG" in said, Path("cards.zip").exists()) == (2, True, False)
