"""Captures that are built in the tests, with Scapy's layers and none of the code under test."""

import io
import struct

from protocols.harbour import HARBOUR
from scapy.layers.inet import IP, TCP
from scapy.layers.l2 import Ether

from spacy_proto.captures.message_file import MessageFile

PORT = 4000
ETHER = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
OUT, BACK = IP(src="192.0.2.1", dst="192.0.2.2"), IP(src="192.0.2.2", dst="192.0.2.1")
RAW_IP = 101


def pcap(frames, link_type=1, snap=None, order="<"):
    records = (
        struct.pack(f"{order}4I", 0, 0, len(data[:snap]), len(data)) + data[:snap]
        for data in map(bytes, frames)
    )
    head = struct.pack(f"{order}IHH4I", 0xA1B2C3D4, 2, 4, 0, 0, 65535, link_type)
    return head + b"".join(records)


def read(capture, traffic, warnings=None):
    file = MessageFile(io.BytesIO(capture), ([] if warnings is None else warnings).append)
    return list(file.messages(traffic, HARBOUR))


def segment(sequence, data=b"", flags="A", is_back=False, ack=0):
    ports = {"sport": PORT, "dport": 50000} if is_back else {"sport": 50000, "dport": PORT}
    header = TCP(seq=sequence % 2**32, ack=ack % 2**32, flags=flags, **ports)
    return (BACK if is_back else OUT) / header / data
