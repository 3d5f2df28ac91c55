import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.ml.hashed import HashEncoder


@given(st.lists(st.text("ab 1.", max_size=12), min_size=1, max_size=5))
def test_prediction_gives_the_vectors_that_training_does(texts):
    torch.manual_seed(0)
    encoder = HashEncoder(50, 4, 6, dropout=0.0)
    torch.testing.assert_close(encoder.eval()(texts), encoder.train()(texts), atol=1e-4, rtol=0)
