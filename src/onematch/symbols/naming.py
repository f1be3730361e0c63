"""Which emoji a word means. Only a whole name counts: a word that is merely related gets none."""

import re
from collections.abc import Sequence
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
_FLAG = re.compile("[🇦-🇿]|🏴(?!\u200d|$)")
_NEAR, _COMPANY = 3, 2  # places either side of a word, and how many there must share its topic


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


def _tables(file: str, language: str) -> list[dict[str, str]]:
    """Word → emoji, for each run of lines."""
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    head, *rows = (re.split(r" {2}| ?\| ?", line) for line in lines if line[:1] != "#")
    tables: list[dict[str, str]] = [{}]
    for row in rows:
        if row == [""]:
            tables.append({})
        else:
            words = filter(None, map(plain, row[head.index(language)].split(",")))
            tables[-1].update(dict.fromkeys(words, row[0]))
    return tables


@cache
def meanings(language: str) -> dict[str, str]:
    """Word → emoji."""
    if language not in _ARTICLES:
        return {}
    found = {
        plain(name): text
        for text, name in names(language).items()
        if text[0] not in _ZODIAC and not _FLAG.match(text)
    }
    return found | _tables("nouns.txt", language)[0]


@cache
def _topics(language: str) -> list[dict[str, str]]:
    if language not in _ARTICLES:
        return []
    *topics, countries = _tables("topics.txt", language)
    flags = {
        plain(name if language == "en" else name.partition(" ")[2]): text  # "drapeau Italie"
        for text, name in names(language).items()
        if _FLAG.match(text)
    }
    return [*topics, flags | countries]


def _is_headword(word: str, language: str) -> bool:
    import simplemma

    return simplemma.is_known(word, language) and simplemma.lemmatize(word, language) == word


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
    return [] if _is_headword(word, language) else stems


def language_of(words: Sequence[str], likely: str) -> str:
    """That in which most of them name something; the `likely` one wins a tie."""
    lasts = [plain(word).replace("'", " ").rpartition(" ")[2] for word in words]

    def known(language: str) -> int:
        vocabulary = set(meanings(language)).union(*_topics(language))
        return sum(word in vocabulary for word in lasts)

    return max((likely, *_ARTICLES), key=known)


def _bare(word: str, language: str) -> str:
    return re.sub(rf"^(?:{_ARTICLES.get(language, '')})(?:(?<=')\s*|\s+)", "", plain(word))


def _is_verb(word: str, language: str) -> bool:
    """In German, "spinnen" is something to do, and only "Spinnen" are spiders."""
    small = language == "de" and word.isalpha() and word.islower() and word.endswith("n")
    return small and _is_headword(word, language)


def emoji_for(word: str, language: str) -> str | None:
    known = meanings(language)
    if not known:
        return None
    bare = _bare(word, language)
    found = known.get(plain(word)) or known.get(bare)
    if not found and bare.isalpha() and not _is_verb(word, language):
        found = next(filter(None, map(known.get, _singulars(bare, language))), None)
    return None if found == "-" else found


def emoji_for_list(words: Sequence[str], language: str) -> list[str | None]:
    """As `emoji_for`, except that a word among others of one topic has that topic's meaning."""
    alone = [emoji_for(word, language) for word in words]
    found, bare = list(alone), [_bare(word, language).removeprefix("to ") for word in words]
    for topic in _topics(language):
        misleads = "!" in map(topic.get, bare)
        for n, meaning in enumerate(map(topic.get, bare)):
            if meaning in (None, "=", "!"):
                continue
            near = [m for m in range(len(words))[max(0, n - _NEAR) : n + _NEAR + 1] if m != n]
            company = sum(bare[m] in topic for m in near)
            others = sum(bare[m] not in topic and bool(alone[m]) for m in near)
            if company >= _COMPANY and (not alone[n] or company > others):
                found[n] = None if misleads or meaning == "-" else meaning
    return found
