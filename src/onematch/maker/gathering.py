"""Turning listed entries into symbols, and saying what was left out and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch

from onematch.errors import InputError
from onematch.locale import Text
from onematch.maker.sources import Entry, PictureFile
from onematch.maker.work import Progress, in_parallel
from onematch.symbols.likeness import lookalikes
from onematch.symbols.pictures import Cutting, Treatment, cut_picture, pixels_for
from onematch.symbols.spool import Spool
from onematch.symbols.symbol import Face, Symbol
from onematch.symbols.themes import as_emoji, emoji_face, theme
from onematch.symbols.words import word_face


@dataclass
class Gatherer:
    pixels: int = pixels_for(85)
    treatments: Mapping[str, Treatment] = field(default_factory=dict)
    font: str | None = None
    upright: bool = False
    with_names: bool = False
    language: str = "en"
    skip_bad: bool = False
    progress: Progress | None = None
    symbols: list[Symbol] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    _spool: Spool = field(default_factory=Spool)

    def check_treatments(self, entries: Sequence[Entry]) -> None:
        files = [f for entry in entries for f in entry.faces if isinstance(f, PictureFile)]
        for pattern in self.treatments:
            if not any(_is_for(pattern, file) for file in files):
                raise InputError(
                    f"--cut {pattern}=…: no picture has that name. Check its spelling."
                )

    def add(self, entries: Sequence[Entry], enough: int) -> None:
        """Load entries until there are `enough` symbols. The rest are not even opened."""
        while entries and len(self.symbols) < enough:
            need = enough - len(self.symbols)
            batch, entries = entries[:need], entries[need:]
            loaded = in_parallel(self._load, batch, "reading", self.progress)
            for entry, result in zip(batch, loaded, strict=True):
                if isinstance(result, Text):
                    self.notes.append(result)
                else:
                    self.keep(result, entry.label)
        self.unread += [entry.label for entry in entries]

    def keep(self, symbol: Symbol, label: str) -> None:
        names = {face.key: other.name for other in self.symbols for face in other.faces}
        if note := repeated(symbol, label, names):
            self.notes.append(note)
        else:
            self.symbols.append(symbol)

    def fill(self, name: str, total: int) -> None:
        """Top up from a theme, passing over what the deck already has in name or in look."""
        before = len(self.symbols)
        taken = {symbol.name.casefold().replace(" ", "-") for symbol in self.symbols}
        spare = [e for e in theme(name) if taken.isdisjoint(map(str.casefold, e.names.values()))]
        while spare and (need := total - len(self.symbols)) > 0:
            batch, spare = spare[:need], spare[need:]
            entries = [Entry(name, (emoji.text,)) for emoji in batch]
            new = list(in_parallel(self.symbol, entries, "reading", self.progress))
            faces = [symbol.faces[0] for symbol in self.symbols[:before] + new]
            clash = {b - before for a, b in lookalikes(faces) if a < before} if before else set()
            for index, (symbol, emoji) in enumerate(zip(new, batch, strict=True)):
                if index not in clash:
                    self.symbols.append(
                        Symbol(emoji.names[self.language], symbol.faces, emoji.names)
                    )
        if 0 < before < len(self.symbols):
            added = len(self.symbols) - before
            self.notes.append(Text("Filled up with {count} emoji.", count=added))

    def _load(self, entry: Entry) -> Symbol | Text:
        try:
            return self.symbol(entry)
        except InputError as error:
            if self.skip_bad:
                return error.text
            raise InputError(f"{error} To go on without it, use --skip-bad.") from error

    def symbol(self, entry: Entry, cuttings: list[Cutting] | None = None) -> Symbol:
        """`cuttings` gets how each of its pictures was cut, for whoever may crop them again."""
        faces: list[Face] = []
        names: list[str] = []
        translations: dict[str, str] = {}
        for source in entry.faces:
            if isinstance(source, PictureFile):
                chosen = (t for key, t in self.treatments.items() if _is_for(key, source))
                treatment = next(chosen, Treatment())
                cutting = cut_picture(source.read(), source.label, treatment, self.pixels)
                if cuttings is not None:
                    cuttings.append(cutting)
                faces.append(cutting.face.kept_in(self._spool))
                names.append(source.name)
            elif emoji := as_emoji(source):
                faces.append(emoji_face(emoji))
                names.append(emoji.names[self.language])
                translations = emoji.names
            else:
                faces.append(word_face(source, self.font, upright=self.upright))
                names.append(source)
        words = [name for name, face in zip(names, faces, strict=True) if face.kind == "word"]
        if words:
            return Symbol(" / ".join(dict.fromkeys(words)), tuple(faces))
        if self.with_names:
            faces.append(word_face(names[0], self.font, upright=self.upright))
        return Symbol(names[0], tuple(faces), translations)


def repeated(symbol: Symbol, label: str, names: Mapping[str, str]) -> Text | None:
    """What to say if the deck has one of its faces already. `names` are by the faces' keys."""
    for key in (face.key for face in symbol.faces if face.key in names):
        return Text(
            "{place} (“{name}”) is the same as “{other}”, so it was left out.",
            place=label,
            name=symbol.name,
            other=names[key],
        )
    return None


def _is_for(pattern: str, file: PictureFile) -> bool:
    names = [name.casefold() for name in (file.label, file.filename, file.name)]
    return any(name == pattern.casefold() or fnmatch(name, pattern.casefold()) for name in names)


def lookalike_warnings(symbols: Sequence[Symbol]) -> list[Text]:
    owners = [index for index, symbol in enumerate(symbols) for _ in symbol.faces]
    faces = [face for symbol in symbols for face in symbol.faces]
    pairs = {(owners[a], owners[b]) for a, b in lookalikes(faces) if owners[a] != owners[b]}
    spelt: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        first = spelt.setdefault(symbol.name.casefold(), index)
        worded = symbol.faces[0].kind == symbols[first].faces[0].kind == "word"
        if first != index and worded and len(symbol.name) > 1:  # "a" and "A" are both to be learnt
            pairs.add((first, index))
    return [
        Text(
            "“{first}” and “{second}” look alike, which breaks the game. Replace one of them.",
            first=symbols[a].name,
            second=symbols[b].name,
        )
        for a, b in sorted(pairs)
    ]
