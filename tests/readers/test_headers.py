import pytest

from spacy_proto.readers.common.headers import guess_header_rows


@pytest.mark.parametrize(
    ("table", "count"),
    [
        ("Feature|Description; Wick|Burns oil", 1),
        ("Feature|Supported; Wick|Yes", 1),
        ("Feature|Glow 2; Wick|Yes; Hook|No", 1),
        ("Lamp|Description; Glow 2|A small lamp", 1),
        ("|Glow 2|Glow 3; Fuel|Oil|Gas; Body|Brass|Tin", 1),
        ("Feature|Glow 2|Glow 3; Fuel|Oil|Gas", 1),
        ("Model|Glow 2|Glow 3; Hook|Yes|No; Wicks|1|2", 1),
        ("No.|Requirement|Compliant?; 1|It has a hook|Yes", 1),
        ("Lamps||; Name|Length (octets)|Notes; Wick|2|", 2),
        ("Model|Glow 2; Fuel|Oil; Wicks|2", 0),
        ("Type|Hanging; Hook|Yes; Lid|No", 0),
        ("Access control|Yes; Hook|No", 0),
        ("Lamps|; Fuel|Oil; Body|Brass", 0),
        ("Model|Glow|Color|Red; Fuel|Oil|Body|Brass", 0),
        ("Hook|Yes|No; Lid|No|No", 0),
        ("Name:|Value; Fuel:|Oil", 0),
        ("1|Wick|Burns oil; 2|Hook|Holds it", 0),
        ("Feature|Description", 0),
    ],
)
def test_header_rows_are_guessed_only_from_clear_signs(table, count):
    assert guess_header_rows([row.split("|") for row in table.split(";")]) == count


def test_empty_tables_and_rows_have_no_header():
    assert guess_header_rows([]) == guess_header_rows([[], [], []]) == 0
