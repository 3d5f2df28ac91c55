"""Packet diagrams that are given as the source of a drawing: Mermaid, packetdiag and protocol."""
