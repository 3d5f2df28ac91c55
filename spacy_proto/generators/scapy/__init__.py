"""Writes a module of Scapy `Packet` classes."""
