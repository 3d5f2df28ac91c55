"""What a parser needs beyond names and widths, whichever notation a layout came from."""
