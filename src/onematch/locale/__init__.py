"""Text that is translated when it is shown. Each `.po` catalogue beside this file is a language."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(path.stem for path in _FOLDER.glob("*.po")))
_FORMS = re.compile(r"\{(\w+):([^{}]*\|[^{}]*)\}")
_HINT = re.compile(r" \([^()]*(?:--|onematch )[^()]*\)")
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


@cache
def catalogue(language: str) -> dict[str, str]:
    """English text → its translation. Read from the .po file, so that there is no build step."""
    if language == "en" or language not in LANGUAGES:
        return {}
    from babel.messages.pofile import read_po

    with (_FOLDER / f"{language}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}


@cache
def _plural_rule(language: str) -> Callable[[int], int]:
    """From a count to its place among the language's plural categories, by Unicode's rules."""
    if language == "en":  # the same rule as Babel's, which most commands then need not load
        return lambda count: int(abs(count) != 1)
    from babel import Locale

    rule = Locale.parse(language).plural_form
    own = [category for category in _CATEGORIES if category in {*rule.tags, "other"}]
    return lambda count: own.index(rule(count))


class Text:
    """An English template with `{named}` blanks, and the values that fill them.

    `{n:card|cards}` is the form that agrees with the count `n`. The forms go in the order of the
    language's plural categories, and the last stands for any that are left out.

    Brackets that name a flag or a command, as in `Add more (--fill).`, are said only with `flags`,
    since nobody can type those on a page.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def say(self, language: str, *, flags: bool = False) -> str:
        template = catalogue(language).get(self.template, self.template)
        template = template if flags else _HINT.sub("", template)
        if not self.values:
            return template
        spoken = language if self.template in catalogue(language) else "en"

        def agreeing(found: re.Match[str]) -> str:
            forms, count = found[2].split("|"), self.values[found[1]]
            place = _plural_rule(spoken)(count) if isinstance(count, int) else len(forms)
            return forms[min(place, len(forms) - 1)]

        values = {
            k: getattr(v, "text", v) if isinstance(v, Exception) else v
            for k, v in self.values.items()
        }
        filled = {
            k: v.say(language, flags=flags) if isinstance(v, Text) else v for k, v in values.items()
        }
        return _FORMS.sub(agreeing, template).format(**filled)

    def __str__(self) -> str:
        return self.say("en", flags=True)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"


def as_text(text: Text | str, /, **values: object) -> Text:
    return text if isinstance(text, Text) else Text(text, **values)


def at_most(texts: list[Text], most: int) -> list[Text]:
    """The first of them, and then a count of any others."""
    more = len(texts) - most
    return [*texts[:most], Text("…and {count} more.", count=more)] if more > 0 else texts


def joined(parts: list[Text], between: str = " ") -> Text:
    """Several texts as one."""
    blanks = {f"part{index}": part for index, part in enumerate(parts)}
    return Text(between.join(f"{{{blank}}}" for blank in blanks), **blanks)
