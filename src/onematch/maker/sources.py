"""Listing what is in folders, zips and files, without decoding any picture yet."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files import disk
from onematch.files.disk import MB
from onematch.files.documents import read_document
from onematch.files.text import as_seen, cell_text
from onematch.files.workbooks import ZIP_DAMAGE
from onematch.locale import Text
from onematch.maker.own_deck import deck_to_print
from onematch.symbols.endings import names_a_picture
from onematch.symbols.list_cells import ListChoices
from onematch.symbols.wordlist import understand

MAX_PICTURE_BYTES = 100 * MB
MAX_LIST_BYTES = 1 * MB
MAX_ENTRIES = 5000
MAX_UNPACKED_BYTES = 4000 * MB

LISTS = frozenset({
    ".txt", ".text", ".csv", ".tsv", ".md", ".rtf", ".tex", ".xlsx", ".xlsm", ".xls", ".ods",
    ".json", ".py", ".js", ".mjs", ".jsx", ".ts", ".tsx", ".java", ".kt", ".c", ".h", ".cpp", ".cs",
    ".go", ".rs", ".rb", ".php", ".swift", ".dart", ".lua", ".r", ".dat", ".lst",
})  # fmt: skip
_CLUTTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "@eadir", "icon\r"})


def printable(text: str) -> str:
    """A file's name as text that can be shown, whatever bytes it was made of."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", as_seen(text))


def one_line(text: str) -> str:
    """What someone typed, printable and with single spaces."""
    return " ".join(printable(text).split())


@dataclass(frozen=True)
class PictureFile:
    label: str  # where it is, for messages
    read: Callable[[], bytes]

    @property
    def filename(self) -> str:
        return PurePosixPath(self.label.replace("\\", "/")).name

    @property
    def name(self) -> str:
        stem = PurePosixPath(self.filename).stem
        return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])|_+", " ", stem).strip() or self.filename


@dataclass(frozen=True)
class Entry:
    """One symbol to be: a picture or a word for each face."""

    label: str
    faces: tuple[PictureFile | str, ...]
    name: str | None = None  # unless its faces give it one


def typed_entries(rows: Iterable[Iterable[object]]) -> list[Entry]:
    """Words from a program or a page, cleaned as a file's are. What is blank is left out."""
    faces = (tuple(word for cell in row if (word := one_line(cell_text(cell)))) for row in rows)
    return [Entry(each[0], each) for each in faces if each]


@dataclass
class Listing:
    choices: ListChoices = field(default_factory=ListChoices)
    entries: list[Entry] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    encoding: str | None = None
    part: int | None = None  # which deck of a file that has several
    among_pairs: bool = False  # it is being added to a deck of pairs
    deck: Transcript | None = None  # the cards of a deck file, whose names are not yet entries

    def add_path(self, path: Path, label: str | None = None) -> None:
        label = printable(label or str(path))
        suffix, before = Path(label).suffix.lower(), len(self.entries)
        if path.is_dir():
            self._add_folder(path)
        elif not path.exists():
            raise InputError("there is no file or folder {label}. Check the path.", label=label)
        elif suffix == ".zip":
            self._add_zip(path, label)
        elif suffix in LISTS:
            self.add_list(disk.read(path, MAX_LIST_BYTES, label), label)
        else:
            self.add_picture(label, partial(disk.read, path, MAX_PICTURE_BYTES, label))
        if len(self.entries) == before and not self.deck:
            raise InputError("{file} holds no pictures or words. Put at least 7 in it.", file=label)

    def add_list(self, data: bytes, label: str) -> None:
        document = read_document(data, label, self.encoding)
        if self.choices.pairs is None and (deck := deck_to_print(document, label, self.part)):
            if self.deck:
                raise InputError("{file} is a second deck. Print one at a time.", file=label)
            self.deck = deck
            self.notes += deck.notes
            return
        words = understand(document, label, self.choices, among_pairs=self.among_pairs)
        self.notes += filter(None, [*words.notes, words.question])
        for row in words.rows:
            self._add(Entry(f"{label}:{row.line}", tuple(row.cells)))

    def order_for_deck(self, *, filled: bool) -> None:
        """Make entry n the deck's symbol n: the entry of that name, or else the name as a word.

        Where no name fits, or the names are numbers and emoji are wanted, they go in order.
        """
        assert self.deck
        names, given = self.deck.names, self.entries

        def called(entry: Entry) -> list[str]:
            faces = ([f] if isinstance(f, str) else [f.name, f.filename] for f in entry.faces)
            return [name.casefold() for face in faces for name in face]

        named = {name: entry for entry in reversed(given) for name in called(entry)}
        numbers = all(name.isdecimal() and len(name) < 10 for name in names)
        if (given or (filled and numbers)) and named.keys().isdisjoint(map(str.casefold, names)):
            places = sorted(range(len(names)), key=lambda n: int(names[n]) if numbers else n)
            cards = (tuple(map(places.index, card)) for card in self.deck.cards)
            self.deck = Transcript(tuple(cards), tuple(names[n] for n in places))
            return
        self.entries = [named.get(name.casefold()) or Entry(name, (name,)) for name in names]
        self.entries += [entry for entry in given if entry not in self.entries]

    def add_picture(self, label: str, read: Callable[[], bytes]) -> None:
        self._add(Entry(label, (PictureFile(label, read),)))

    def _add(self, entry: Entry) -> None:
        if len(self.entries) >= MAX_ENTRIES:
            raise _too_many(entry.label)
        self.entries.append(entry)

    def _add_found(self, found: list[tuple[str, Callable[[], bytes]]]) -> None:
        others = []
        for label, read in sorted(found, key=lambda item: _natural(item[0])):
            if names_a_picture(label):
                self.add_picture(printable(label), read)
            else:
                others.append(printable(label))
        if others:
            self.notes.append(Text("Not pictures, so left out: {names}.", names=", ".join(others)))

    def _add_folder(self, folder: Path) -> None:
        def refuse(error: OSError) -> None:
            raise InputError(
                "cannot read {filename}: {why}. Check its rights.",
                filename=error.filename,
                why=error.strerror,
            )

        found: list[tuple[str, Callable[[], bytes]]] = []
        for parent, folders, names in os.walk(folder, onerror=refuse):
            folders[:] = [name for name in folders if not _is_clutter(name)]
            for path in (Path(parent, name) for name in names if not _is_clutter(name)):
                if not path.is_fifo():
                    found.append((str(path), partial(disk.read, path, MAX_PICTURE_BYTES)))
            if len(found) > MAX_ENTRIES:
                raise _too_many(str(folder))
        self._add_found(found)

    def _add_zip(self, path: Path, label: str) -> None:
        with open_zip(path, label, MAX_UNPACKED_BYTES) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir()
                and not any(map(_is_clutter, re.split(r"[\\/]", member.filename)))
            ]
        self._add_found(
            [(f"{label}/{_zip_name(m)}", partial(_unzip, path, label, m)) for m in members]
        )


def _too_many(label: str) -> InputError:
    return InputError(
        "{file}: that is more than {limit} files or words. Pick the ones to use.",
        file=label,
        limit=MAX_ENTRIES,
    )


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name.casefold() in _CLUTTER


def _natural(label: str) -> list[str]:
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", label.lower())
    ]


def _zip_name(member: zipfile.ZipInfo) -> str:
    # macOS writes UTF-8 names and does not say so.
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _damaged_zip(label: str) -> InputError:
    return InputError(
        "{file} is damaged, or locked with a password. Make a new copy of it.", file=label
    )


def open_zip(
    file: Path | io.BytesIO, label: str, limit: int, files: int = 2 * MAX_ENTRIES
) -> zipfile.ZipFile:
    """Open a zip, having refused one that would unpack to more than `limit` bytes."""
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_DAMAGE as error:
        raise _damaged_zip(label) from error
    members = archive.infolist()
    if len(members) > files or sum(member.file_size for member in members) > limit:
        archive.close()
        raise InputError(
            "{file} unpacks to more than {limit} MB or {files} files. Pick the ones to use.",
            file=label,
            limit=limit // MB,
            files=files,
        )
    return archive


def read_member(archive: zipfile.ZipFile, name: str, label: str, limit: int) -> bytes:
    try:
        size = archive.getinfo(name).file_size
        if size <= limit:
            with archive.open(name) as member:
                return member.read(size + 1)
    except (KeyError, *ZIP_DAMAGE) as error:
        raise _damaged_zip(label) from error
    raise disk.too_large(f"{label}/{name}", limit)


def _unzip(path: Path, label: str, member: zipfile.ZipInfo) -> bytes:
    with open_zip(path, label, MAX_UNPACKED_BYTES) as archive:
        return read_member(archive, member.filename, label, MAX_PICTURE_BYTES)
