import random
from typing import NamedTuple

import pytest

from spacy_proto.vetting.demands import Stated, read_demand


class Passage(NamedTuple):
    text: str
    context: str = ""
    answer: str | None = None


def judged(requirement, *passages):
    passages = [Passage(each) if isinstance(each, str) else each for each in passages]
    verdicts = Stated(passages).judge(read_demand(requirement))
    return [verdicts.get(index) for index in range(len(passages))]


# A requirement, and under it each passage after its verdict when it stands alone.
CASES = """
The device shall support WPA3.
  falls_short Wireless security: WPA2 Personal and Enterprise.
  falls_short Security: WEP, WPA-PSK
  meets Security: WPA/WPA2/WPA3-SAE
  lacks WPA3 is not supported.
The device shall support TLS 1.2 or later.
  meets The web server uses TLS 1.3.
  meets Security: TLSv1.1/1.2
  - Protocols: SSL v3, TLS
  falls_short Supports TLS 1.0 and 1.1.
  - Protocols: SSL/TLS
  - TLS 1.3 is not supported.
TLS 1.2 and 1.3 are required.
  partial Uses TLS 1.3
  meets TLS 1.0 to 1.3
Only TLS 1.2 or higher shall be used.
  violates Supports TLS 1.0, 1.1 and 1.2
  meets Supports TLS 1.2
SNMPv3 shall be supported for monitoring.
  meets SNMP: SNMP (v1, v2, v3)
  meets SNMP V1/V2c/V3
  meets SNMP: v3
  falls_short SNMP v1/v2c
  - SNMP traps
  - SNMP v3 will be supported in a future release.
AES with a key length of at least 256 bits shall be available.
  meets Ciphers: AES128, AES192, AES256
  meets AES-256-GCM
  meets 128/256-bit AES
  falls_short 128-bit AES encryption
  - Encryption: AES
Keys shall be RSA 2048 or stronger.
  meets RSA keys of 4096 bits
  falls_short RSA-1024
Hashes shall use SHA-2.
  meets HMAC-SHA384
  falls_short Authentication: MD5, SHA1
The module shall be validated to FIPS 140-2 Level 2.
  meets FIPS 140-3 Level 3 validated
  falls_short FIPS 140-2 level 1
The relay shall support IEC 61850 Edition 2.
  meets IEC 61850 Ed. 1 and Ed. 2
  falls_short IEC 61850 Ed.1
  - EMC: IEC 61850-3
Wi-Fi 5 or better is required.
  meets IEEE 802.11a/b/g/n/ac/ax
  falls_short Wireless: 802.11 b/g/n
The charger shall support OCPP 2.0.1.
  falls_short OCPP 1.6
The product shall be certified to EAL4.
  meets Common Criteria EAL 4+
  falls_short EAL2
The device shall operate from -40 °C to +70 °C.
  falls_short Operating temperature: -25 °C to +60 °C.
  meets Operating Temp: −40~+75℃
  meets Ambient temperature (operation): -40 °C ... 70 °C
  meets Operating temperature: -40 to 158°F
  meets Operating temperature (°C): -40 - 85
  falls_short Operating temperature: 0-55°C, storage temperature: -40-85°C
  meets Operating temperature: min. -40 °C, max. +70 °C
  falls_short -40 to 85 °C storage, 0 to 50 °C operating
  falls_short -25 to +55°C / -13 to 131°F
  - Storage temperature: -40 to 85 °C
  - Bits 0-11 of the word
  - Nonoperating temperature: -40 to 85 °C
  - Measured at an ambient temperature of 25 °C.
The device must operate from a 24 V DC supply.
  meets Input voltage: 9 to 36V DC
  meets Supply voltage range: 19,2 V DC ... 30 V DC
  meets Power supply: 12/24/48 VDC
  falls_short Power Supply: 12 VDC ± 25%
  falls_short Power input: 100-240 VAC
  meets Input voltage: 9 - 30 VDC reverse polarity protection
  - Power output: 24 VDC
  - Digital inputs: input voltage 24 V DC
Power consumption shall not exceed 10 W.
  meets Power consumption: < 7 W
  falls_short Power Consumption: Idle: 6 W, Full Load: 25 W
  - PoE budget: 240 W
The enclosure shall be rated IP54 or better.
  meets Protection: IP67, IK10
  falls_short Ingress protection: IP 30
  falls_short IP50
A minimum of four Ethernet ports is required.
  meets Ethernet: 8 x 10/100/1000 Mbps
  meets 3 x LAN ports, 1 x WAN port
  meets Number of ports: 5
  falls_short LAN: 2x 10/100 Mbps
  - Connect one Ethernet port to the PC.
  meets 8-port managed Ethernet switch
  - Ethernet: 2 x 10/100, 2 x 10/100/1000
  - Connect the Meter 52 via Ethernet.
  - Layer 2 Ethernet ports
The unit shall have at least 512 MB of RAM.
  meets 1GB DDR4 RAM, 128 MB NAND
  falls_short RAM: 128 MB, DDR2
  falls_short Flash 1 GB RAM 256 MB
  - Flash: 4 GB
MTBF shall be no less than 200,000 hours.
  meets MTBF: 1.250.000 h
  meets MTBF: 30 years
  falls_short MTBF: 150 000 hrs
A warranty of at least 5 years is required.
  falls_short It has a three-year warranty.
  meets Warranty: 60 months
Sessions shall end after at most 15 minutes of inactivity.
  meets Session timeout: 1 to 60 minutes
  falls_short Users are logged out after 30 minutes of inactivity.
  - The default session timeout is 30 minutes.
Passwords shall have at least 12 characters.
  meets Minimum password length: 8-32
  falls_short A password must have at least 8 characters.
  - The name has at least 12 characters.
The account shall be locked after 5 failed attempts.
  meets It locks after three failed login attempts.
The switch shall support at least 256 VLANs.
  meets Up to 4K VLANs
  falls_short Max. number of VLANs: 64
  partial VLAN tagging
Switching latency shall be below 10 µs.
  meets Switching latency: 7 µs
  - Boot time: 7 µs
Users shall be authenticated against a RADIUS, TACACS+ or LDAP server.
  meets Authentication: TACACS+
  - RADIUS is not supported.
  - Bending radius: 5 cm
The gateway shall support Modbus TCP and DNP3.
  meets Modbus RTU/TCP, DNP 3.0
  partial Modbus/TCP server
  lacks It does not support DNP3 but supports Modbus TCP.
  - Modbus RTU
Port access control according to IEEE 802.1X is required.
  meets Security: IEEE802.1x
  - IEEE 802.1Q
  - It does not support 802.1X accounting.
The relay shall support GOOSE.
  meets GOOSE publisher
The device shall comply with IEC 62443.
  meets Certified to IEC 62443-4-2
The device shall not support TLS 1.0 or TLS 1.1.
  violates The web server supports TLS 1.0, TLS 1.1 and TLS 1.2.
  meets TLS 1.0 and TLS 1.1 are not supported.
  meets Support for TLS 1.0 and 1.1 was removed.
  meets The server accepts only TLS 1.2 and 1.3.
  meets Clients need TLS 1.2 or later.
  partial The server supports TLS 1.2.
  partial TLS 1.0 is no longer supported.
TLS versions below 1.2 are prohibited.
  violates TLS 1.1/1.2
  violates SSLv3
No Telnet service is permitted.
  violates Management: Web, Telnet, SSH
  violates Telnet cannot be disabled.
  violates Telnet is disabled by default.
  meets It uses SSH instead of Telnet.
  meets There is no Telnet server.
  meets Telnet isn't supported.
  violates It does not support SSH and uses Telnet for its console.
  - SSH is a secure replacement for Telnet.
  - Do not use Telnet.
  - Telnet is insecure.
The device shall not offer unencrypted FTP or HTTP.
  - Protocols: SFTP, HTTPS, FTP over TLS
  - See http://example.com
  violates Protocols: HTTP/HTTPS
Telnet shall be disabled by default.
  meets By default, Telnet is disabled.
  violates Telnet is enabled by default.
  violates By default, Telnet is enabled.
  - Protocols: Telnet
It shall be possible to disable Telnet.
  meets Telnet can be turned off.
  meets Enable or disable the Telnet service.
  violates Telnet cannot be disabled.
The device shall use SSH; Telnet is not permitted.
  meets It offers SSH, not Telnet.
  partial CLI: SSH
  violates CLI: SSH, Telnet
No default passwords.
  violates The default password is "admin".
  - Change the default password.
Cooling fans are not acceptable.
  meets Fanless design
  violates Cooling: 4 fans
"""


def cases():
    for line in CASES.strip().splitlines():
        if not line.startswith(" "):
            requirement = line
        else:
            verdict, passage = line.split(maxsplit=1)
            yield requirement, passage, None if verdict == "-" else verdict


@pytest.mark.parametrize(("requirement", "passage", "verdict"), list(cases()))
def test_a_passage_alone(requirement, passage, verdict):
    assert judged(requirement, passage) == [verdict]


@pytest.mark.parametrize(
    ("requirement", "forbids", "is_exact"),
    [
        ("The device shall not support Telnet.", True, True),
        ("The server shall not accept SSL 3.0.", True, True),
        ("The firmware must be free of backdoors.", True, False),
        ("Hard-coded credentials are prohibited.", True, False),
        ("Insecure protocols such as Telnet shall not be used.", True, False),
        ("The device shall not accept unsigned firmware.", False, False),
        ("Passwords shall never be stored in clear text.", False, False),
        ("No user shall be able to delete the log.", False, False),
        ("Consumption shall not exceed 10 W.", False, True),
        ("Telnet shall be disabled by default.", False, True),
        ("Traffic shall be encrypted, e.g. with IPsec.", False, False),
        ("Keys shall be held in a TPM or comparable hardware.", False, False),
        ("Keys are kept in a TPM, secure element, smart card or vault.", False, False),
        ("Users shall not be allowed to reuse passwords.", False, False),
        ("SSH logins shall be recorded.", False, False),
        ("The PLC SHALL record each login.", False, False),
    ],
)
def test_what_kind_of_demand_it_is(requirement, forbids, is_exact):
    demand = read_demand(requirement)
    assert (demand.forbids, demand.is_exact) == (forbids, is_exact)


def test_a_lesser_version_is_no_fault_beside_the_right_one():
    assert judged("SNMPv3 is required.", "SNMP v1", "SNMP v3") == [None, "meets"]


def test_passages_complete_each_other():
    assert judged("It shall support SSH and HTTPS.", "CLI: SSH", "Web: HTTPS") == ["meets"] * 2
    assert judged("At least 4 Ethernet ports.", "LAN: 3 x RJ45", "WAN: 1 x WAN") == ["meets"] * 2


def test_an_answer_decides_a_row():
    rows = [Passage("SSH", answer=answer) for answer in ("yes", "no", "planned", "blank")]
    assert judged("SSH is required.", *rows) == ["meets", "lacks", None, None]
    assert judged("SSH is required.", Passage("SSH key login", answer="no")) == [None]
    assert judged("Telnet is forbidden.", Passage("Telnet server", answer="no")) == ["meets"]


def test_a_heading_tells_what_a_figure_is_of():
    wanted = "Operating temperature: -40 to 70 °C"
    assert judged(wanted, Passage("Temperature: -40 to 85 °C", "Storage")) == [None]
    assert judged(wanted, Passage("-40 to 85 °C", "Operating temperature")) == ["meets"]


def test_any_mixture_of_words_is_judged_without_an_error():
    words, chance = CASES.split(), random.Random(1)
    texts = [chance.choice(" -").join(chance.choices(words, k=8)) for _ in range(400)]
    stated = Stated(map(Passage, texts))
    for text in texts:
        assert set(stated.judge(read_demand(text))) <= set(range(len(texts)))
