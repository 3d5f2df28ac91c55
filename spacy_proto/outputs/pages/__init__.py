"""Pages that are one file each, and work offline."""

from .analysis import analysis_page, report_record
from .vetting import write_vetting

__all__ = ["analysis_page", "report_record", "write_vetting"]
