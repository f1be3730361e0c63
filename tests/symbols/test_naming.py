import pytest

from onematch.symbols.naming import _topics, emoji_for, emoji_for_list, meanings
from onematch.symbols.themes import as_emoji

# A beginner's concrete nouns, model-labelled. Those after the bar have no emoji that shows them.
BEGINNER = {
    "en": "apple baby bag ball banana bed bike bird boat book box boy bread bus cake car cat chair "
    "cheese chicken clock coat cow cup dog door dress duck ear egg elephant eye fish flower foot "
    "frog girl hand hat horse house key leg lion milk monkey moon mouse nose pen pencil pig rain "
    "school sheep shirt shoe snake sock star sun train tree water window | table floor desk wall",
    "fr": "pomme bébé sac ballon banane lit vélo oiseau bateau livre garçon pain bus gâteau "
    "voiture chat chaise fromage poule manteau vache chien porte robe canard oreille œuf poisson "
    "fleur pied main chapeau cheval maison clé lait lune souris nez stylo école soleil arbre "
    "| table sol mur jupe",
    "es": "manzana bebé pelota plátano cama bicicleta pájaro barco libro niño pan coche gato silla "
    "queso vaca perro puerta vestido pato oreja huevo ojo pez flor mano sombrero caballo casa "
    "llave leche luna ratón nariz lápiz escuela sol árbol agua | mesa suelo pared falda",
    "de": "Apfel Baby Ball Banane Bett Fahrrad Vogel Boot Buch Junge Brot Kuchen Auto Katze Stuhl "
    "Käse Kuh Hund Tür Kleid Ente Ohr Ei Auge Fisch Blume Hand Hut Pferd Haus Schlüssel Milch Mond "
    "Maus Nase Schule Sonne Baum Wasser | Tisch Boden Wand Rock",
}


@pytest.mark.parametrize("language", BEGINNER)
def test_what_an_emoji_shows_is_pictured_and_nothing_else(language):
    shown, unshown = (words.split() for words in BEGINNER[language].split("|"))
    assert [word for word in shown if not emoji_for(word, language)] == []
    assert [word for word in unshown if emoji_for(word, language)] == []
    assert all(as_emoji(text) for text in set(meanings(language).values()) - {"-"})
    assert all(as_emoji(text) for t in _topics(language) for text in set(t.values()) - set("-=!"))


@pytest.mark.parametrize(
    ("language", "word", "emoji"),
    [
        ("de", "der Hund", "🐕"),
        ("de", "die Äpfel", "🍎"),
        ("de", "Katze (f)", "🐈"),
        ("de", "die Reise", None),
        ("de", "weinen", None),
        ("de", "spinnen", None),
        ("de", "Spinnen", "🕷️"),
        ("de", "katzen", "🐈"),
        ("fr", "les pommes", "🍎"),
        ("fr", "l’oiseau", "🐦"),
        ("fr", "des chevaux", "🐎"),
        ("fr", "les poissons", "🐟"),
        ("fr", "le fils", None),
        ("fr", "la cage", None),
        ("es", "los leones", "🦁"),
        ("es", "los peces", "🐟"),
        ("es", "las flores", "🌼"),
        ("en", "Mice", "🐁"),
        ("en", "the leaves", "🍃"),
        ("en", "turkey", "🦃"),
        ("en", "to fly", None),
        ("en", "France", None),
        ("en", "happy", None),
    ],
)
def test_articles_and_plurals_are_seen_through(language, word, emoji):
    assert emoji_for(word, language) == emoji


@pytest.mark.parametrize(
    ("language", "words", "emoji"),
    [
        ("fr", "rouge,rose,le bleu,orange,vert", "🔴 🩷 🔵 🟠 🟢"),
        ("fr", "tulipe,rose,rouge,tournesol", "🌷 🌹 - 🌻"),
        ("es", "negro,café,blanco,naranja", "⚫ 🟫 ⚪ 🟠"),
        ("es", "leche,café,naranja,pan", "🥛 ☕ 🍊 🍞"),
        ("de", "eins,zwei,drei,elf", "1️⃣ 2️⃣ 3️⃣ -"),
        ("de", "Polen,die Schweiz,Italien", "🇵🇱 🇨🇭 🇮🇹"),
        ("en", "apple,orange,pear,red,blue,green", "🍎 🍊 🍐 🔴 🔵 🟢"),
        ("en", "football,cricket,tennis,bat", "⚽ 🏏 🎾 -"),
        ("en", "ant,cricket,bat,fly", "🐜 🦗 🦇 🪰"),
        ("en", "to run,fly,eat,watch,swim", "🏃 - - - 🏊"),
        ("en", "go,bus,train,car,see", "- 🚌 🚆 🚗 -"),
        ("en", "circle,diamond,star", "🔵 🔶 ⭐"),
        ("en", "red,orange,blue,circle,diamond,square", "- - - - - -"),
        ("en", "keyboard,mouse,printer", "⌨️ 🖱️ 🖨️"),
        ("en", "Spain,Turkey,China", "🇪🇸 🇹🇷 🇨🇳"),
        ("it", "rosa,verde,blu", "- - -"),
    ],
)
def test_a_word_means_what_its_company_shows(language, words, emoji):
    assert [text or "-" for text in emoji_for_list(words.split(","), language)] == emoji.split()
