"""Which emoji a word means. Only a whole name counts: a word that is merely related gets none."""

import re
from functools import cache
from pathlib import Path

from onematch.symbols.themes import art_of

_ARTICLES = {
    "en": "a|an|the|some",
    "fr": "le|la|les|un|une|des|du|de la|de l'|l'",
    "es": "el|la|los|las|un|una|unos|unas",
    "de": "der|die|das|ein|eine|den|dem|einen",
}
_GRAMMAR = re.compile(r"\s*\((?:[mfn]|n?[mf]\.?|[mfn]\.|pl\.?|in|e)\)$|,\s*[-–¨].{0,4}$")
_ZODIAC = "♈♉♊♋♌♍♎♏♐♑♒♓⛎"  # their names are those of animals and things


def plain(word: str) -> str:
    """As `meanings` spells it."""
    word = word.casefold().replace("’", "'").replace("œ", "oe")
    return " ".join(_GRAMMAR.sub("", word).replace("-", " ").replace("_", " ").split())


@cache
def names(language: str) -> dict[str, str]:
    """Each emoji that we can draw, with Unicode CLDR's name for it, or else its English one."""
    import emoji

    if language in emoji.LANGUAGES:
        emoji.config.load_language(language)
    return {
        text: about.get(language, about["en"]).strip(":").replace("_", " ")
        for text, about in emoji.EMOJI_DATA.items()
        if about["status"] == emoji.STATUS["fully_qualified"]
        and "skin_tone" not in about["en"]
        and art_of(text)
    }


@cache
def meanings(language: str) -> dict[str, str]:
    """Word → emoji."""
    if language not in _ARTICLES:
        return {}
    flags = re.compile("[🇦-🇿🏴]")
    found = {
        plain(name): text
        for text, name in names(language).items()
        if text[0] not in _ZODIAC and not flags.match(text)
    }
    lines = Path(__file__).with_name("nouns.txt").read_text("utf-8").splitlines()
    head, *rows = (re.split(r" {2}| ?\| ?", line) for line in lines if line[0] != "#")
    for row in rows:
        for word in filter(None, map(plain, row[head.index(language)].split(","))):
            found[word] = row[0]
    return found


def _singulars(word: str, language: str) -> list[str]:
    """German's plurals look like other words (Reise, Reis), so a dictionary is asked. Elsewhere it
    would take too many nouns for verbs (leaves, flores), and the endings are regular."""
    import simplemma

    if language == "de":
        return [plain(simplemma.lemmatize(word.title(), "de"))]
    endings = {
        "en": [("ies", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", "")],
        "fr": [("aux", "al"), ("x", ""), ("s", "")],
        "es": [("ces", "z"), ("ones", "ón"), ("ines", "ín"), ("uses", "ús"), ("s", ""), ("es", "")],
    }[language]
    odd = {"mice": "mouse", "geese": "goose", "feet": "foot", "teeth": "tooth", "men": "man"}
    odd |= {"women": "woman", "children": "child", "oxen": "ox"}
    if language == "en" and word in odd:
        return [odd[word]]
    stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
    # A word that is its own headword is no plural: "fils" is not many a "fil".
    headword = simplemma.is_known(word, language) and simplemma.lemmatize(word, language) == word
    return [] if headword else stems


def emoji_for(word: str, language: str) -> str | None:
    known = meanings(language)
    if not known:
        return None
    whole = plain(word)
    bare = re.sub(rf"^(?:{_ARTICLES[language]})(?:(?<=')\s*|\s+)", "", whole)
    found = known.get(whole) or known.get(bare)
    if not found and bare.isalpha():
        found = next(filter(None, map(known.get, _singulars(bare, language))), None)
    return None if found == "-" else found
