"""Compares names, versions and figures by plain rules, and honours a prohibition."""

from .demand import Demand, read_demand
from .stated import Stated, Verdict

__all__ = ["Demand", "Stated", "Verdict", "read_demand"]
