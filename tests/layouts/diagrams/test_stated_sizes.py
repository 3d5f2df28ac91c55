from spacy_proto.layouts.diagrams.stated_sizes import stated_size


def test_only_the_first_sentence_gives_a_size_and_an_abbreviation_does_not_end_it():
    assert stated_size("Serial", "Serial (incl. check digit): 16 octets.").bits == 128
    assert stated_size("Serial", "Serial: Names the sensor. Its key is 16 octets.") is None
