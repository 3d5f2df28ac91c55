"""Decides how each layout is read and built, whatever the target."""

from .messages import plan_messages

__all__ = ["plan_messages"]
