import random
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onematch import InputError, build, check, complete, full_deck, read_deck, repair, trivial_deck
from onematch.studio.maths import examine
from tests.decks.test_building import is_valid

FANO = [list(card) for card in ("abc", "ade", "afg", "bdf", "beg", "cdg", "cef")]


def named(mended):
    return {frozenset(mended.cards.named(card)) for card in mended.cards.cards}


def told(mended):
    return " ".join(map(str, mended.notes))


def test_faults_are_told_in_the_users_own_names():
    report = check(
        [["sun", "key", "cat"], ["sun", "key", "dog"], ["hat", "hat", "bee"], ["cat", "dog"]]
    )
    messages = [str(fault.message) for fault in report.faults]
    assert "card 1 and card 2: both cards have “sun”, “key”." in messages
    assert "card 3: “hat” is there more than once." in messages
    assert "card 4: 2 symbols, not 3." in messages
    assert "card 1 and card 3: no symbol in common." in messages


@pytest.mark.parametrize(
    ("cards", "properties"),
    [
        (FANO, (False, True, True, True, True)),
        (FANO[:6], (False, False, False, False, False)),
        (trivial_deck(3, 9), (True, False, False, False, False)),
        (build(6, degree=5).deck, (False, False, False, True, False)),
        (build(7).deck, (False, True, None, False, False)),
    ],
)
def test_trivial_closed_complete_regular_dual(cards, properties):
    assert tuple(check(cards).properties.values()) == properties


def test_the_box_has_42_14_and_1_and_lacks_two_cards():
    report = check(full_deck(8).cards[:55])
    assert report.degrees == {8: 42, 7: 14, 6: 1}
    assert {tuple(sorted(map(int, card))) for card in report.missing_cards} == {*full_deck(8)[55:]}
    assert all(bound.holds for bound in report.bounds)


@given(st.randoms(use_true_random=False), st.integers(1, 10))
def test_lost_cards_are_found_again(rng, lost):
    deck = full_deck(8)
    mended = complete(rng.sample(deck.cards, 57 - lost))
    assert mended.changes == lost
    assert is_valid(mended.cards.cards)


def test_a_symbol_that_is_on_no_card_gets_a_new_name():
    cards = [[f"s{s}" for s in card] for card in full_deck(8) if 5 not in card][2:]
    mended = complete(cards)
    assert (mended.changes, mended.unique) == (10, True)
    assert sum("new-1" in card for card in named(mended)) == 8
    assert "made up" in told(mended)


def test_several_ways_to_complete_are_admitted():
    assert complete(FANO[:3]).unique is False


def test_a_deck_of_no_plane_gets_what_can_be_added():
    mended = complete(build(7).deck.cards[:-1], time_limit=2)
    assert mended.changes == 1
    assert "not part of any full deck" in told(mended)


def test_the_page_offers_to_print_a_card_that_is_added_to_a_deck_of_no_plane():
    rest = [list(map(str, card)) for card in build(7).deck.cards[:-1]]
    answer = examine("\n".join(map(" ".join, rest)), "complete", "rows", False, "en")
    assert answer["verdict"] == "1 card added."
    (added,) = answer["missing"]
    assert check([*rest, added]).valid


def test_only_a_valid_deck_is_completed():
    with pytest.raises(InputError, match="Repair"):
        complete([*FANO[:3], list("abd")])


def test_cards_that_all_have_one_symbol_are_judged_by_the_usual_rule():
    assert repair([*FANO[:3], list("abd")]).changes > 0
    assert told(repair(trivial_deck(3, 5))) == "The deck is valid as it is."


@pytest.mark.parametrize("seed", range(12))
def test_five_wrong_symbols_are_put_right_with_ten_cards_missing(seed):
    rng = random.Random(seed)
    right = [list(card) for card in rng.sample(full_deck(8).cards, 47)]
    typed = [card[:] for card in right]
    for card, place in rng.sample(list(product(range(47 if seed % 2 else 3), range(8))), 5):
        typed[card][place] = rng.choice([s for s in range(58) if s not in right[card]])
    mended = repair(typed, time_limit=60)
    assert mended.changes <= 5
    assert is_valid(mended.cards.cards)
    if mended.changes == 5 and mended.unique:
        assert named(mended) == {frozenset(map(str, card)) for card in right}


@given(
    st.lists(
        st.lists(st.integers(0, 5), min_size=3, max_size=3),
        min_size=3,
        max_size=4,
        unique_by=frozenset,
    )
)
def test_no_repair_is_shorter_than_ours(cards):
    mended = repair(cards)
    cells = list(product(range(len(cards)), range(3)))
    for count in range(min(mended.changes, 3)):
        for chosen, values in product(combinations(cells, count), product(range(8), repeat=count)):
            tried = [card[:] for card in cards]
            for (card, place), value in zip(chosen, values, strict=True):
                tried[card][place] = value
            assert not is_valid(tried)
    assert is_valid(mended.cards.cards)


def test_a_misspelling_is_pointed_out():
    cards = [[{0: "Snowflake"}.get(s, f"thing {s}") for s in card] for card in full_deck(4)]
    cards[0][0] = "snow flake"
    mended = repair(cards)
    assert mended.changes == 1
    assert "“snow flake” looks like a misspelling of “Snowflake”" in told(mended)


def test_a_forgotten_symbol_a_spare_one_and_a_copied_card_are_mended():
    mended = repair([FANO[0][:2], [*FANO[1], "b"], *FANO[2:], FANO[4]])
    assert named(mended) == set(map(frozenset, FANO))
    assert "copy" in told(mended)


def test_a_hopeless_repair_gives_up_and_says_what_it_knows():
    rng = random.Random(1)
    mended = repair([rng.sample(range(57), 8) for _ in range(57)], time_limit=0.3)
    assert mended.cards is None
    assert "at least" in told(mended)


@pytest.mark.parametrize(
    ("file", "changes", "missing"),
    [
        ("box-55-french.txt", 0, 2),
        ("box-57-crosses.csv", 0, 0),
        ("report-13-faulty.txt", 4, 0),
        ("seven-broken.txt", 1, 1),
    ],
)
def test_real_transcriptions(shared, file, changes, missing):
    mended = repair(read_deck(shared / "decks" / file))
    assert mended.changes == changes
    assert complete(mended.cards).changes == missing
