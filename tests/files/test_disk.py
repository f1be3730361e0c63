from contextlib import closing

import pytest

from onematch import InputError
from onematch.files import disk
from onematch.files.text import decode
from onematch.store import open_store
from onematch.store.backups import back_up


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "deck.pdf"
    path.write_text("old")
    with pytest.raises(InputError, match=r"No space.*free space"), disk.replacing(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("deck.pdf", "old")]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(InputError, match="larger than 1 MB"):
        disk.read(tmp_path / "big", disk.MB)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("été\ncœur\n7 × 8", "cp1252"),
        ("собака\nкошка\nлошадь\nкорова\nмедведь\nяблоко", "cp1251"),
        ("いぬ\nねこ\nうさぎ\n学校\n先生\nりんご", "shift_jis"),
        ("żółw\nłódź\nksiążka", "cp1250"),
        ("été\ndog", "utf-16"),
        ("été\ndog", "utf-8-sig"),
    ],
)
def test_an_encoding_is_recognised_and_a_guess_is_owned_up_to(text, encoding):
    read, guess = decode(text.encode(encoding), "list")
    assert read == text
    assert (f"“{text.split()[0]}”" in str(guess)) != encoding.startswith("utf")


@pytest.mark.parametrize("encoding", ["mac_roman", "utf-16-le"])
def test_one_that_cannot_be_guessed_is_asked_for(encoding):
    text = "été\nforêt\ngarçon"
    with pytest.raises(InputError, match="--encoding"):
        decode(text.encode(encoding), "list")
    assert decode(text.encode(encoding), "list", encoding) == (text, None)


def test_a_private_file_stays_private_when_it_is_written_over(tmp_path):
    (path := tmp_path / "family.pdf").touch(0o600)
    disk.write(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_backup_is_private_whatever_it_replaces(tmp_path):
    (path := tmp_path / "backup").touch(0o644)
    with closing(open_store(f"sqlite:///{tmp_path / 'store'}")) as store:
        back_up(store, path)
    assert path.stat().st_mode & 0o777 == 0o600
