"""Finds the messages in a packet capture, or in text in hex.

file -> `frames` -> `packets`, with `fragments` -> `traffic` -> `tcp_streams` -> `stream_cutter`
"""
