"""The headers that are compared with tshark's own dissectors, and what it calls their fields."""

from typing import NamedTuple


class Header(NamedTuple):
    """`fields` has "ours=theirs" pairs; theirs lack the prefix, and "/4" divides their value.

    `only` has "theirs=value" pairs that pick the packets of this format. `filled` names the fields
    that fill themselves in.
    """

    protocol: str
    rfc: int
    line: int
    fields: str
    only: str = ""
    filled: str = ""

    @property
    def name(self):
        return f"{self.protocol}-{self.rfc}-{self.line}"


def pairs(text):
    return [pair.split("=") for pair in text.split()]


_OSPF = """version=version type=msg packet_length=packet_length router_id=srcrouter area_id=area_id
    checksum=checksum autype=auth.type"""
_VRRP = "version=version type=type virtual_rtr_id=virt_rtr_id priority=prio checksum=checksum"
_GRE = "c=flags.checksum ver=flags.version protocol_type=proto checksum=checksum"
_ECHO = "type=type code=code checksum=checksum"

HEADERS = [
    Header(
        "ip",
        791,
        840,
        """version=version ihl=hdr_len/4 type_of_service=dsfield total_length=len identification=id
        flags=flags fragment_offset=frag_offset time_to_live=ttl protocol=proto
        header_checksum=checksum source_address=src destination_address=dst""",
        filled="ihl total_length header_checksum",
    ),
    Header(
        "ipv6",
        8200,
        300,
        """version=version traffic_class=tclass flow_label=flow payload_length=plen next_header=nxt
        hop_limit=hlim source_address=src destination_address=dst""",
        filled="payload_length",
    ),
    Header(
        "tcp",
        9293,
        300,
        """source_port=srcport destination_port=dstport sequence_number=seq_raw
        acknowledgment_number=ack_raw data_offset=hdr_len/4 cwr=flags.cwr ece=flags.ece
        urg=flags.urg ack=flags.ack psh=flags.push rst=flags.reset syn=flags.syn fin=flags.fin
        window=window_size_value checksum=checksum urgent_pointer=urgent_pointer options=options
        data=payload""",
        filled="data_offset checksum",
    ),
    Header(
        "udp",
        768,
        35,
        """source_port=srcport destination_port=dstport length=length checksum=checksum
        data_octets=payload""",
        filled="length checksum",
    ),
    Header("icmp", 792, 765, f"{_ECHO} identifier=ident sequence_number=seq", "type=8", "checksum"),
    Header("icmp", 792, 300, _ECHO, "type=11", "checksum"),
    Header(
        "icmpv6",
        4443,
        700,
        f"{_ECHO} identifier=echo.identifier sequence_number=echo.sequence_number",
        "type=128",
        "checksum",
    ),
    Header(
        "dns",
        1035,
        1410,
        """id=id qr=flags.response opcode=flags.opcode aa=flags.authoritative tc=flags.truncated
        rd=flags.recdesired ra=flags.recavail rcode=flags.rcode qdcount=count.queries
        ancount=count.answers nscount=count.auth_rr arcount=count.add_rr""",
    ),
    Header(
        "ntp",
        5905,
        1020,
        """li=flags.li vn=flags.vn mode=flags.mode stratum=stratum poll=ppoll precision=precision
        root_delay=rootdelay root_dispersion=rootdispersion reference_id=refid
        reference_timestamp=reftime origin_timestamp=org receive_timestamp=rec
        transmit_timestamp=xmt""",
    ),
    Header(
        "sctp",
        9260,
        865,
        """source_port_number=srcport destination_port_number=dstport
        verification_tag=verification_tag checksum=checksum""",
    ),
    Header("gre", 2784, 106, _GRE),
    Header(
        "gre",
        2890,
        86,
        f"{_GRE} k=flags.key s=flags.sequence_number key=key sequence_number=sequence_number",
        "flags.routing=0",
    ),
    Header("vxlan", 7348, 645, "i=flag_i vxlan_network_identifier=vni reserved_2=reserved8"),
    Header(
        "vrrp",
        3768,
        530,
        f"""{_VRRP} count_ip_addrs=addr_count auth_type=auth_type adver_int=adver_int
        ip_address=ip_addr""",
        "version=2",
        "count_ip_addrs checksum",
    ),
    Header(
        "vrrp",
        5798,
        800,
        f"{_VRRP} count_ipvx_addr=addr_count max_adver_int=short_adver_int",
        "version=3",
        "checksum",
    ),
    Header("ospf", 2328, 9465, _OSPF, filled="packet_length checksum"),
    Header(
        "ospf",
        2328,
        9625,
        f"""{_OSPF} network_mask=hello.network_mask hello_interval=hello.hello_interval
        options=v2.options rtr_pri=hello.router_priority
        router_dead_interval=hello.router_dead_interval designated_router=hello.designated_router
        backup_designated_router=hello.backup_designated_router neighbor=hello.active_neighbor""",
        "msg=1",
        "packet_length",
    ),
    Header(
        "igmp",
        2236,
        77,
        "type=type max_resp_time=max_resp checksum=checksum group_address=maddr",
        "version=2",
        "checksum",
    ),
    Header(
        "radius",
        2865,
        740,
        "code=code identifier=id length=length authenticator=authenticator",
        filled="length",
    ),
    Header(
        "dhcp",
        2131,
        460,
        """op=type htype=hw.type hlen=hw.len hops=hops xid=id secs=secs flags=flags ciaddr=ip.client
        yiaddr=ip.your siaddr=ip.server giaddr=ip.relay sname=server file=file""",
    ),
    Header(
        "bfd",
        5880,
        365,
        """vers=version diag=diag sta=sta p=flags.p f=flags.f c=flags.c a=flags.a d=flags.d
        m=flags.m detect_mult=detect_time_multiplier length=message_length
        my_discriminator=my_discriminator your_discriminator=your_discriminator
        desired_min_tx_interval=desired_min_tx_interval
        required_min_rx_interval=required_min_rx_interval
        required_min_echo_rx_interval=required_min_echo_interval""",
        filled="length",
    ),
    Header(
        "dccp",
        4340,
        1035,
        """source_port=srcport dest_port=dstport data_offset=data_offset ccval=ccval cscov=cscov
        checksum=checksum type=type x=x sequence_number=seq_raw""",
    ),
    Header("mpls", 3032, 155, "label=label exp=exp s=bottom ttl=ttl"),
]
