"""Word-processor tables that draw bits, as 3GPP uses them."""

from ._find import find_bit_tables
from ._references import OCTET_LIST, OctetIndex, TableEvidence

__all__ = ["OCTET_LIST", "OctetIndex", "TableEvidence", "find_bit_tables"]
