import pytest

from spacy_proto.layouts import find_layouts
from spacy_proto.readers.plain.rfc import parse_rfc

TCP_START = "Source Port 16, Destination Port 16, Sequence Number 32, Acknowledgment Number 32"
TCP_END = "URG 1, ACK 1, PSH 1, RST 1, SYN 1, FIN 1, Window 16, Checksum 16, Urgent Pointer 16"
HEADERS = {
    (768, 31): "Source Port 16, Destination Port 16, Length 16, Checksum 16, data octets None",
    (791, 836): "Version 4, IHL 4, Type of Service 8, Total Length 16, Identification 16, Flags 3, "
    "Fragment Offset 13, Time to Live 8, Protocol 8, Header Checksum 16, Source Address 32, "
    "Destination Address 32, Options None, Padding None",
    (793, 1079): f"{TCP_START}, Data Offset 4, Reserved 6, {TCP_END}, Options None, "
    "Padding None, data None",
    (1035, 567): "NAME None, TYPE 16, CLASS 16, TTL 32, RDLENGTH 16, RDATA None",
    (1928, 196): "VER 8, CMD 8, RSV 8, ATYP 8, DST.ADDR None, DST.PORT 16",
    (2132, 289): "Code 8, Len 8, Subnet Mask 32",
    (3550, 685): "V 2, P 1, X 1, CC 4, M 1, PT 7, sequence number 16, timestamp 32, "
    "synchronization source (SSRC) identifier 32, contributing source (CSRC) identifiers None",
    (4960, 918): "Chunk Type 8, Chunk Flags 8, Chunk Length 16, Chunk Value None",
    (5905, 1015): "LI 2, VN 3, Mode 3, Stratum 8, Poll 8, Precision 8, Root Delay 32, "
    "Root Dispersion 32, Reference ID 32, Reference Timestamp 64, Origin Timestamp 64, "
    "Receive Timestamp 64, Transmit Timestamp 64, Extension Field 1 None, "
    "Extension Field 2 None, Key Identifier 32, dgst 128",
    (6455, 1535): "FIN 1, RSV1 1, RSV2 1, RSV3 1, opcode 4, MASK 1, Payload len 7, "
    "Extended payload length (if payload len==126/127) None, Masking-key, if MASK set to 1 32, "
    "Payload Data None",
    (7296, 4041): "IKE SA Initiator's SPI 64, IKE SA Responder's SPI 64, Next Payload 8, MjVer 4, "
    "MnVer 4, Exchange Type 8, Flags 8, Message ID 32, Length 32",
    (7296, 4408): "Next Payload 8, C 1, RESERVED 7, Payload Length 16, <Proposals> None",
    (8200, 299): "Version 4, Traffic Class 8, Flow Label 20, Payload Length 16, Next Header 8, "
    "Hop Limit 8, Source Address 128, Destination Address 128",
    (9293, 292): f"{TCP_START}, Data Offset 4, Rsrvd 4, CWR 1, ECE 1, {TCP_END}, "
    "[Options] None, Data None",
}


@pytest.mark.parametrize(("rfc", "line"), HEADERS)
def test_well_known_headers(rfcs, rfc, line):
    text = (rfcs / f"rfc{rfc}.txt").read_bytes().decode("utf-8", "replace")
    placed, _ = find_layouts(parse_rfc(text).blocks)
    (layout,) = (p.layout for p in placed if p.layout.first_line == line)
    assert ", ".join(f"{field.name} {field.bits}" for field in layout.fields) == HEADERS[rfc, line]
