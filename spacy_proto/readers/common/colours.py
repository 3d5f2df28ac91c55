"""Tells whether text can be seen against its ground."""

FAINT = 12  # of 255: a difference in colour, or an opacity, that does not show


def look_alike(first: int, second: int) -> bool:
    """Whether two colours, each written as 0xRRGGBB, cannot be told apart."""
    return all(abs((first >> at & 255) - (second >> at & 255)) <= FAINT for at in (16, 8, 0))
