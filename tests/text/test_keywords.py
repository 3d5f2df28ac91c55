import pytest

from spacy_proto.text.keywords import find_modalities, strongest


def find_modality(sentence, kind):
    return strongest(find_modalities(sentence, kind))


def test_every_key_word_is_listed_in_order():
    sentence = "It MAY dim, MUST blink, MUST\nNOT smoke, MUST not hum and MUST not only glow."
    assert find_modalities(sentence, "rfc") == ["MAY", "MUST", "MUST NOT", "MUST NOT", "MUST"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A lantern MUST blink.", "MUST"),
        ("A lantern MUST  NOT blink.", "MUST NOT"),
        ("A lantern SHALL blink.", "SHALL"),
        ("Blinking is NOT RECOMMENDED.", "NOT RECOMMENDED"),
        ("Blinking is OPTIONAL.", "OPTIONAL"),
        ("It MAY dim, SHOULD blink and MUST NOT smoke.", "MUST NOT"),
        ("It SHOULD NOT dim, and oil is RECOMMENDED.", "SHOULD NOT"),
        ("Oil is REQUIRED, and it MUST be clean.", "REQUIRED"),
        ("A lantern must blink.", None),
        ("The MUSTARD flag and OIL_REQUIRED and MUST-BE-ZERO are names.", None),
        ('The word "MUST" is strong.', None),
        ('Unlike "MUST," this SHOULD be weak.', "SHOULD"),
        ('It says that "lanterns MUST blink".', "MUST"),
        ("Here the words MUST, SHOULD and MAY are to be interpreted as usual.", None),
        ("These words MUST be interpreted as integers.", "MUST"),
    ],
)
@pytest.mark.parametrize("kind", ["rfc", "text"])
def test_bcp_14(sentence, expected, kind):
    assert find_modality(sentence, kind) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The lamp may dim but shall not smoke.", "SHALL NOT"),
        ("The lamp should blink.", "SHOULD"),
        ("The lamp need not blink.", "NEED NOT"),
        ("The lamp may blink.", "MAY"),
        ("The lamp shall not only blink but hum.", "SHALL"),
        ("The lamp was approved in May.", None),
        ("May 2031 saw a shallow lamp.", None),
        ('The verb "shall" binds.', None),
    ],
)
def test_3gpp(sentence, expected):
    assert find_modality(sentence, "3gpp") == expected


def test_vendors_have_no_modality():
    assert find_modality("You MUST change the wick.", "vendor") is None
