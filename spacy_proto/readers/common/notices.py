"""Words the warnings for what a reader saw and left out, alike in every format."""

from enum import Enum

from spacy_proto.model.results import DocWarning


class Notice(Enum):
    """What was not read: the code of its warning, and what to say of it."""

    STRUCK = "struck-text", "struck text was left out"
    ICON = "unread-mark", "an icon was not read"
    CONTROL = "unread-mark", "an ActiveX control, such as a check box, was not read"
    EQUATION = "unread-object", "an equation in an old format was not read"
    DOCUMENT = "unread-object", "an embedded file was not read"
    SMART_ART = "unread-object", "the text of a SmartArt graphic was not read"

    def warning(
        self, count: int, *, page: int | None = None, line: int | None = None
    ) -> DocWarning:
        """One warning for `count` places, of which the first is on that page or line."""
        code, what = self.value
        return DocWarning(code, counted(what, count), page=page, line=line)


def counted(what: str, count: int, place: str = "") -> str:
    """Say how often a thing happened. `place` is for formats with neither pages nor lines."""
    if count > 1:
        return f"{what}: {count} places, the first {place or 'here'}"
    return f"{what}: {place}" if place else what
