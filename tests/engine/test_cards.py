import pytest

from blackjack.cards import DECK, NotACard, card_name, count_by_value, parse_card, parse_cards


def test_a_deck_has_52_named_cards_and_16_that_count_ten():
    assert len(set(map(card_name, DECK))) == 52
    assert card_name("0H") == "ten of hearts"
    assert count_by_value(DECK) == (4,) * 9 + (16,)


@pytest.mark.parametrize("typed", ["0H", "10H", "10h", " th ", "10♥", "T♥️"])
def test_spellings_of_the_ten(typed):
    assert parse_card(typed) == "0H"


@pytest.mark.parametrize("typed", ["KH, QC", "(KH, QC)", " kh  qc ", "KH;QC", "['KH','QC']"])
def test_spellings_of_a_list(typed):
    assert parse_cards(typed) == ["KH", "QC"]


@pytest.mark.parametrize("typed", ["", "K", "1H", "11H", "100H", "HK", "KX", "KHH"])
def test_what_is_not_a_card(typed):
    with pytest.raises(NotACard):
        parse_card(typed)


def test_bare_ranks_where_they_are_allowed():
    assert parse_cards("10 t k KH", ranks=True) == ["0", "0", "K", "KH"]
