"""Reads a yes or a no from a cell or a line: "✗", "Not supported", "☐ Yes ☑ No"."""

import re
from typing import Literal, NamedTuple

from . import answer_patterns as patterns
from .marks import AS_EMPTY_BOXES, USUAL_FORMS, with_boxes_as_marks

# "duty" leaves it to the customer. "no-claim" is no answer at all, such as "N/A" or a blank.
Stance = Literal["has", "lacks", "partial", "planned", "duty", "no-claim"]
CLAIMING: tuple[Stance, ...] = ("has", "partial")

# "Yes, in part" opens as a yes does, so the order matters.
_WORDS: dict[Stance, re.Pattern[str]] = {
    "partial": patterns.PARTIAL,
    "planned": patterns.PLANNED,
    "duty": patterns.DUTY,
    "has": patterns.YES,
    "lacks": patterns.NO,
    "no-claim": patterns.NO_ANSWER,
}
_SHORT_WORDS: dict[Stance, re.Pattern[str]] = {
    "partial": patterns.SHORT_PARTIAL,
    "planned": patterns.SHORT_PLANNED,
    "duty": patterns.SHORT_DUTY,
    "no-claim": patterns.SHORT_NOTHING,
    "lacks": patterns.SHORT_NO,
    "has": patterns.SHORT_YES,
}
_BEFORE_MARK = (":", "?", " -", "–", "—")


class Statement(NamedTuple):
    """What is said outright of a feature. `subject` is its words, without the answer or remark."""

    subject: str
    stance: Stance
    remark: str = ""


class Marks(NamedTuple):
    """Which marks a text uses. Some mean what they do only beside others."""

    ticks: bool
    empty_boxes: bool
    crosses: bool
    crossed_boxes: bool

    @classmethod
    def used_in(cls, text: str) -> "Marks":
        shapes = {USUAL_FORMS[x[0]] for x in patterns.MARK.findall(with_boxes_as_marks(text))}
        return cls("✓" in shapes or "☑" in shapes, "☐" in shapes, "✗" in shapes, "☒" in shapes)


# The marks of a table or list, and then those of its document.
Surroundings = tuple[Marks, ...]


def mark_stance(mark: str, around: Surroundings) -> Stance:
    """Read "☒" as no beside a tick, and as yes beside "☐". Only empty boxes are a blank form."""
    shape = USUAL_FORMS[mark[0]]
    if shape == "✗":
        return "lacks"
    if shape == "☐":
        return "lacks" if any(each.ticks or each.crossed_boxes for each in around) else "no-claim"
    if shape != "☒":
        return "has"
    telling = next((each for each in around if each.ticks or each.empty_boxes), None)
    return "no-claim" if telling is None else "lacks" if telling.ticks else "has"


def word_stance(text: str) -> Stance | None:
    """The stance of a text that is an answer in words, such as "No (planned)"."""
    words = patterns.PICTURE.sub("", text.strip().lower())
    return next((stance for stance, form in _WORDS.items() if form.match(words)), None)


def asked_stance(text: str) -> Stance | None:
    """The stance of a text where an answer is due. There, "PC" and "Customer" are answers too."""
    words = text.strip().lower().removesuffix(".")
    short = (stance for stance, form in _SHORT_WORDS.items() if form.fullmatch(words))
    return word_stance(text) or next(short, None)


def asks(label: str) -> bool:
    """Whether a header or label asks for an answer, as "Supported" and "Status" do."""
    return bool(patterns.ANSWER_HEADER.fullmatch(label.lower()))


def after_answer(text: str) -> str:
    """The remark in a text that opens with its answer: "by a TPM" in "Yes (by a TPM)"."""
    gap = patterns.AFTER_ANSWER.search(text)
    return text[gap.end() :].removesuffix(")" * gap[0].endswith("(")) if gap else ""


def marked_statements(text: str, around: Surroundings) -> list[Statement]:
    """Read the marks of a text: "☐ Boot", "Boot ✗", "☑ TLS ☐ SSH", or "Boot: ☐ Yes ☑ No".

    The subject is empty where the text is only an answer.
    """
    if patterns.OFF_BUTTON.search(text) and "Yes" in text.title():
        text = patterns.ON_BUTTON.sub("☑", patterns.OFF_BUTTON.sub("☐", text))
    text = with_boxes_as_marks(text)
    if around and (around[0].ticks or around[0].crossed_boxes):
        text = text.translate(AS_EMPTY_BOXES)
    if not (marks := patterns.MARK.findall(text)):
        return []
    pieces = [piece.strip(" :|/,;()") for piece in patterns.MARK.split(text)]
    own = (Marks.used_in(text), *around)
    stances = [mark_stance(mark, own) for mark in marks]
    if len(marks) == 1 and not (pieces[1] and word_stance(pieces[1])):
        if patterns.BEFORE_BUTTON.search(pieces[0][-20:]):
            return []
        if patterns.ITEM_LABEL.fullmatch(pieces[0][:20]) and pieces[1]:
            return [Statement(" ".join(pieces), stances[0])]
        if all(pieces):
            before, _, rest = text.partition(marks[0])
            is_answer = before.rstrip().endswith(_BEFORE_MARK) or patterns.REMARK.match(rest)
            return [Statement(pieces[0].rstrip(" -–—"), stances[0])] if is_answer else []
        own_words = pieces[0] or pieces[1]
        said = split_answer(own_words) or Statement(own_words, "has")
        return [said._replace(stance=_chosen([said.stance], stances))]
    subject, labels = pieces[0], pieces[1:]
    after = patterns.MARK.split(text)[1:]
    has_tail = patterns.REMARK.match(after[-1]) or after[0].startswith((",", ";"))
    if pieces[0] and has_tail and not (word_stance(pieces[1]) and word_stance(pieces[-1])):
        pieces[-1] = ""  # "Logs ✓, roles ✗ (planned)"
    if not pieces[-1]:  # each mark follows its label
        subject, labels = "", pieces[:-1]
        if word_stance(labels[-1]) and not word_stance(labels[0]):
            subject, _, labels[0] = labels[0].rpartition(" ")
    answers = list(map(word_stance, labels))
    if any(answers):
        remark = after_answer(labels[0]) if len(labels) == 1 else ""
        return [Statement(subject, _chosen(answers, stances), remark)]
    return [Statement(*each) for each in zip(labels, stances, strict=True)]


def _chosen(answers: list[Stance | None], marks: list[Stance]) -> Stance:
    """The answer whose box is ticked. A lone "✗ No" says no twice."""
    if len(marks) == 1 and marks[0] != "has":
        return "lacks" if "lacks" in (marks[0], answers[0]) else "no-claim"
    ticked = {answer for answer, mark in zip(answers, marks, strict=True) if mark == "has"}
    return (ticked.pop() or "has") if len(ticked) == 1 else "no-claim"


def split_answer(text: str) -> Statement | None:
    """Read a line that ends in its answer: "Secure boot: No", "Secure boot (not supported)"."""
    for gap in patterns.BEFORE_ANSWER.finditer(text, 1):
        subject, rest = text[: gap.start()], text[gap.end() :]
        rest = rest if rest.endswith("...") else rest.rstrip(").")
        # Where only a space parts them, "Serial No." and "Click Yes." are no answers.
        if gap[0] == " " and (text.endswith(".") or len(rest.split()) > 2):
            continue
        is_last_item = gap[0].endswith("(") or ": " in subject
        if is_last_item and patterns.LAST_OF_LIST.search(subject):
            continue  # "SSH, FTP (not supported)" says nothing of SSH
        stance = asked_stance(rest) if gap[0] != " " and asks(subject) else word_stance(rest)
        if stance and not (gap[0] == " " and stance == "has"):
            return Statement(subject, stance, after_answer(text[gap.end() :]))
    return None
