"""Pages that are one file each, and work offline."""

from ._analysis import analysis_page, report_record
from ._vetting import write_vetting

__all__ = ["analysis_page", "report_record", "write_vetting"]
