"""Figures with their units, and the words that tell what a figure is of."""
# ruff: noqa: E501

from re import Pattern
from typing import Literal, NamedTuple

from spacy_proto.text.regex import pattern

_HOUR, _YEAR = 3600, 8760 * 3600
# Each unit's spellings, its dimension, and its size in that dimension.
UNITS = (
    (r"[°o] ?C|deg(?:rees?|\.)? ?C(?:elsius)?|(?-i:C)|°(?! ?F)", "°C", 1), (r"[°o] ?F", "°F", 1),
    (r"% ?RH|%", "%", 1), (r"kV(?: ?[AD]C|rms)?", "V", 1e3), (r"V(?:olts?)?(?: ?[AD]C|rms)?", "V", 1),
    (r"mW", "W", 1e-3), (r"kW", "W", 1e3), (r"W(?:atts?)?", "W", 1),
    *((rf"{k}(?:bps|(?-i:b)/s|bit/s|bit)", "bit/s", 1e3**n) for n, k in enumerate("kMGT", 1)),
    *((rf"{k}(?:i?B|bytes?)", "byte", 1024**n) for n, k in enumerate("kMGT", 1)),
    (r"[µu]s", "s", 1e-6), (r"ms|milliseconds?", "s", 1e-3), (r"s|sec(?:ond)?s?", "s", 1),
    (r"min(?:ute)?s?", "s", 60), (r"h|hrs?|hours?", "s", _HOUR), (r"days?", "s", 24 * _HOUR),
    (r"months?", "s", _YEAR / 12), (r"years?|yrs?", "s", _YEAR),
    (r"kg", "g", 1e3), (r"(?-i:g)|grams?", "g", 1), (r"lbs?", "g", 453.6),
    (r"mm", "m", 1e-3), (r"cm", "m", 0.01), (r"km", "m", 1e3), (r"(?-i:m)|met(?:er|re)s?", "m", 1),
    (r"ft|feet", "m", 0.3048), (r"MHz", "Hz", 1e6), (r"GHz", "Hz", 1e9), (r"fps", "fps", 1),
    (r"(?-i:MP)|megapixels?", "pixel", 1),
)  # fmt: skip
UNIT = pattern("(?i)" + "|".join(f"({spelt})" for spelt, _, _ in UNITS), "kg")
_UNIT = rf"(?:{'|'.join(spelt for spelt, _, _ in UNITS)})(?![a-z])"
_NUMBER = (
    r"(?:\d{1,3}(?:[,. ']\d{3}(?!\d)){1,3}|\d{1,9}(?:[.,]\d{1,2}(?!\d))?)(?: million|(?-i:[kK])\b)?"
)
FIGURE = pattern(
    rf"(?i)(?<![\w.])(?<![a-z]-)(?P<low>(?:[-+] ?)?{_NUMBER})(?:(?: ?(?P<first>{_UNIT}))?"
    rf"(?: ?(?:to|~|\.{{2,3}}|-|up to) ?| ?/? ?(?=\+)| and (?=\+))(?P<high>(?:[-+] ?)?{_NUMBER}))?"
    rf"(?:[- ]?(?P<unit>{_UNIT})(?: ?\(?(?:±|\+/-) ?(?P<tolerance>\d\d?) ?%)?|(?=x\b|x\d|x(?-i:[A-Z])|[^\w.]|\.?$|\. ))",
    "-40 ~ +70 °C",
)
THOUSANDS = pattern(r"[, '](?=\d{3})| ", "1,000")
BETWEEN = pattern(r"(?i)\b(between \S{1,9}(?: \S{1,3})?) and\b", "between 9 V and")
CHOICES = pattern(r"(?i)\b(\d\d?) ?(?:/|or) ?(?=(?:\d\d?/)?\d\d ?(V ?(?:[AD]C)?)\b)", "12/24 VDC")
UNIT_IN_LABEL = pattern(rf"(?i) ?[(\[]({_UNIT})[)\]](: [^a-z]{{0,30}}\d)$", "Weight (kg): 2")
SPELLED = pattern(
    r"(?i)\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|sixteen|twenty|dual)\b", "four"
)
INGRESS = pattern(r"\bIP[ -]?([0-6X])([0-9X])K?\b(?!\.\d)", "IP67")
CURRENT = pattern(r"(?i)(?:\b|(?<=V))(?<!/)([AD])C\b(?!/)", "VDC")
PART_BREAK = pattern(r"[;|]|\. |, | and (?=[a-z])", "; ")
NO_COUNT = pattern(
    r"(?i)(?:/|\b(?:layer|figure|table|step|cat|class|type|port|rs|rj|slot|section|chapter) )$",
    "Layer ",
)
IN_BRACKETS = pattern(r"(?<=\w )\((\d\d?)\) (?=\w)", "has (4) ports")
AFTER_NAME = pattern(r"(?:[a-z] [A-Z]\w{0,20}|\w[A-Z_\d]\w{0,20}) $|\w:$", "the Meter ")
SPEED = pattern(r"(?i)(?:1|10|25|40|100)[- ]?g", "10 GbE")
_MORE, _LESS = "(?:more|greater|higher|longer|heavier)", "(?:less|fewer|lower|shorter)"
_NOT = r"\b(?:not?|never) (?:\w+ ){0,2}"
# Those with a "not" come first, and win by starting earlier.
BOUND_BEFORE = pattern(
    rf"(?i)(?:(?P<least>{_NOT}(?:{_LESS} than|below)|at least|\bmin(?:imum|\.|\b)|{_MORE} than|\babove|\bexceed\w*|down to|≥|>)"
    rf"|{_NOT}(?:{_MORE} than|exceed\w*|above)|at most|\bmax(?:imum|\.|\b)|up ?to|{_LESS} than|\bbelow|\bunder|\bwithin|≤|<)"
    r"(?:[^\d,;]{0,40}(?:\bof|\bbe|\bis|:)|[ =:.]{0,2}) ?$",
    "at least ",
)
BOUND_AFTER = pattern(
    rf"(?i)(?: [a-z]+){{0,2}}? ?\(?(?:(?P<least>or (?:{_MORE}|better|above)|min(?:imum)?\b)|or (?:{_LESS}|below)|max(?:imum)?\b)(?![.:]? ?[-+]?\d)",
    " or less",
)
ADJUSTABLE = pattern(r"(?i)default|configur|recommend|example|e\.g|\bif\b|\bset\b|\bneed|should", "by default")


class Quantity(NamedTuple):
    """What a figure can be of. `cue` names it, and `veto` names something else.

    `better` is what a requirement wants if it does not say: more, less, or a range that covers its own.
    """

    unit: str
    better: Literal["more", "less", "wider"]
    cue: Pattern[str]
    veto: Pattern[str] | None = None
    is_setting: bool = False


def _quantity(unit: str, better: Literal["more", "less", "wider"], cue: str, example: str, veto: str = "", setting: bool = False) -> Quantity:  # fmt: skip
    # A veto's last choice is a plain word, and so its example.
    vetoes = pattern(rf"(?i)\b(?:{veto})", veto.rpartition("|")[2]) if veto else None
    return Quantity(unit, better, pattern(rf"(?i)\b(?:{cue})", example), vetoes, setting)


_STORED = "stor(?:age|ed)|non-? ?operat|transport|shipping"
_PORT = r"(?:ports?|interfaces?|slots?)\b"
# The first that fits counts. One without a unit is a count, whose cue follows it or is its label.
QUANTITIES = {
    "storage temperature": _quantity("°C", "wider", _STORED, "storage"),
    "temperature": _quantity(
        "°C", "wider", r"operat|working|ambient|environment|temperature range|^temperature:", "operating",
        rf"{_STORED}|measur|sensor|cpu|junction|cable|wire|charg|angle|threshold|alarm|accuracy|probe|mtbf|derat|increase|rise|adapter",
    ),
    "humidity": _quantity("%", "wider", r"humidity|RH\b|non-? ?condensing", "humidity", rf"{_STORED}|accuracy|sensor"),
    "isolation": _quantity("V", "more", r"isolat|dielectric", "isolation", r"digital|analog|rated insulation"),
    "supply": _quantity(
        "V", "wider", r"suppl(?:y|ie[ds])|power|(?:input|operating|nominal|rated) voltage|dc in|operate", "supply",
        r"out(?:put)?s?\b|digital|analog|measur|relay|surge|cord|cable|usb|batter|consum|bus\b|logic|signal|test|"
        r"\d Hz, 1 min|overvolt|transient|protect|glitch|power-on|adapt|rail|ground|pv\b|domain|pin\b|sensor",
    ),
    "poe budget": _quantity("W", "more", r"budget|total poe", "budget", "per port"),
    "consumption": _quantity(
        "W", "less", r"consum|dissipation|draw|(?:max\w*|operating) power", "consumption",
        r"idle|standby|sleep|out(?:put)?\b|transmit|rf\b|per port|suppl(?:y|ies) unit|load @|speaker",
    ),
    "flash": _quantity("byte", "more", r"flash|emmc|nand|storage|ssd", "flash", r"(?:micro ?)?sd|usb|card|external"),
    "ram": _quantity("byte", "more", r"[sd]{0,2}ram\b|(?:lp)?ddr|(?:system|main) memory|^memory\b", "RAM", r"need|requirements|recommend|gpu|card|buffer|free|usage|video|retentive"),
    "switching": _quantity("bit/s", "more", r"switching (?:capacity|bandwidth|fabric)|backplane", "backplane"),
    "vpn throughput": _quantity("bit/s", "more", r"(?:vpn|ipsec) throughput", "VPN throughput"),
    "throughput": _quantity("bit/s", "more", "throughput", "throughput"),
    "mtbf": _quantity("s", "more", r"mtbf|mean time between", "MTBF"),
    "warranty": _quantity("s", "more", r"warrant[yi]|guarantee\b", "warranty", r"software|within|batter|extend"),
    "support": _quantity("s", "more", r"(?:security|software|firmware) (?:updates|patches|support)|support period", "support period", r"within|every|takes|check"),
    "idle time": _quantity("s", "less", r"inactivity|idle (?:time|session)|session time-? ?out|auto\w*[- ]log-? ?o", "inactivity", r"tcp|udp|vpn|ppp|modem", True),
    "altitude": _quantity("m", "more", r"altitude|sea level", "altitude", _STORED),
    "weight": _quantity("g", "less", r"weigh|mass\b", "weight", r"packag|gross|shipping|carton"),
    "password length": _quantity("", "more", r"characters?\b|min\w*\.? password length", "characters", "special|upper|lower|numeric|name", True),
    "attempts": _quantity("", "less", r"(?:attempts|tries|(?:failed|unsuccessful) log[io]ns)\b", "attempts", r"ping|connect|send|dial", True),
    "fibre ports": _quantity("", "more", rf"q?sfp|fib(?:re|er)(?: optic)? {_PORT}", "SFP", "cable"),
    "poe ports": _quantity("", "more", rf"poe\+? {_PORT}", "PoE ports"),
    "usb ports": _quantity("", "more", r"usb\b", "USB", "token|stick|cable"),
    "serial ports": _quantity("", "more", rf"serial {_PORT}|rs[- ]?(?:232|422|485)", "RS-485"),
    "wan ports": _quantity("", "more", r"wan\b", "WAN"),
    "gigabit ports": _quantity("", "more", r"gigabit|(?:10 ?/ ?100 ?/ ?)?1000 ?(?:base|m)|gbe\b|ge\b", "GbE"),
    "ethernet ports": _quantity("", "more", rf"(?:ethernet|lan|rj-?45)\b(?! (?:cable|switch|frame|led))|10 ?/ ?100|network {_PORT}|number of ports", "LAN", "led|cable|console"),
    "digital inputs": _quantity("", "more", r"(?:digital|binary) inputs?\b|(?-i:DI)\b", "DI"),
    "digital outputs": _quantity("", "more", r"(?:digital|binary|relay) outputs?\b|(?-i:DO)\b", "DO"),
    "vlans": _quantity("", "more", r"vlans\b", "VLANs"),
    "tunnels": _quantity("", "more", r"tunnels\b|vpn connections", "tunnels"),
    "log entries": _quantity("", "more", r"(?:log|audit|event) (?:entries|records)|events\b", "log entries"),
    "mac addresses": _quantity("", "more", r"mac (?:addresses|(?:address )?table)", "MAC table"),
    "accounts": _quantity("", "more", r"users\b|accounts\b", "users"),
    "sim cards": _quantity("", "more", r"sims?\b", "SIM", "led"),
}  # fmt: skip
# Figures outside these bounds are of something else.
LIKELY = {
    "isolation": (200, 1e5), "supply": (3, 1000), "mtbf": (1000 * _HOUR, 1e12), "attempts": (1, 99),
    "altitude": (500, 1e5), "log entries": (50, 1e12), "ram": (2**16, 1e15),
} | {name: (1, 200) for name in QUANTITIES if name.endswith(("ports", "puts"))}  # fmt: skip
# In a requirement, a bare temperature, voltage or power is the one that these words tell of.
USUAL_SUBJECTS = "operate, draw"
# Words that may stand between a count and what it counts.
COUNT_LEAD = pattern(r"(?i) ?(?:x ?|-(?=port))?(?:(?!(?:to|of|the|for|in|on|is|are|and|or|with|from|via|series|as|an?|x)\b)(?:[a-z][\w+-]*+|10[\d/]+\w*|(?<=x )[\d.]+G?)\b ?){0,4}(?:10[\d/ ]+\w+)?", " x isolated inputs")  # fmt: skip
# Characters and attempts are counted for many things, so these words must be near.
ALSO_NEEDED = {
    "password length": pattern(r"(?i)^(?=.*password).*(?:\bmin|least|than)", "minimum password"),
    "attempts": pattern(r"(?i)lock|log[- ]?[io]n|password|\bpin\b|authentic", "login"),
}
PLURAL = pattern(r"(?i)^ ?x|^-|[a-z]{2}s\b|\d", " ports")
# The ports that make up a product's Ethernet ports. Those of one tuple may be the same ports.
PORT_KINDS = (("ethernet ports", "gigabit ports", "poe ports"), ("wan ports",), ("fibre ports",))
