"""Writes a Wireshark plugin in Lua."""
