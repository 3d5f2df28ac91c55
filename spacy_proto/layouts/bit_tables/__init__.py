"""Word-processor tables that draw bits, as 3GPP uses them."""
