"""A worker's job: finding emoji by name."""

import unicodedata
from functools import cache

from onematch.symbols import naming
from onematch.symbols.themes import art_of, as_emoji, theme

_MOST = 60


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", naming.plain(text).replace("'", " ").replace(":", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).split()


@cache
def _name_words(language: str) -> dict[str, list[str]]:
    return {text: _words(name) for text, name in naming.names(language).items()}


def _named(query: str, language: str) -> list[str]:
    """The one that the word means, then those with its whole words, then with their beginnings."""
    words, names = _words(query), naming.names(language)
    own, english = _name_words(language), _name_words("en")

    def rank(text: str) -> tuple[bool, int]:
        return not set(words) <= set(own[text]), len(names[text])

    def fits(text: str) -> bool:
        either = own[text] + english[text]
        begun = all(any(it.startswith(word) for it in either) for word in words)
        return begun or "".join(own[text]) == "".join(words)  # hotdog, snow man

    meant = naming.meanings(language).get(naming.plain(query), "-")
    found = sorted(filter(fits, names), key=rank) if words else []
    return found if meant == "-" else [meant, *(text for text in found if text != meant)]


def search(query: str, language: str) -> list[dict[str, str]]:
    """With no query, the built-in deck's."""
    names = naming.names(language)
    if not query.strip():
        found = [entry.text for entry in theme("mixed")]
    elif pasted := as_emoji(query.strip()):
        found = [pasted.text]
    # Only then are plurals and articles tried, as that loads a dictionary.
    elif not (found := _named(query, language)) and (meant := naming.emoji_for(query, language)):
        found = list(dict.fromkeys([meant, *_named(names.get(meant, ""), language)]))
    return [
        {"text": text, "name": names.get(text, text), "code": path.stem}
        for text in found[:_MOST]
        if (path := art_of(text))
    ]
