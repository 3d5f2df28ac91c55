import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.readers.common.symbols import UNKNOWN_SYMBOL, from_symbol_font, is_symbol_font


@pytest.mark.parametrize(
    ("font", "text", "shown"),
    [
        ("Symbol", "50 mW \xa3 \uf0b3\uf020\uf0b1\uf0d6\uf0fb", "50 µΩ ≤ ≥ ±√⌋"),
        ("ABCDEF+SymbolMT", "\uf06d≤", "µ≤"),
        ("Wingdings-Regular", "üû\uf0fe\uf0fd\uf0a8oq\u0178", "✓✗☑☒☐☐❑•"),
        ("Wingdings 2", "PORT\uf0a3", "✓✗☑☒☐"),
        ("Wingdings 3", "u", "▶"),
        ("Webdings", "ar", "✓✗"),
        ("ZapfDingbats", "348n✔", "✓✓✗■✔"),
        ("Font Awesome 6 Free", "a\uf00c\uf00d", "a✓✗"),
        ("Material Icons", "\ue5ca\ue5cd", "✓✗"),
        ("Wingdings", "7", UNKNOWN_SYMBOL),
    ],
)
def test_a_symbol_font_shows_its_own_characters(font, text, shown):
    assert is_symbol_font(font)
    assert from_symbol_font(text, font) == shown


@pytest.mark.parametrize("font", ["Arial", "Segoe UI Symbol", "Noto Sans Symbols", "OpenSymbol"])
def test_a_font_that_follows_unicode_is_left_alone(font):
    assert not is_symbol_font(font)
    assert from_symbol_font("50 mW ü", font) == "50 mW ü"


@given(st.text(), st.sampled_from(["Symbol", "Wingdings", "FontAwesome"]))
def test_each_character_gives_one(text, font):
    assert len(from_symbol_font(text, font)) == len(text)
