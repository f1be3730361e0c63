"""What a command tells you to do next must work, and a flag that did nothing must be reported."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from onematch.files.disk import package_folder
from onematch.symbols import words
from tests.rigs.pictures import blob, saved

FANO = "a b c\na d e\na f g\nb d f\nb e g\nc d g\nc e f\n"
FAULTY = FANO.replace("c e f", "c e g")


@pytest.mark.parametrize(
    "command", ["check", "complete", "draw grid -o a.svg", "simulate tower", "make"]
)
def test_the_command_that_is_advised_can_be_pasted_and_reads_the_same_deck(run, command):
    name = "Zoë's deck; new.txt"
    Path(name).write_text(f"{run('build', '--per-card=4')[1]}\n{FAULTY}")
    said = run(*command.split(), name, "--part=2")[2]
    _, advised, *rest = shlex.split(re.search(r"onematch (check|repair) [^)\n]*", said)[0])
    assert rest == [name, "--part=2"]
    _, out, _ = run(advised, *rest)
    assert out == FANO if advised == "repair" else "Read as 7 cards of 3" in out


def test_advice_keeps_every_flag_that_said_how_to_read(run):
    Path("a.txt").write_text(f"x y z\n{FAULTY}")
    flags = ["--encoding=latin-1", "--no-numbered", "--header", "--cards-in=rows"]
    assert run("check", "a.txt", *flags)[2] == f"Try: onematch repair a.txt {' '.join(flags)}\n"


@pytest.mark.parametrize("command", ["complete", "draw grid -o a.svg", "simulate tower"])
def test_a_piped_deck_is_called_standard_input(run, monkeypatch, command):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FAULTY.encode())))
    assert run(*command.split(), "-")[2].removeprefix("error: ").startswith("standard input")


def test_closed_standard_input_holds_no_cards(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "standard input holds no cards" in run("check", "-")[2]


@pytest.mark.parametrize(
    ("command", "idle", "cure"),
    [
        ("build --per-card=3", "--even", "needs --cards"),
        ("build --trivial --cards=3", "--even", "go with --trivial"),
        ("draw crosses -o a.svg", "--light=1", "go with draw crosses"),
        ("draw modulo -o a.svg", "--per-card=4", "go with draw modulo"),
        ("draw fano -o a.svg", "--per-card=7", "go with draw fano"),
        ("draw grid fano.txt -o a.svg", "--per-card=4", "go with fano.txt"),
        ("simulate tower fano.txt --games=1", "--deck=other.txt", "go with fano.txt"),
        ("simulate tower --deck=fano.txt --games=1", "--per-card=4", "go with --deck"),
        ("search --per-card=3 --step-by-step", "--no-symmetry", "go with --step-by-step"),
        ("make fano.txt", "--games=tower", "needs --extras rules"),
        ("make fano.txt", "--flip=short", "needs --backs"),
        ("make fano.txt --backs -o a.svg", "--flip=short", "needs PDF"),
        ("make fano.txt --backs --paper=card", "--back-shift 1 1", "go with --paper card"),
        ("make fano.txt -o a.svg", "--format=png", "needs -o cards.zip"),
        ("make fano.txt -o a.zip --format=svg", "--dpi=600", "needs PNG"),
        ("make fano.txt -o a.svg", "--paper=letter", "needs PDF"),
        ("make fano.txt -o a.svg", "--cut-lines", "needs PDF"),
        ("make fano.txt --paper=card", "--no-cut-lines", "go with --paper card"),
        ("make fano.txt -o a.zip --shop=mpc", "--bleed=5", "go with --shop"),
        ("make fano.txt -o a.zip --shop=mpc", "--format=svg", "go with --shop"),
        ("make fano.txt -o a.zip --shop=mpc", "--no-backs", "go with --shop"),
        ("make --alignment-test", "--size=60", "go with --alignment-test"),
        ("make fano.txt -o a.zip --format=cut", "--backs", "go with --format cut"),
        ("make fano.txt -o a.zip --format=cut", "--back=back.png", "go with --format cut"),
        ("make fano.txt --no-backs", "--back=back.png", "go with --no-backs"),
        ("make pairs.csv --two-sided", "--back=back.png", "go with --two-sided"),
        ("make pairs.csv --two-sided", "--no-backs", "go with --two-sided"),
        ("make fano.txt --paper=card", "--back-shift 1 1", "go with --paper card"),
        ("make --alignment-test", "fano.txt", "go with --alignment-test"),
        ("make --alignment-test", "--model=models", "go with --alignment-test"),
    ],
)
def test_a_flag_that_changes_nothing_is_reported(run, command, idle, cure):
    def outcome(*more):
        status, out, said = run(*command.split(), *more)
        return (status, out, {file: file.read_bytes() for file in Path().iterdir()}), said

    Path("fano.txt").write_text(FANO)
    Path("pairs.csv").write_text("".join(f"{letter},{letter * 3}\n" for letter in "acefghk"))
    Path("back.png").write_bytes(saved(blob(1, 9)))
    (plain, quiet), (flagged, said) = outcome(), outcome(*idle.split())
    assert plain == flagged and plain[0] == 0 and "not used" not in quiet
    assert re.search(rf"{re.split('[= ]', idle)[0]} was not used\. .*{cure}\.", said)
    assert said.count("not used") == 1


@pytest.mark.parametrize(
    "flags",
    [
        "--games=tower --flip=short --dpi=600 --format=svg -o a.onematch",
        "--games=tower --extras=rules --backs --flip=short --back-shift 1 1 --no-cut-lines",
        "--dpi=301 --format=png -o a.zip",
        "--paper=card --bleed=3 -o a.svg",
        "--two-sided --backs",
        "--paper=letter --bleed=3 --format=cut -o a.zip",
    ],
)
def test_a_flag_that_is_used_or_saved_is_not_reported(run, flags):
    Path("fano.txt").write_text(FANO)
    status, _, said = run("make", "fano.txt", *flags.split())
    assert status == 0 and "not used" not in said


def test_the_alignment_test_uses_a_saved_deck_and_the_printers_flags(run):
    Path("fano.txt").write_text(FANO)
    assert run("make", "fano.txt", "-o", "fano.onematch")[0] == 0
    flags = "--alignment-test --paper=letter --flip=short --back-shift 1 1 --language=en"
    status, _, said = run("make", "fano.onematch", *flags.split())
    assert status == 0 and "not used" not in said


def test_the_alignment_test_is_not_printed_on_a_card(run):
    assert run("make", "--alignment-test")[0] == 0
    plain = Path("deck.pdf").read_bytes()
    status, _, said = run("make", "--alignment-test", "--paper=card")
    assert status == 0 and Path("deck.pdf").read_bytes() == plain
    assert said == (
        "--paper card was not used. It does not go with --alignment-test.\nWrote deck.pdf.\n"
    )


def test_a_degree_outside_the_table_says_how_to_ask(run):
    status, _, said = run("exists", "--degree=13")
    assert status == 0 and "Add --per-card" in said
    assert run("exists", "--degree=13", "--per-card=14")[0] == 0
    assert run("exists", "--degree=12")[2] == ""


def test_a_saved_deck_whose_font_has_gone_prints_and_asks_for_a_font_to_add_words(run):
    font = Path(shutil.copy(next(package_folder("fontpkg_lexend").rglob("*.ttf")), "own.ttf"))
    Path("few.txt").write_text("\n".join("acefghk"))
    Path("more.txt").write_text("owl\nyak")
    assert run("make", "few.txt", f"--font={font}", "-o", "a.onematch")[0] == 0
    font.unlink()
    words._families.cache_clear()
    assert run("make", "a.onematch")[0] == 0
    status, _, said = run("make", "a.onematch", "more.txt")
    assert (status, "--skip-bad" in said) == (2, False)
    assert "no font own.ttf on this machine" in said and "or early-reader" in said
    assert run("make", "a.onematch", "more.txt", "--font=early-reader")[0] == 0
