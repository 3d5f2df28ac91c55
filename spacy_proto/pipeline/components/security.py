"""`proto_security`: the sentences of a specification that bear on security."""

from .sentence_head import SentenceHead


class Security(SentenceHead):
    """Sets `sent._.security`, with 5GSC's three classes, in specifications and plain text."""

    _key = _score_prefix = "security"
    _default_labels = ("security", "non_security", "undefined")
