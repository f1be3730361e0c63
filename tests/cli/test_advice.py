"""What a command tells you to do next must work, and a flag that did nothing must be reported."""

import io
import re
import shlex
from pathlib import Path

import pytest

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
